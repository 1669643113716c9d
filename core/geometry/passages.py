"""Ways between places that no walk joins, such as from roof to roof, and routes over several."""

from collections.abc import Callable, Iterator
from math import inf

import numpy as np
import shapely

from affray.core.geometry.answers import RUN_UP, Effort, Passage
from affray.core.geometry.cache import Cache
from affray.core.geometry.flat import Geometry
from affray.core.geometry.plane import along, point
from affray.core.geometry.segments import Floats, Segments
from affray.events.values import Point

Window = tuple[float, float, float, float]
"""West, south, east and north."""

_TILE = 64  # Yards. Windows are made of whole tiles, so that one serves a whole chase.
_MARGIN = 24
_APART = 2  # Yards between the places that are tried, unless that makes too many.
_MOST_PLACES = 200
_CLEAR = 0.2  # How far from a ledge a passage begins and ends.
_LONGEST = 12
_MOST_LEDGES = 3


def window_around(ledges: Segments, start: Point, goal: Point) -> Window:
    """The part of the map in which to look for a route."""
    low, high = np.sort([start, goal], axis=0)
    west, south = np.maximum((low - _MARGIN) // _TILE * _TILE, ledges.bounds[:2] - 1)
    east, north = np.minimum(((high + _MARGIN) // _TILE + 1) * _TILE, ledges.bounds[2:] + 1)
    return west, south, east, north


class Passages:
    """`room` numbers each point, and there is no walk between two numbers."""

    def __init__(
        self, field: Geometry, room: Callable[[Point], int], ledges: Segments, window: Window
    ) -> None:
        self._room = room
        self._all = [
            passage
            for start, ahead in _take_offs(ledges, window)
            for passage in _passages_from(field, start, ahead)
            if room(passage.start) != room(passage.end)
        ]
        self._from = np.array([room(each.start) for each in self._all])
        self._to = np.array([room(each.end) for each in self._all])
        starts = np.array([complex(*each.start) for each in self._all], np.complex64)
        self._ends = np.array([complex(*each.end) for each in self._all], np.complex64)
        # From the end of each to the start of each other. A straight line stands in for the walk.
        self._walks = abs(self._ends[:, None] - starts)
        self._walks[self._to[:, None] != self._from] = inf
        self._efforts: Cache[Floats] = Cache(32)
        self._onwards: Cache[Floats] = Cache(128)

    def towards(self, start: Point, goal: Point, effort: Effort) -> dict[Passage, float]:
        here = self._room(start)
        if not self._all or here == self._room(goal):
            return {}
        if (onwards := self._onwards.get((goal, effort))) is None:
            onwards = self._onwards.put((goal, effort), self._yards_to(goal, effort))
        useful = np.flatnonzero((self._from == here) & (onwards < inf)).tolist()
        return {self._all[index]: float(onwards[index]) for index in useful}

    def _yards_to(self, goal: Point, effort: Effort) -> Floats:
        """From the start of each passage, by Bellman and Ford's relaxation."""
        if (own := self._efforts.get(effort)) is None:
            own = self._efforts.put(effort, np.array([*map(effort, self._all)], np.float32))
        last = np.where(self._to == self._room(goal), abs(self._ends - complex(*goal)), inf)
        best: Floats = own + last
        while ((further := own + (self._walks + best).min(axis=1)) < best).any():
            best = np.minimum(best, further)
        return best


def _take_offs(ledges: Segments, window: Window) -> Iterator[tuple[Point, Point]]:
    """Evenly along both sides of the ledges: a point beside one, and another straight past it."""
    if window[0] >= window[2] or window[1] >= window[3]:
        return
    inside = ledges.tree.geometries[np.sort(ledges.tree.query(shapely.box(*window)))]
    corners = shapely.get_coordinates(shapely.clip_by_rect(inside, *window)) @ np.array([1, 1j])
    starts, spans = corners[::2], corners[1::2] - corners[::2]
    ends_at, total = abs(spans).cumsum(), abs(spans).sum()
    apart = max(_APART, total / _MOST_PLACES)
    for yards in np.arange(apart / 2, total, apart):
        line = ends_at.searchsorted(yards)
        heading = spans[line] / abs(spans[line])
        at = starts[line] + spans[line] - heading * (ends_at[line] - yards)
        for across in (1j * heading, -1j * heading):
            near, far = complex(at - across * _CLEAR), complex(at + across * _LONGEST)
            yield point(near.real, near.imag), point(far.real, far.imag)


def _passages_from(field: Geometry, start: Point, ahead: Point) -> Iterator[Passage]:
    """One to just past each of the first few ledges, with a run-up too if there is room."""
    if field.wall_at(start):
        return
    met = [each for each in field.crossings(start, ahead) if not each.walkable]
    ground, mark = field.elevation(start), along(start, ahead, -RUN_UP)
    can_run = not field.wall_at(mark) and not field.in_the_way(mark, start)
    top, depth, ledges = 0.0, 0.0, 0
    for index, obstacle in enumerate(met):
        if obstacle.top == inf or ledges == _MOST_LEDGES:
            return
        top = max(top, obstacle.top - ground)
        if index + 1 < len(met) and met[index + 1].yards - obstacle.yards < 2 * _CLEAR:
            continue  # A parapet and the edge under it are passed as one.
        end = along(start, ahead, obstacle.yards + _CLEAR)
        rise, ledges = field.elevation(end) - ground, ledges + 1
        yield Passage(start, end, 0, rise, top, depth, one_ledge=ledges == 1)
        if can_run and ledges > 1:
            yield Passage(mark, end, RUN_UP, rise, top, depth, one_ledge=False)
        depth = max(depth, -rise)
