"""The shortest way among barriers: A* over a visibility graph that is built as it is needed."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from math import ceil, dist, inf, log2
from typing import NamedTuple

import numpy as np
import shapely

from affray.core.geometry.cache import Cache
from affray.core.geometry.corners import Bends, find_bends, find_corners, narrow_gaps
from affray.core.geometry.plane import Line
from affray.core.geometry.segments import Segments
from affray.core.geometry.visibility import unobstructed
from affray.events.values import MAX_YARDS, Point

EFFORT = 3_000_000
"""The segments that one search may look at. It is a count, so every machine finds the same."""
_LEAST_EFFORT = 300  # Looking at all costs about as much as this many segments.
# Among very long walls the work is in comparing them with bends, and in the legs that are found.
_PAIRS_A_SEGMENT = 5
_SEGMENTS_A_LEG = 8
_LEEWAY = 0.35  # Yards. Bends stand off their corners, so a leg is never exactly a tangent.
_NEARBY = 40  # Yards. A longer search costs more than finding out whether there is any way.
_MOST_CROSSINGS = 20_000  # In a worse tangle, finding the rooms costs more than any search.
_START = -1


class Search(NamedTuple):
    bends: tuple[Point, ...] | None
    """None if there is no way within the length that was given."""
    gave_up: bool = False
    """The effort ran out, and `bends` lead only to the nearest point that was reached."""


class _View(NamedTuple):
    """The bends that a shortest path can go to next from one point, and how far each is."""

    legs: dict[int, float]
    effort: int


class Navigator:
    """`barriers` are the lines that it was given, and then one across each gap that is shut."""

    def __init__(self, lines: Sequence[Line]) -> None:
        solid = Segments(lines)
        self._corners = find_corners(solid)
        gaps = narrow_gaps(solid, self._corners)
        self.barriers = Segments([*lines, *(line for line, _ in gaps)]) if gaps else solid
        self.beside_gap = [barrier for _, barrier in gaps]
        self._views: Cache[_View] = Cache(20_000 + 20 * len(lines))

    def room(self, at: Point) -> int:
        """There is no way between two points with different numbers. Outdoors is -1."""
        return int(self._rooms.query(shapely.Point(at), "intersects").max(initial=-1))

    def apart(self, start: Point, end: Point) -> bool:
        """Whether they are known to be in different rooms. One on a barrier is in both."""
        return self.room(start) != self.room(end) and not self.barriers.touching(start)

    def search(self, start: Point, end: Point, within: float) -> Search:
        """A way that bends. Short ways are tried first, since they need little of a large map."""
        likely = 1.5 * dist(start, end) + 16
        for bound in sorted({min(likely, within), min(4 * likely, within), within}):
            if bound > _NEARBY and self.apart(start, end):
                break
            if (found := self._search(start, end, bound)).bends is not None:
                return found
        return Search(None)

    @cached_property
    def _rooms(self) -> shapely.STRtree:
        if self.barriers.estimate_crossings() > _MOST_CROSSINGS:
            return shapely.STRtree([])
        lines = shapely.get_parts(shapely.union_all(self.barriers.tree.geometries))
        return shapely.STRtree(shapely.get_parts(shapely.polygonize(lines)))

    @cached_property
    def _bends(self) -> Bends:
        return find_bends(self._corners, self.barriers)

    @cached_property
    def _points(self) -> list[Point]:
        return [(at.real + 0.0, at.imag + 0.0) for at in self._bends.at.tolist()]

    @cached_property
    def _extent(self) -> float:
        """No two bends are further apart."""
        at = self._bends.at
        return float(np.hypot(np.ptp(at.real), np.ptp(at.imag))) + 1

    def _search(self, start: Point, end: Point, within: float) -> Search:
        points, effort = self._points, 0
        last_legs = self._view(end, None, within).legs if points else {}
        if not last_legs:
            return Search(None)
        best, before = {_START: 0.0}, {_START: _START}
        queue, nearest = [(dist(start, end), 0.0, _START)], (dist(start, end), _START)
        while queue:
            _, gone, here = heappop(queue)
            if gone > best[here]:
                continue
            at = start if here == _START else points[here]
            left = dist(at, end)
            nearest = min(nearest, (left, here))
            if here in last_legs:  # Its estimate is exact, and no other that is queued is less.
                return Search(self._trace(before, here))
            view = self._view(at, None if here == _START else here, (within - gone + left) / 2)
            if (effort := effort + view.effort) > EFFORT:
                return Search(self._trace(before, nearest[1]), gave_up=True)
            for bend, leg in view.legs.items():
                so_far = gone + leg
                if so_far < best.get(bend, inf):
                    estimate = so_far + dist(points[bend], end)
                    if estimate <= within:
                        best[bend], before[bend] = so_far, here
                        heappush(queue, (estimate, so_far, bend))
        return Search(None)

    def _trace(self, before: dict[int, int], bend: int) -> tuple[Point, ...]:
        backwards = []
        while bend != _START:
            backwards.append(self._points[bend])
            bend = before[bend]
        return tuple(reversed(backwards))

    def _view(self, at: Point, bend: int | None, radius: float) -> _View:
        # In powers of two, so that one view serves many searches.
        radius = min(radius, 4 * MAX_YARDS if bend is None else self._extent)
        radius = 2 ** ceil(log2(max(radius, 16)))
        if known := self._views.get((at, bend, radius)):
            return known
        bends, origin = self._bends, complex(*at)
        legs = bends.at - origin
        yards = abs(legs)
        near = np.flatnonzero((yards <= radius) & (yards > 0))
        legs, yards = legs[near], yards[near]
        # A shortest path only ever grazes the corner that it bends at.
        grazes = abs((legs / bends.outward[near]).real) <= bends.spread[near] * yards + _LEEWAY
        if bend is not None:
            grazes &= abs((legs / bends.outward[bend]).real) <= bends.spread[bend] * yards + _LEEWAY
        around = self.barriers.around(at, radius)
        starts, ends = self.barriers.starts[around] - origin, self.barriers.ends[around] - origin
        clear, pairs = unobstructed(legs[grazes], starts, ends)
        seen = np.flatnonzero(grazes)[clear]
        found = dict(zip(near[seen].tolist(), yards[seen].tolist(), strict=True))
        work = max(len(around), pairs // _PAIRS_A_SEGMENT + _SEGMENTS_A_LEG * len(found))
        view = _View(found, _LEAST_EFFORT + work)
        return self._views.put((at, bend, radius), view, 4 + len(found))
