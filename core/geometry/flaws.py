"""What is wrong with the shape of a feature, if anything."""

import re
from collections.abc import Sequence
from math import dist

import numpy as np
import shapely

from affray.core.geometry.corners import NARROWEST
from affray.core.geometry.plane import point
from affray.core.geometry.segments import Segments, pieces
from affray.events.terrain import Area, Feature
from affray.events.values import Point

MAX_NEIGHBOURS = 2_000_000
"""Pairs of segments that lie on or beside each other. The work of finding a way grows with it."""
MAX_AREA_CROSSINGS = 100_000
_SHORTEST = 1e-4
_AT_A_TIME = 50


def flaw(feature: Feature) -> str | None:
    """The end of a sentence about it, such as "crosses itself at (2, 2)"."""
    if all(dist(at, feature.points[0]) < _SHORTEST for at in feature.points):
        return "has no length" if not isinstance(feature, Area) else "encloses no ground"
    if not isinstance(feature, Area):
        return None
    polygon = shapely.Polygon(feature.points)
    if polygon.convex_hull.area < _SHORTEST**2:
        return "encloses no ground"
    if polygon.is_valid:
        return None
    where = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(polygon) or "")
    x, y = point(float(where[1]), float(where[2])) if where else feature.points[0]
    return f"crosses itself at ({x:g}, {y:g})"


def tangle(features: Sequence[Feature]) -> Point | None:
    """A place where so many lines are heaped up that paths would take minutes to work out."""
    lines = Segments(line for each in features for line in pieces(_outline(each)))
    areas = Segments(
        line for each in features if isinstance(each, Area) for line in pieces(_outline(each))
    )
    return _crowded(lines, NARROWEST, MAX_NEIGHBOURS) or _crowded(areas, 0, MAX_AREA_CROSSINGS)


def _outline(feature: Feature) -> tuple[Point, ...]:
    return (*feature.points, feature.points[0]) if isinstance(feature, Area) else feature.points


def _crowded(segments: Segments, apart: float, limit: int) -> Point | None:
    """Counts a few at a time, so as to stop soon after the limit is passed."""
    if len(segments) ** 2 <= limit:
        return None
    shapes, pairs = segments.tree.geometries, 0
    if apart:
        shapes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * apart).T)
    for first in range(0, len(segments), _AT_A_TIME):
        found = segments.tree.query(
            shapes[first : first + _AT_A_TIME], None if apart else "crosses"
        )
        if (pairs := pairs + found.shape[1]) > limit:
            return segments.lines[first + int(np.bincount(found[0]).argmax())][0]
    return None
