"""Read Universal VTT: the JSON, with a picture in it, that most map makers export.

Its unit is the square, and its y runs down. Makers differ in what they leave out and in the
version that they state (0.2, 0.3 and 1.0 are alike), so only what is used is looked at.
"""

import binascii
import codecs
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from affray.events.terrain import MAX_SEGMENTS, Door, Feature, Wall
from affray.events.values import MAX_YARDS, Point
from affray.files import decoding
from affray.maps.battlemap import YARDS_A_SQUARE, rounded
from affray.maps.clipping import clip
from affray.maps.errors import BadMap, MapTooLarge

MAX_POINTS = 200_000
"""In the file. That is more than a fight may hold, since most may lie off a cropped picture."""

_SQUARES = MAX_YARDS // YARDS_A_SQUARE
_Coordinate = Annotated[float, Meta(ge=-10 * _SQUARES, le=10 * _SQUARES)]
_Length = Annotated[float, Meta(ge=0.5, le=_SQUARES)]
_ABSENT = Raw(b"null")
_WIDE = re.compile(rb'\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[\s{"]\0){2}|(?:\0[\s{"]){2}')
_KEYS = re.compile(rb'"(?:resolution|image)"')
_NOT_FINITE = re.compile(rb"-?(?:nan|inf)", re.IGNORECASE)
_FEWER_WALLS = "Export a part of the map, or export it without the walls of its objects."
_WHAT_TO_BRING = "Export the map as Universal VTT (.dd2vtt, .df2vtt or .uvtt), or as a picture."

T = TypeVar("T")


class _Point(Struct, gc=False):
    x: _Coordinate
    y: _Coordinate


class _Size(Struct):
    x: _Length
    y: _Length


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Point | None = None


class _Portal(Struct):
    """Its `position` is not read: Arkenforge writes one that is not between the bounds."""

    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool | None = None


class _File(Struct):
    """Each part is left as JSON until its length has been checked."""

    resolution: Raw = _ABSENT
    line_of_sight: Raw = _ABSENT
    objects_line_of_sight: Raw = _ABSENT
    portals: Raw = _ABSENT
    image: Raw = _ABSENT


class UniversalVtt(NamedTuple):
    size: tuple[float, float]
    """In yards."""
    features: tuple[Feature, ...]
    picture: bytes | None


def read_universal_vtt(data: bytes) -> UniversalVtt:
    """The walls and doors that are on the picture, in yards from its lower left corner."""
    file = _parse(_narrow(data))
    resolution = _part(file, "resolution", _Resolution)
    if resolution is None:
        raise BadMap("This file is not a map: it is JSON, but not Universal VTT.", _WHAT_TO_BRING)
    _check_points(file)
    frame = _Frame(resolution)
    features: list[Feature] = []
    segments = 0
    for feature in _features(file, frame):
        features.append(feature)
        if (segments := segments + len(feature.points) - 1) > MAX_SEGMENTS:
            problem = f"The map is over the limit of {MAX_SEGMENTS:,} pieces of wall."
            raise MapTooLarge(problem, _FEWER_WALLS)
    return UniversalVtt(frame.size, tuple(features), _picture(file))


class _Frame:
    """The part of the maker's canvas that the picture shows."""

    def __init__(self, resolution: _Resolution) -> None:
        origin, size = resolution.map_origin or _Point(0, 0), resolution.map_size
        self._left, self._bottom = origin.x, origin.y + size.y
        self.size = rounded(size.x * YARDS_A_SQUARE), rounded(size.y * YARDS_A_SQUARE)

    def runs_of(self, line: Sequence[_Point]) -> Iterator[tuple[Point, ...]]:
        return clip(map(self._in_yards, line), self.size)

    def _in_yards(self, point: _Point) -> Point:
        east, north = point.x - self._left, self._bottom - point.y
        return rounded(east * YARDS_A_SQUARE), rounded(north * YARDS_A_SQUARE)


def _features(file: _File, frame: _Frame) -> Iterator[Feature]:
    for name in ("line_of_sight", "objects_line_of_sight"):
        for line in _part(file, name, list[list[_Point] | None]) or ():
            yield from (Wall(points=run) for run in frame.runs_of(line or ()))
    for portal in _part(file, "portals", list[_Portal]) or ():
        for start, end in frame.runs_of((portal.bounds[0], portal.bounds[-1])):
            yield Door(points=(start, end), open=not portal.closed)


def _narrow(data: bytes) -> bytes:
    """All that is read is ASCII, so only UTF-16 and 32 need decoding, which is slow on junk."""
    if not _WIDE.match(data):
        return data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0\x1a")
    try:
        return decoding.decode(data).text.encode()
    except decoding.NotText:
        raise BadMap("This file is not a map.", _WHAT_TO_BRING) from None


def _parse(data: bytes) -> _File:
    try:
        return msgspec.json.decode(data, type=_File)
    except RecursionError:
        raise BadMap("This file is not a map: it nests too deeply.", _WHAT_TO_BRING) from None
    except msgspec.DecodeError as error:
        if isinstance(error, msgspec.ValidationError) or not _KEYS.search(data):
            raise BadMap("This file is not a map.", _WHAT_TO_BRING) from None
        if not (where := re.search(r"\(byte (\d+)\)", str(error))):
            raise BadMap("The map's file is cut short.") from None
        at = int(where[1])
        line = data.count(b"\n", 0, at) + 1
        if _NOT_FINITE.search(data, max(0, at - 3), at + 4):
            raise BadMap(f"Line {line} of the map has NaN or Infinity for a number.") from None
        raise BadMap(f"The map's file is damaged: line {line} is not valid JSON.") from None


def _check_points(file: _File) -> None:
    """Every point has a comma in it and another after it, so they are counted without parsing."""
    parts = (file.line_of_sight, file.objects_line_of_sight, file.portals)
    if sum(bytes(part).count(b",") for part in parts) > 2 * MAX_POINTS:
        raise MapTooLarge(
            f"The file is over the limit of {MAX_POINTS:,} points, and a map may have "
            f"{MAX_SEGMENTS:,} pieces of wall.",
            _FEWER_WALLS,
        )


def _part(file: _File, name: str, kind: type[T]) -> T | None:
    """Not strict, since some makers put numbers in quotes."""
    try:
        part: T | None = msgspec.json.decode(getattr(file, name), type=kind | None, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        why, _, path = str(error).partition(" - at `$")
        where = name + path.rstrip("`")
        if missing := re.search(r"missing required field `(\w+)`", why):
            raise BadMap(f"The map is damaged: {where} has no {missing[1]}.") from None
        if where.endswith((".x", ".y")):
            raise BadMap(f"The map is damaged: {where} is not a number in range.") from None
        raise BadMap(f"The map is damaged: {where} is not as Universal VTT has it.") from None
    return part


def _picture(file: _File) -> bytes | None:
    if not (text := _part(file, "image", str)):
        return None
    if text.startswith("data:"):
        text = text.partition(",")[2]
    try:
        return binascii.a2b_base64(text + "==")  # Padding may be missing, and more is harmless.
    except ValueError:
        raise BadMap("The map's picture is damaged or cut short.") from None
