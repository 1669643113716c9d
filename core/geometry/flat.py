"""The questions that geometry answers, and their answers on an empty plane."""

from itertools import pairwise
from math import dist, inf

from affray.core.geometry.answers import (
    WALKING,
    Blocked,
    Effort,
    Eye,
    Gait,
    Obstacle,
    Passage,
    Path,
    Under,
)
from affray.core.geometry.plane import along, yards_outside
from affray.events.outcomes import Template
from affray.events.values import Point

_BODY = 0.999  # A combatant is a disc of radius 1 (MAG-9), less a little for rounded points.


class Geometry:
    """Level ground with nothing on it. `Battlefield` answers the same for terrain."""

    def elevation(self, at: Point) -> float:
        """The height of the ground. Level is the int 0, which an event leaves off the wire."""
        return 0

    def wall_at(self, at: Point) -> Obstacle | None:
        """The wall or closed door that this point is on."""
        return None

    def path(
        self, start: Point, end: Point, gait: Gait = WALKING, within: float = inf
    ) -> Path | Blocked:
        """The shortest way. One that has to bend is looked for only `within` that length."""
        return Path((start, end))

    def in_the_way(self, start: Point, end: Point, gait: Gait = WALKING) -> Obstacle | None:
        """The first thing that stops someone from going straight."""
        return None

    def crossings(self, start: Point, end: Point, gait: Gait = WALKING) -> list[Obstacle]:
        """Every wall, step and edge on a straight line, in order: what a leap or a push meets.

        Of the gait, only passing through walls counts.
        """
        return []

    def ledges(self, at: Point, within: float) -> list[Point]:
        """A point just past each of the nearest things that could be climbed."""
        return []

    def passages(
        self, start: Point, goal: Point, gait: Gait, effort: Effort
    ) -> dict[Passage, float]:
        """With no walk to the goal: the passages that he can walk to, and the effort from each."""
        return {}

    def sight(self, one: Eye, other: Eye, *, through_fog: bool = False) -> Obstacle | None:
        """What hides each from the other, the nearest to `one`. None if they see each other."""
        return None

    def cover(self, shooter: Point, target: Point, within: float) -> Obstacle | None:
        """A wall that a shot passes over less than that far from its target."""
        return None

    def under(self, template: Template, eye: Eye) -> Under | None:
        """None if he is clear of it. Its centre is as high above the ground as his eye."""
        if template.radius is None:
            outside = yards_outside(template.corners, eye.at)
        else:
            outside = dist(template.centre, eye.at) - template.radius
        if outside >= _BODY:
            return None
        shelter = self.sight(Eye(template.centre, eye.height), eye, through_fog=True)
        return Under(outside <= -_BODY, shelter)

    def difficult(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """The stretches of a straight line that are difficult ground, in yards from its start."""
        return []

    def difficult_yards(self, path: Path) -> float:
        return sum(to - at for leg in pairwise(path.points) for at, to in self.difficult(*leg))

    def yards_for(self, path: Path, effort: float) -> float:
        """How far along a path that many yards go, when each of difficult ground counts twice."""
        gone = 0.0
        for leg in pairwise(path.points):
            for first, last in self.difficult(*leg):
                effort -= max(0, min(last - first, (effort - gone - first) / 2))
            gone += dist(*leg)
        return effort

    def first_part(self, path: Path, yards: float, gait: Gait = WALKING) -> Path:
        """A path cut off at that length, or a little sooner if nobody could stop there."""
        for index, (start, end) in enumerate(pairwise(path.points), 1):
            if yards < dist(start, end):
                while yards > 0:
                    stop = along(start, end, yards)
                    if not self.wall_at(stop) and not self.in_the_way(start, stop, gait):
                        return Path((*path.points[:index], stop))
                    yards -= 0.1
                return Path(path.points[:index])
            yards -= dist(start, end)
        return path
