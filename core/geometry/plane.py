"""Points and straight lines."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from affray.events.values import MAX_YARDS, Point

Line = tuple[Point, Point]

TOUCH = 1e-6
"""Things that are no further apart than this touch. Floats cannot hold 0.1 exactly."""
HIGHEST_STEP = 1
"""Yards, up or down, that a walker takes in his stride (TER-2)."""


def point(x: float, y: float) -> Point:
    """Rounded, and within the coordinates that a command can hold."""

    def on_the_map(coordinate: float) -> float:
        return max(-MAX_YARDS, min(MAX_YARDS, round(coordinate, 4))) + 0.0

    return on_the_map(x), on_the_map(y)


def exactly_along(start: Point, end: Point, yards: float) -> Point:
    """The point that far from `start` towards `end`, or eastwards if they are one."""
    length = dist(start, end)
    dx, dy = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)
    return start[0] + dx * yards, start[1] + dy * yards


def along(start: Point, end: Point, yards: float) -> Point:
    """As `exactly_along`, rounded."""
    return point(*exactly_along(start, end, yards))


def nearest_on(line: Line, to: Point) -> Point:
    """The point of a line that is nearest to another point."""
    start, end = line
    dx, dy = end[0] - start[0], end[1] - start[1]
    ahead = (to[0] - start[0]) * dx + (to[1] - start[1]) * dy
    share = max(0, min(1, ahead / (dx * dx + dy * dy or 1)))
    return start[0] + dx * share, start[1] + dy * share


def yards_outside(corners: Sequence[Point], at: Point) -> float:
    """From a convex outline that runs anticlockwise. It is negative within."""
    sides = list(pairwise((*corners, corners[0])))
    nearest = min(dist(at, nearest_on(side, at)) for side in sides)
    within = all((u - x) * (at[1] - y) >= (v - y) * (at[0] - x) for (x, y), (u, v) in sides)
    return -nearest if within else nearest
