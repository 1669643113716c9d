"""What geometry is asked with, and what it answers."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from math import dist, inf
from typing import Literal, NamedTuple

from affray.core.geometry.plane import HIGHEST_STEP
from affray.events.values import Point

Kind = Literal["wall", "door", "step", "gap", "edge", "ground", "fog"]
"""A `gap` is too narrow to pass, and an `edge` is the picture's."""


class Eye(NamedTuple):
    at: Point
    height: float
    """Above the ground there."""


class Gait(NamedTuple):
    """What a mover can get past, beyond what a walker can."""

    over: float = -inf
    """He flies over whatever has its top at this elevation, or lower."""
    through_walls: bool = False
    through_doors: bool = False


WALKING = Gait()


class Obstacle(NamedTuple):
    """Something that a straight line meets."""

    kind: Kind
    at: Point
    yards: float
    """From the start of the line."""
    top: float = inf
    """The elevation of its top. For a step, that of the ground beyond it."""
    rise: float = 0
    """How far a step goes up, or below 0 down."""
    stairs: bool = False
    door: str | None = None

    @property
    def walkable(self) -> bool:
        return self.kind == "step" and (self.stairs or abs(self.rise) <= HIGHEST_STEP)


class Path(NamedTuple):
    """A way from the first point to the last, straight between each and the next."""

    points: tuple[Point, ...]

    @property
    def yards(self) -> float:
        return sum(dist(*leg) for leg in pairwise(self.points))

    @property
    def end(self) -> Point:
        return self.points[-1]


RUN_UP = 4
"""The shortest run-up to a leap, in yards (LEP-1)."""


class Passage(NamedTuple):
    """A straight way past one ledge or more. Its heights are from the ground at the take-off."""

    start: Point
    end: Point
    run_up: float
    """The yards from `start` to the take-off."""
    rise: float
    """The height of the ground at its end."""
    top: float
    """The height of the highest thing on the way."""
    depth: float
    """How far someone can fall short of its end."""
    one_ledge: bool


Effort = Callable[[Passage], float]
"""What a passage is worth to someone, in yards of walking. Equal ones share their routes."""


class Blocked(NamedTuple):
    """Why there is no path."""

    by: Obstacle
    cut_off: bool
    """There is no way at all. Otherwise there is none within the length that was searched."""
    nearest: Path | None = None
    """The way to the nearest corner that was reached, if the map is too intricate to search."""


class Under(NamedTuple):
    """How a template lies over someone."""

    wholly: bool
    sheltered_by: Obstacle | None
    """What keeps its centre from seeing him. Fog does not."""
