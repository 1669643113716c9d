"""Read a map from a file's bytes: Universal VTT, or a plain picture and the size of its squares."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from affray.events.terrain import Feature, Picture
from affray.events.values import MAX_YARDS, Point
from affray.maps.battlemap import YARDS_A_SQUARE, BattleMap, Layout, rounded
from affray.maps.errors import BadMap, MapTooLarge
from affray.maps.formats import other_format, picture_format
from affray.maps.pictures import hash_of
from affray.maps.universal_vtt import read_universal_vtt

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 100 * 1024 * 1024

_WHAT_TO_BRING = "Bring a Universal VTT file, or a PNG, JPEG or WebP picture."
_BAD_SCALE = "bad_scale"


class Scale(NamedTuple):
    """How large the squares of a plain picture are. Give `square` or `across`."""

    square: float | None = None
    """The side of one square, in pixels."""
    across: float | None = None
    """How many squares wide the picture is."""
    offset: tuple[float, float] = (0, 0)
    """The corner of any square, in pixels from the picture's top left corner."""


NO_SCALE = Scale()


class MapFile(NamedTuple):
    """A file that has been read and found whole."""

    size: tuple[float, float]
    """In yards."""
    features: tuple[Feature, ...]
    image: "Image | None"
    at: Point = (0.0, 0.0)

    def encoded(self) -> BattleMap:
        """This is the slow step, which a look at the file can do without."""
        if self.image is None:
            return BattleMap(Layout(self.features))
        from affray.maps import images

        webp = images.encode(self.image)
        picture = Picture(hash=hash_of(webp), size=self.size, at=self.at)
        return BattleMap(Layout(self.features, picture), webp)


def read_map(data: bytes, scale: Scale = NO_SCALE) -> MapFile:
    """Raises BadMap. Every limit is checked before the picture is unpacked."""
    check_file_size(len(data))
    if not data:
        raise BadMap("This file is empty.", _WHAT_TO_BRING)
    if picture_format(data):
        return _plain_picture(data, scale)
    if kind := other_format(data):
        raise BadMap(f"This file is {kind}, which cannot be a map.", _WHAT_TO_BRING)
    size, features, picture = read_universal_vtt(data)
    if scale != NO_SCALE:
        problem = "A Universal VTT file says for itself how large its squares are."
        raise BadMap(problem, "Give no scale.", _BAD_SCALE)
    if picture is None:
        if not features:
            raise BadMap("The map has no picture and no walls.")
        return MapFile(size, features, None)
    from affray.maps import images

    return MapFile(size, features, images.unpack(picture)[0])


def read_map_file(path: Path, scale: Scale = NO_SCALE) -> MapFile:
    check_file_size(path.stat().st_size)
    with path.open("rb") as file:  # A pipe or a device states no size.
        return read_map(file.read(MAX_FILE_BYTES + 1), scale)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise MapTooLarge(
            f"The file is over the limit of {MAX_FILE_BYTES // 2**20} MB for a map.",
            "Export it with fewer pixels to a square, or as WebP or JPEG.",
        )


def _plain_picture(data: bytes, scale: Scale) -> MapFile:
    """Its grid is laid on the fight's, with the corner of its first whole square at (0, 0)."""
    from affray.maps import images

    image, (width, height) = images.unpack(data)
    square = _square(scale, width)
    yards = YARDS_A_SQUARE / square
    size = rounded(width * yards), rounded(height * yards)
    if not all(1 <= side <= MAX_YARDS for side in size):
        raise BadMap(
            f"At that scale the picture would be {size[0]:g} by {size[1]:g} yards.",
            f"Check the size of a square: a map's side is from 1 to {MAX_YARDS:,} yards.",
            _BAD_SCALE,
        )
    left, bottom = (
        rounded(-(rounded(pixels * yards) % YARDS_A_SQUARE))
        for pixels in (scale.offset[0] % square, (height - scale.offset[1]) % square)
    )
    return MapFile(size, (), image, (left, bottom))


def _square(scale: Scale, width: int) -> float:
    given = [number for number in (scale.square, scale.across) if number is not None]
    way_out = "Give either the side of one square in pixels, or the number of squares across."
    if not given:
        raise BadMap("A plain picture does not say how large it is.", way_out, "needs_scale")
    if len(given) > 1:
        raise BadMap("The picture's scale is given twice.", way_out, _BAD_SCALE)
    if not (given[0] > 0 and all(map(math.isfinite, (*given, *scale.offset)))):
        problem = "The picture's scale must be a number above 0, and its offset two numbers."
        raise BadMap(problem, way_out, _BAD_SCALE)
    return scale.square or width / given[0]
