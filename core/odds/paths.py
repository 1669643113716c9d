"""Ways through a tree of chances. The tree is never built: code is run once for each path."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import prod
from random import Random
from typing import Protocol

_FINEST = 1e-6  # Below this, a point has too few digits left to choose with.


class Path(Protocol):
    @property
    def trail(self) -> tuple[int, ...]:
        """The branches that it has taken, before any that it drew."""

    @property
    def drawing(self) -> bool:
        """Whether it goes on by chance from here, so that merging branches saves nothing."""

    def fork(self, weights: Sequence[int]) -> int:
        """The branch to take. Each is as likely as its weight says."""


class Walk:
    """One of all the paths that begin with `fixed`. Its chance from there is `ways/out_of`."""

    drawing = False

    def __init__(self, fixed: tuple[int, ...] = (), then: tuple[int, ...] = ()) -> None:
        self.ways = self.out_of = 1
        self._fixed = fixed
        self._plan = iter(fixed + then)
        self._taken: list[int] = []
        self._widths: list[int] = []

    def fork(self, weights: Sequence[int]) -> int:
        branch = next(self._plan, 0)
        if len(self._taken) >= len(self._fixed):
            self.ways *= weights[branch]
            self.out_of *= sum(weights)
            self._widths.append(len(weights))
        self._taken.append(branch)
        return branch

    @property
    def trail(self) -> tuple[int, ...]:
        return tuple(self._taken)

    @property
    def share(self) -> float:
        """Its part of the work, if every branch of a fork held as many paths as the next."""
        return 1 / prod(self._widths)

    def next(self) -> "Walk | None":
        """Once this path has been followed: the one after it, if there is one."""
        chosen = self._taken[len(self._fixed) :]
        for depth in reversed(range(len(chosen))):
            if chosen[depth] + 1 < self._widths[depth]:
                return Walk(self._fixed, (*chosen[:depth], chosen[depth] + 1))
        return None


class Sample:
    """The path that a point falls in, of those that begin with `fixed`, laid out from 0 to 1."""

    def __init__(self, fixed: tuple[int, ...], point: float, random: Random) -> None:
        self.trail: tuple[int, ...] = ()
        self._fixed = fixed
        self._point = point
        self._width = 1.0
        self._random = random

    @property
    def drawing(self) -> bool:
        return len(self.trail) == len(self._fixed)

    def fork(self, weights: Sequence[int]) -> int:
        if not self.drawing:
            self.trail = self._fixed[: len(self.trail) + 1]
            return self.trail[-1]
        if self._width < _FINEST:
            self._point, self._width = self._random.random(), 1.0
        edges = [0, *accumulate(weights)]
        spot = self._point * edges[-1]
        branch = min(bisect_right(edges, spot), len(weights)) - 1
        self._point = (spot - edges[branch]) / weights[branch]
        self._width *= weights[branch] / edges[-1]
        return branch


def samples(fixed: tuple[int, ...], count: int, random: Random) -> Iterator[Sample]:
    """One path from each of `count` equal slices, which errs less than drawing at random."""
    return (Sample(fixed, (n + random.random()) / count, random) for n in range(count))
