"""Where newcomers stand among terrain, until the GM drags them somewhere else."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from affray.core.geometry import Geometry, geometry_of
from affray.core.geometry.plane import along, point
from affray.core.geometry.terrain import Terrain
from affray.core.state import State
from affray.events.values import Point

_APART = 2
_AROUND = sorted(
    ((_APART * east, _APART * north) for east in range(-8, 9) for north in range(-8, 9)),
    key=lambda offset: dist(offset, (0, 0)),
)
_STARTS = ((0.3, 0.4), (0.7, 0.4), (0.5, 0.7), (0.5, 0.2))
"""For each side in turn, as shares of the map's width and height."""
_TRIED = 24
_ROOMY = 9


def spots_for(state: State, side: str, count: int, *, hidden: bool = False) -> list[Point]:
    """Beside their fellows, or else in a room of the map. There may be fewer than were asked for.

    The hidden take up no room among the others, or the gap would give them away.
    """
    if not state.terrain or count < 1:
        return []
    geometry = geometry_of(state.terrain)
    seen = [one for one in state.combatants.values() if one.at and (hidden or not one.hidden)]
    taken = [one.at for one in seen if one.at]
    fellows = [one.at for one in seen if one.side == side and one.at]
    starts = [at for at in fellows[:1] if _on_the_picture(state.terrain, at)]
    starts += _starts(state.terrain, geometry, len({one.side for one in seen}))
    count = min(count, len(_AROUND))
    best: list[Point] = []
    for start in starts:
        free = (at for at in _room(state.terrain, geometry, start) if _is_free(at, taken))
        spots = list(islice(free, max(count, 1 if start in fellows else _ROOMY)))
        if len(spots) >= count and (start in fellows or len(spots) >= _ROOMY):
            return spots[:count]
        best = max(best, spots, key=len)
    return best[:count]


def _starts(terrain: Terrain, geometry: Geometry, sides: int) -> list[Point]:
    """Walls do not tell a room from the rock around it, but beside a door there is floor."""
    (west, south), (east, north) = _corners(terrain)
    across, up = _STARTS[sides % len(_STARTS)]
    x, y = round(west + (east - west) * across), round(south + (north - south) * up)
    by_doors = [
        at
        for door in terrain.public.doors.values()
        for at in _either_side(*door.points)
        if not geometry.wall_at(at)
    ]
    nearby = [point(x + 2 * dx, y + 2 * dy) for dx, dy in _AROUND[:_TRIED]]
    found = sorted(by_doors, key=lambda at: dist(at, (x, y)))[:_TRIED] + nearby
    return [at for at in found if geometry.elevation(at) >= 0 and not geometry.wall_at(at)]


def _either_side(one: Point, other: Point) -> list[Point]:
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    aside = x + other[1] - one[1], y - other[0] + one[0]
    return [point(*map(round, along((x, y), aside, yards))) for yards in (1.4, -1.4)]


def _room(terrain: Terrain, geometry: Geometry, start: Point) -> Iterator[Point]:
    """The spots that a straight walk from there reaches, nearest first."""
    for east, north in _AROUND:
        at = point(start[0] + east, start[1] + north)
        if _on_the_picture(terrain, at) and not (
            geometry.wall_at(at) or geometry.in_the_way(start, at)
        ):
            yield at


def _is_free(at: Point, taken: list[Point]) -> bool:
    return all(dist(at, other) >= _APART for other in taken)


def _on_the_picture(terrain: Terrain, at: Point) -> bool:
    if not terrain.picture:
        return True
    (west, south), (east, north) = _corners(terrain)
    return west < at[0] < east and south < at[1] < north


def _corners(terrain: Terrain) -> tuple[Point, Point]:
    if picture := terrain.picture:
        return picture.at, (picture.at[0] + picture.size[0], picture.at[1] + picture.size[1])
    xs, ys = zip(*(at for each in terrain.features for at in each.points), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))
