"""The areas of a battlefield: how high the ground is, where it steps, and what lies on it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

import numpy as np
import shapely

from affray.core.geometry.answers import Obstacle
from affray.core.geometry.cache import Cache
from affray.core.geometry.plane import TOUCH, exactly_along, point
from affray.core.geometry.segments import Floats, Indices, Points, Segments, pieces
from affray.events.terrain import MAX_SEGMENTS, Area, count_segments
from affray.events.values import Point

BESIDE = 10 * TOUCH
"""How far from a line the ground on each side of it is measured."""
_GROUNDS: Cache[Ground] = Cache(MAX_SEGMENTS)


class Zones:
    """Some areas, each of which includes its edge."""

    def __init__(self, areas: Sequence[Area]) -> None:
        self.areas = areas
        self.polygons: Any = np.array([shapely.Polygon(area.points) for area in areas], object)
        shapely.prepare(self.polygons)
        self._tree = shapely.STRtree(self.polygons)

    def last_at(self, at: Point) -> int:
        """The index of the last that holds a point, or -1."""
        if not self.areas:
            return -1
        return int(self._tree.query(shapely.Point(at), "dwithin", TOUCH).max(initial=-1))

    def last_at_each(self, points: Points) -> Indices:
        last = np.full(len(points), -1)
        if not self.areas:
            return last
        tree = shapely.STRtree(np.asarray(shapely.points(points.real, points.imag)))
        for index in reversed(range(len(self.areas))):  # So that no point is found twice.
            polygon = self.polygons[index]
            near = tree.query(polygon)
            near = near[last[near] < 0]
            last[near[shapely.intersects_xy(polygon, points.real[near], points.imag[near])]] = index
        return last

    def crossed_by(self, start: Point, end: Point) -> bool:
        if not self.areas:
            return False
        line = shapely.linestrings([start, end]) if start != end else shapely.Point(start)
        return bool(self._tree.query(line, "dwithin", TOUCH).size)

    def stretches(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """The parts of a line that are in any of them, in yards from its start."""
        if not self.areas or start == end:
            return []
        line = shapely.linestrings([start, end])
        crossed = self.polygons[self._tree.query(line, "intersects")]
        if not crossed.size:
            return []
        parts = shapely.get_parts(shapely.intersection(crossed, line))
        ends = (sorted(dist(start, at) for at in part.coords) for part in parts)
        merged: list[tuple[float, float]] = []
        for first, last in sorted((each[0], each[-1]) for each in ends if each):
            if merged and first <= merged[-1][1]:
                first, last = merged[-1][0], max(last, merged.pop()[1])
            merged.append((first, last))
        return merged


class Steps(NamedTuple):
    """Every line along which the ground changes height."""

    segments: Segments
    low: list[float]
    high: list[float]
    stairs: list[bool]
    """Either side is in stairs."""


def ground_of(areas: tuple[Area, ...]) -> Ground:
    """Opening a door or moving a wall makes a new battlefield, on the same ground."""
    return _GROUNDS.get(areas) or _GROUNDS.put(areas, Ground(areas), 100 + count_segments(areas))


class Ground:
    def __init__(self, areas: Sequence[Area]) -> None:
        self._levels = Zones([area for area in areas if area.elevation is not None])
        self._elevations = [*(area.elevation or 0 for area in self._levels.areas), 0]
        self._stairs = Zones([area for area in areas if area.stairs])
        self.difficult = Zones([area for area in areas if area.difficult])
        self.fog = Zones([area for area in areas if area.obscuring])
        self.level = not self._levels.areas

    def elevation(self, at: Point) -> float:
        return self._elevations[self._levels.last_at(at)]

    def elevations(self, points: Points) -> Floats:
        return np.array(self._elevations, float)[self._levels.last_at_each(points)]

    def higher_side(self, segments: Segments) -> Floats:
        """The elevation of the higher side of each segment, at its middle."""
        return np.maximum(*map(self.elevations, _sides(segments)))

    @cached_property
    def steps(self) -> Steps:
        if self.level:
            return Steps(Segments([]), [], [], [])
        # The union cuts the outlines wherever they meet, so each piece has one height a side.
        outlines = shapely.boundary(np.concatenate([self._levels.polygons, self._stairs.polygons]))
        parts = shapely.get_parts(shapely.union_all(outlines))
        corners, part = shapely.get_coordinates(parts, return_index=True)
        lines = np.split(corners, np.flatnonzero(np.diff(part)) + 1)
        edges = Segments(piece for line in lines for piece in pieces([*map(tuple, line.tolist())]))
        left, right = _sides(edges)
        low, high = np.sort([self.elevations(left), self.elevations(right)], axis=0)
        stairs = (self._stairs.last_at_each(left) >= 0) | (self._stairs.last_at_each(right) >= 0)
        kept = np.flatnonzero(low != high)
        segments = Segments(edges.lines[index] for index in kept)
        return Steps(segments, low[kept].tolist(), high[kept].tolist(), stairs[kept].tolist())

    def steps_on(self, start: Point, end: Point) -> list[Obstacle]:
        """Each change of height along a line, in order."""
        hits = self.steps.segments.hits(start, end)
        if not hits:
            return []
        length = dist(start, end)
        cuts = sorted({0, length, *(yards for hit in hits for yards in hit[:2])})
        ahead = [
            (first, self.elevation(exactly_along(start, end, (first + last) / 2)))
            for first, last in pairwise(cuts)
            if last - first > BESIDE
        ]
        found, before = [], self.elevation(start)
        for yards, after in (*ahead, (length, self.elevation(end))):
            if after != before:
                here = (hit for hit in hits if hit.first - BESIDE <= yards <= hit.last + BESIDE)
                stairs = any(self.steps.stairs[hit.segment] for hit in here)
                at = point(*exactly_along(start, end, yards))
                found.append(Obstacle("step", at, yards, after, round(after - before, 6), stairs))
            before = after
        return found


def _sides(segments: Segments) -> tuple[Points, Points]:
    middle, span = (segments.starts + segments.ends) / 2, segments.ends - segments.starts
    aside = 1j * span / abs(span) * BESIDE
    return middle + aside, middle - aside
