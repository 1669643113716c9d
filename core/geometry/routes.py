"""The ways across a battlefield for one gait, and what is in the way when there is none."""

from collections.abc import Sequence
from math import dist, inf

import numpy as np

from affray.core.geometry.answers import Blocked, Obstacle, Path
from affray.core.geometry.barriers import Barrier
from affray.core.geometry.ground import BESIDE, Ground
from affray.core.geometry.navigation import Navigator
from affray.core.geometry.plane import TOUCH, along, exactly_along
from affray.core.geometry.segments import Hit
from affray.events.values import Point

_ALL_ROUND = 10 * BESIDE * np.exp(2j * np.pi * (np.arange(128) + 0.5) / 128)


class Routes:
    def __init__(self, barriers: Sequence[Barrier], ground: Ground) -> None:
        self._ground = ground
        self._navigator = Navigator([barrier.line for barrier in barriers])
        self._segments = self._navigator.barriers
        gaps = zip(self._segments.lines[len(barriers) :], self._navigator.beside_gap, strict=True)
        self._barriers = [*barriers, *(Barrier(line, "gap", barriers[n].top) for line, n in gaps)]

    def in_the_way(self, start: Point, end: Point) -> list[Obstacle]:
        """What stops a straight move, in order. Whoever is on a wall can step off it."""
        hits = self._segments.hits(start, end)
        if any(self._is_step(hit) for hit in hits):
            # A line may begin or end on the brink, or follow it, without going over.
            steps = self._segments.hits(self._off_the_brink(start), self._off_the_brink(end))
            hits = sorted(
                [*(hit for hit in hits if not self._is_step(hit)), *filter(self._is_step, steps)]
            )
        ahead = (hit for hit in hits if hit.first > TOUCH or self._is_step(hit))
        return [self._obstacle(start, end, hit) for hit in ahead]

    def path(self, start: Point, end: Point, within: float) -> Path | Blocked:
        obstacles = self.in_the_way(start, end)
        if not obstacles:
            return Path((start, end))
        first, last = self._off_the_brink(start), self._off_the_brink(end)
        if self._segments.touching(last):
            return Blocked(obstacles[-1], cut_off=True)
        bends, gave_up = self._navigator.search(first, last, within)
        if bends is None and self._navigator.apart(first, last):
            room = self._navigator.room(first)
            return Blocked(self._way_out(start, end, obstacles, room), cut_off=True)
        if bends is None or gave_up:
            nearest = Path((start, *bends)) if bends else None
            return Blocked(obstacles[0], cut_off=within == inf and not gave_up, nearest=nearest)
        return Path((start, *bends, end))

    def room(self, at: Point) -> int:
        """There is no way between two points with different numbers."""
        return self._navigator.room(self._off_the_brink(at))

    def _way_out(self, start: Point, end: Point, obstacles: list[Obstacle], room: int) -> Obstacle:
        """The obstacle at which the line leaves his room for good: not a pillar before it."""
        for obstacle in reversed(obstacles):
            if self._navigator.room(exactly_along(start, end, obstacle.yards - 1e-3)) == room:
                return next(each for each in obstacles if each.yards > obstacle.yards - 1e-3)
        return obstacles[0]

    def _is_step(self, hit: Hit) -> bool:
        return self._barriers[hit.segment].kind == "step"

    def _off_the_brink(self, at: Point) -> Point:
        """An area includes its edge. This moves a point on one a hair into the ground it is on."""
        if all(self._barriers[index].kind != "step" for index in self._segments.touching(at)):
            return at
        level = _ALL_ROUND[
            self._ground.elevations(complex(*at) + _ALL_ROUND) == self._ground.elevation(at)
        ]
        if not len(level):
            return at
        inward = complex(*at) + complex(level[abs(level - level.mean()).argmin()])
        return inward.real, inward.imag

    def _obstacle(self, start: Point, end: Point, hit: Hit) -> Obstacle:
        barrier, yards = self._barriers[hit.segment], min(hit.first, dist(start, end))
        rise = 0.0
        if barrier.kind == "step":
            before = self._ground.elevation(exactly_along(start, end, max(0, yards - 1e-3)))
            rise = barrier.depth if before < barrier.top else -barrier.depth
        at = along(start, end, yards)
        return Obstacle(barrier.kind, at, yards, barrier.top, rise, door=barrier.door)
