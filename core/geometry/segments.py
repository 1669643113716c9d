"""Many straight segments, indexed so that a question touches only those nearby."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from affray.core.geometry.plane import TOUCH, Line, nearest_on
from affray.events.values import Point

Points = NDArray[np.complexfloating[Any, Any]]
"""Each point is x + yj, which makes a length `abs` and a bearing `angle`."""
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

_SAMPLE = 100
_FEW = 40  # A loop over this many is quicker than setting up arrays.


class Hit(NamedTuple):
    """Where a line meets a segment, in yards along the line. It may run along it for a while."""

    first: float
    last: float
    segment: int


def pieces(points: Sequence[Point]) -> list[Line]:
    """The straight pieces of a line, less any of no length."""
    return [piece for piece in pairwise(points) if dist(*piece) > TOUCH / 1000]


def nearest_points(starts: Points, ends: Points, to: Points | complex) -> Points:
    """For each segment, its nearest point to another point."""
    span = ends - starts
    nearest: Points = starts + span * ((to - starts) / span).real.clip(0, 1)
    return nearest


class Segments:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = list(lines)
        self._coordinates = np.array(self.lines, dtype=float).reshape(-1, 2, 2)
        self.starts: Points = self._coordinates[:, 0] @ np.array([1, 1j])
        self.ends: Points = self._coordinates[:, 1] @ np.array([1, 1j])

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.linestrings(self._coordinates)))

    @cached_property
    def bounds(self) -> Floats:
        """West, south, east and north."""
        return np.array([*self._coordinates.min(axis=(0, 1)), *self._coordinates.max(axis=(0, 1))])

    def around(self, at: Point, radius: float) -> Indices:
        """Those within that distance, and some that are a little further."""
        return self._in_box(at, at, radius)

    def touching(self, at: Point) -> list[int]:
        near = self.around(at, TOUCH).tolist() if self.lines else []
        return sorted(n for n in near if dist(nearest_on(self.lines[n], at), at) <= TOUCH)

    def near(self, points: Points, distance: float) -> tuple[Indices, Indices, Points]:
        """Each point and segment that are this close, with the segment's nearest point."""
        x, y = points.real, points.imag
        boxes = shapely.box(x - distance, y - distance, x + distance, y + distance)
        point, segment = self.tree.query(boxes)
        nearest = nearest_points(self.starts[segment], self.ends[segment], points[point])
        close = abs(nearest - points[point]) <= distance
        return point[close], segment[close], nearest[close]

    def hits(self, start: Point, end: Point) -> list[Hit]:
        """The segments that a line crosses or touches, the nearest first."""
        length = dist(start, end)
        if length <= TOUCH or not self.lines:
            return [Hit(0, 0, index) for index in self.touching(start)]
        (x, y), found = start, []
        east, north = (end[0] - x) / length, (end[1] - y) / length
        near = self._in_box(start, end, TOUCH)
        if len(near) > _FEW:
            aside = (self._coordinates[near] - start) @ (-north, east)
            near = near[(aside.min(axis=1) <= 2 * TOUCH) & (aside.max(axis=1) >= -2 * TOUCH)]
        for index in near.tolist():
            (ax, ay), (bx, by) = self.lines[index]
            a_aside = (ay - y) * east - (ax - x) * north
            b_aside = (by - y) * east - (bx - x) * north
            if (a_aside > TOUCH and b_aside > TOUCH) or (a_aside < -TOUCH and b_aside < -TOUCH):
                continue
            a, b = (ax - x) * east + (ay - y) * north, (bx - x) * east + (by - y) * north
            if abs(a_aside) > TOUCH or abs(b_aside) > TOUCH:
                a = b = a + (b - a) * max(0, min(1, a_aside / (a_aside - b_aside)))
            first, last = sorted((a, b))
            if last >= -TOUCH and first <= length + TOUCH:
                found.append(Hit(min(max(first, 0), length), max(min(last, length), 0), index))
        return sorted(found)

    def estimate_crossings(self) -> int:
        """From an even sample, since a count of them all can take minutes."""
        stride = 1 + len(self) // _SAMPLE
        pairs = self.tree.query(self.tree.geometries[::stride], "crosses")
        return int(pairs.shape[1]) * stride // 2

    def _in_box(self, one: Point, other: Point, margin: float) -> Indices:
        (west, east), (south, north) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        # The tree compares bounding boxes, and a diagonal is the quickest shape to make.
        corners = (west - margin, south - margin), (east + margin, north + margin)
        return self.tree.query(shapely.linestrings(corners))
