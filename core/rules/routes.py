"""The way that a move takes, and how far it may be (MOV-1, TER-2 to TER-4)."""

from math import dist, inf
from typing import NamedTuple

from affray.core import effects
from affray.core.context import Context
from affray.core.geometry.answers import Blocked, Gait, Obstacle, Path
from affray.core.geometry.plane import along
from affray.core.pairs import other_half
from affray.core.rules import obstacles
from affray.core.space.mapless import beside
from affray.core.space.mapped import SLACK, SQUARE, Mapped, position, yards_in_words
from affray.core.state import Combatant, State
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES, MAX_YARDS, Altitude, Point

_CLEARS: dict[Altitude, float] = {"ground": -inf, "hovering": 2, "low": 15, "high": 4 * MAX_YARDS}


class Allowance(NamedTuple):
    """How far an action may go, and the rule that says so."""

    yards: float
    rule: str
    slowed: bool = True
    """Each yard of difficult ground counts twice. False if ENG-4 has halved `yards` instead."""


def check_has_a_map(ctx: Context, *points: Point | None) -> None:
    if not ctx.state.mapped and any(point is not None for point in points):
        raise Refusal(
            "no_map",
            "This fight has no map, so it takes no coordinates.",
            "Leave them out, or open a fight with a map.",
        )


def gait_of(state: State, mover: Combatant, to: Altitude | None = None) -> Gait:
    """The higher end of the move counts, over the ground that he starts from."""
    if state.terrain is None:
        return Gait()
    highest = max(mover.altitude, to or "ground", key=ALTITUDES.index)
    ethereal = effects.can(state, mover, "passes_walls")
    if ethereal and (other := other_half(state, mover)):
        ethereal = effects.can(state, other, "passes_walls")
    return Gait(mover.elevation + _CLEARS[highest], ethereal)


