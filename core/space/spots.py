"""Where newcomers stand among terrain, until the GM drags them somewhere else."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from affray.core.geometry import Geometry, geometry_of
from affray.core.geometry.plane import along, point
from affray.core.geometry.terrain import Terrain
from affray.core.space.crowd import Crowd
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
    placed = (one for one in state.combatants.values() if has_a_place(state.terrain, one.at))
    seen = [one for one in placed if hidden or not one.hidden]
    crowd = Crowd(one.at for one in seen)
    fellows = [one.at for one in seen if one.side == side and one.at]
    starts = fellows[:1] + _starts(state.terrain, geometry, len({one.side for one in seen}))
    count = min(count, len(_AROUND))
    best: list[Point] = []
    for start in starts:
        free = (at for at in _room(state.terrain, geometry, start) if crowd.leaves_room(at))
        spots = list(islice(free, max(count, 1 if start in fellows else _ROOMY)))
        if len(spots) >= count and (start in fellows or len(spots) >= _ROOMY):
            return spots[:count]
        best = max(best, spots, key=len)
    return best[:count]


def has_a_place(terrain: Terrain, at: Point | None) -> bool:
    """On the picture, if there is one, and on no wall."""
    return at is not None and _on_the_picture(terrain, at) and not geometry_of(terrain).wall_at(at)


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
        if has_a_place(terrain, at) and not geometry.in_the_way(start, at):
            yield at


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
