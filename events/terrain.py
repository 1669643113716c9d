"""What a battlefield is made of: walls, doors, areas and a picture. x runs east and y north."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from affray.events.values import MAX_YARDS, Coordinate, Name, Point, Value, Yards

MAX_SEGMENTS = 20_000
"""In one fight: every straight piece of a wall, every door, and every side of an area."""
MAX_TERRAIN_BYTES = 4 * 1024 * 1024
"""A command that carries features may be this long, so that the largest map fits in one."""

_Length = Annotated[float, Meta(ge=1, le=MAX_YARDS)]


class _Feature(Value, frozen=True, kw_only=True, tag_field="kind"):
    id: Name | None = None
    """Left out, it is given one."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Wall(_Feature, frozen=True, kw_only=True, tag="wall"):
    """A line that nobody walks through."""

    points: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=MAX_SEGMENTS + 1)]
    height: Yards | None = None
    """Above the ground on its higher side. With none, it reaches the ceiling."""


class Door(_Feature, frozen=True, kw_only=True, tag="door"):
    """While it is closed, a wall that reaches the ceiling."""

    points: tuple[Point, Point]
    open: bool = False
    hidden: bool = False
    """Players get a wall, until it is opened."""


class Area(_Feature, frozen=True, kw_only=True, tag="area"):
    """A polygon, which includes its edge."""

    points: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MAX_SEGMENTS + 1)]
    elevation: Coordinate | None = None
    """The height of its ground: a roof, or below 0 a pit. Where areas overlap, the last holds."""
    stairs: bool = False
    """A step of any height can be walked here."""
    difficult: bool = False
    """Each yard counts twice, and nobody runs."""
    obscuring: bool = False
    """Fog or darkness."""


Feature = Wall | Door | Area
Features = Annotated[tuple[Feature, ...], Meta(max_length=MAX_SEGMENTS)]


class Picture(Value, frozen=True, kw_only=True):
    """The picture under a fight. The log names it, and the store keeps its bytes.

    No path leaves it.
    """

    hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]
    """The SHA-256 of its bytes, in hexadecimal."""
    size: tuple[_Length, _Length]
    """Its width and height, in yards."""
    at: Point = (0.0, 0.0)
    """Its lower left corner."""


def count_segments(features: Iterable[Feature]) -> int:
    """What counts against MAX_SEGMENTS."""
    return sum(
        len(each.points) - (not isinstance(each, Area) or each.points[0] == each.points[-1])
        for each in features
    )