class Journey:
    """One mover's way across a map, within one allowance."""

    def __init__(
        self, ctx: Context, mover: Combatant, allowance: Allowance, to: Altitude | None = None
    ) -> None:
        self.ctx, self.mover, self.allowance = ctx, mover, allowance
        self.geometry = ctx.space.geometry
        self.gait = gait_of(ctx.state, mover, to)
        self._flying = self.gait.over > -inf
        self._rules = ("TER-4", "TER-2") if self._flying else ("TER-2",)

    def to(self, start: Point, end: Point) -> Path:
        """The shortest way, or the straight one if the GM has waived what is in it."""
        obstacles.check_clear_of_walls(self.ctx, self.mover, end, *self._rules)
        found = self.geometry.path(start, end, self.gait)
        if isinstance(found, Blocked):
            self.forbid(found, "get there")
        elif len(found.points) > 2 and dist(start, end) <= self._limit < found.yards:
            if self.ctx.allows(self.allowance.rule):
                return found
            obstacle = self.geometry.in_the_way(start, end, self.gait)
            assert obstacle, "a path bends only to go round something"
            self.ctx.show(path=found)
            self._forbid_detour(obstacle, yards_in_words(found.yards))
        else:
            return found
        return Path((start, end))

    def towards(self, other: Combatant) -> Path:
        """As far as he can go on the way to someone, stopping beside him."""
        start, goal = position(self.mover), position(other)
        short = along(start, goal, dist(start, goal) - SQUARE)
        if not self.geometry.in_the_way(start, short, self.gait) and self._reaches(short, other):
            return self._as_far_as_allowed(Path((start, goal)), dist(start, goal) - SQUARE)
        found = self.geometry.path(start, goal, self.gait)
        if isinstance(found, Blocked) and found.nearest:
            return self._as_far_as_allowed(found.nearest, inf)
        if isinstance(found, Blocked):
            self.forbid(found, f"get to {other.name}")
            yards = min(self.allowance.yards, dist(start, goal) - SQUARE)
            return Path((start, along(start, goal, max(0, yards))))
        for gap in (SQUARE, SQUARE / 2, SQUARE / 8):  # Nearer, if a corner would part them.
            if self._reaches(
                self.geometry.first_part(found, found.yards - gap, self.gait).end, other
            ):
                break
        return self._as_far_as_allowed(found, found.yards - gap)

    def forbid(self, blocked: Blocked, what: str, *rules: str) -> None:
        if blocked.cut_off:
            cannot = f"{self.mover.name} cannot {what}"
            way_out = "Leap or climb instead." if blocked.by.top < inf else "Go somewhere else."
            obstacles.forbid_passing(self.ctx, (*rules, *self._rules), cannot, blocked.by, way_out)
        else:
            self._forbid_detour(blocked.by, "too long", *rules)

    def check_length(self, *legs: Path) -> None:
        yards, slow = sum(leg.yards for leg in legs), sum(map(self._slowing, legs))
        ctx, allowance = self.ctx, self.allowance
        if ctx.previewing:
            points = (legs[0].points[0], *(at for leg in legs for at in leg.points[1:]))
            ctx.show(path=Path(points), cost=yards + slow)
        if yards > self._limit:
            self.forbid_length(yards + slow)
        elif yards + slow > self._limit:
            problem = (
                f"Difficult ground counts twice, which makes that {yards_in_words(yards + slow)}, "
                f"and {self.mover.name} can go {allowance.yards:g}."
            )
            rules = "TER-3", allowance.rule
            obstacles.forbid(ctx, rules, "too_far", problem, "Choose a nearer point.")

    def forbid_length(self, yards: float) -> None:
        most, rule = yards_in_words(self.allowance.yards), self.allowance.rule
        problem = f"{self.mover.name} can go {most} this way, not {yards_in_words(yards)}."
        self.ctx.forbid(rule, "too_far", problem, "Choose a nearer point, or a faster action.")

    def step(self, path: Path) -> Moved:
        space = self.ctx.space
        assert isinstance(space, Mapped), "a journey is on a map"
        return space.step(self.mover, path, difficult=self._slowing(path))

    @property
    def _limit(self) -> float:
        return self.allowance.yards + SLACK

    def _slowing(self, path: Path) -> float:
        """The yards that count twice."""
        if self._flying or not self.allowance.slowed or self.ctx.state.terrain is None:
            return 0
        return self.geometry.difficult_yards(path)

    def _as_far_as_allowed(self, path: Path, most: float) -> Path:
        yards = self.allowance.yards
        if self._slowing(path):
            yards = self.geometry.yards_for(path, yards)
        return self.geometry.first_part(path, min(most, yards), self.gait)

    def _reaches(self, at: Point, other: Combatant) -> bool:
        space = self.ctx.space
        return not space.parted_by(space.placed(self.mover, at), other)

    def _forbid_detour(self, obstacle: Obstacle, length: str, *rules: str) -> None:
        self.ctx.show(blocked=obstacle)
        problem = (
            f"{self.mover.name} can go {yards_in_words(self.allowance.yards)}, but "
            f"{obstacles.named(obstacle)} is in the way, and the way round is {length}."
        )
        way_out = obstacles.way_past(obstacle, "Go part of the way.")
        obstacles.forbid(self.ctx, (*rules, *self._rules), "too_far", problem, way_out)


def route(
    ctx: Context,
    mover: Combatant,
    to: Point | None,
    toward: Combatant | None,
    allowance: Allowance,
    altitude: Altitude | None = None,
) -> Moved | None:
    """A move to a point or towards someone; None if he stays where he is."""
    check_has_a_map(ctx, to)
    space = ctx.space
    if not ctx.state.mapped:  # He closes with `toward`, or else moves clear of everyone.
        if toward is None:
            return beside(mover)
        return beside(mover, *(mover.engaged if space.adjacent(mover, toward) else [toward.who]))
    journey, start = Journey(ctx, mover, allowance, altitude), position(mover)
    if to is not None and to != start:
        path = journey.to(start, to)
    elif (
        to is None
        and toward
        and (not space.adjacent(mover, toward) or space.parted_by(mover, toward))
    ):
        path = journey.towards(toward)
    else:
        return None
    if path.end == start:
        return None
    journey.check_length(path)
    return journey.step(path)
