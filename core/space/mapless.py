"""A fight with no map. The GM says who is beside whom, and how far a shot is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from affray.core.space.base import Allowance, Space
from affray.core.state import Combatant, State
from affray.events.commands.actions import Charge, ForceDown, Leap
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from affray.events.values import Point, RangeBand

if TYPE_CHECKING:
    from affray.core.context import Context


def _no_points(*points: Point | None) -> None:
    if any(point is not None for point in points):
        raise Refusal(
            "no_map",
            "This fight has no map, so it takes no coordinates.",
            "Leave them out, or open a fight with a map.",
        )


def _beside(who: Combatant, *others: str) -> Moved:
    return Moved(who.who, None, engaged=others)


class Mapless(Space):
    def adjacent(self, one: Combatant, other: Combatant) -> bool:
        return other.who in one.engaged

    def distance(self, one: Combatant, other: Combatant) -> float:
        return 0 if self.adjacent(one, other) else 1

    def how_far(self, one: Combatant, other: Combatant) -> str:
        return "engaged" if self.adjacent(one, other) else "not engaged"

    def free_spot(self, state: State, near: Point | None, *, hidden: bool) -> Point | None:
        _no_points(near)
        return None

    def route(
        self,
        ctx: Context,
        mover: Combatant,
        to: Point | None,
        toward: Combatant | None,
        allowance: Allowance,
    ) -> Moved | None:
        """He closes with `toward`, or else moves clear of everyone."""
        _no_points(to)
        if toward is None:
            return _beside(mover)
        return _beside(mover, *(mover.engaged if self.adjacent(mover, toward) else [toward.who]))

    def charge_route(
        self,
        ctx: Context,
        mover: Combatant,
        target: Combatant,
        command: Charge | ForceDown,
        allowance: Allowance,
    ) -> tuple[Moved, Moved | None]:
        _no_points(command.to, command.then_to)
        if self.in_reach(mover, target):
            problem = f"{mover.name} is already engaged with {target.name}."
            ctx.forbid("MOV-5", "too_close", problem, "Make a standard attack.")
        return _beside(mover, target.who), _beside(mover) if target.aloft else None

    def leap_gap(self, mover: Combatant, command: Leap) -> float:
        _no_points(command.to)
        if command.gap is None:
            problem = "With no map, a leap is given by the yards to clear."
            raise Refusal("no_landing_point", problem, "Give the gap.", rule="LEP-6", field="gap")
        return command.gap

    def landing(self, mover: Combatant, to: Point | None, short_by: float = 0) -> Moved:
        _no_points(to)
        return _beside(mover)

    def range_band(
        self,
        shooter: Combatant,
        target: Combatant,
        ranges: tuple[float, float | None],
        extra_yards: float,
        stated: RangeBand | None,
    ) -> RangeBand | None:
        if stated in (None, "short"):
            return "short"
        return None if ranges[1] is None else stated

    def shove(
        self, ctx: Context, mover: Combatant, target: Combatant, to: Point | None, follow: bool
    ) -> list[Moved]:
        _no_points(to)
        return [_beside(target), *([_beside(mover, target.who)] if follow else [])]

    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        return [other for other in others if other is target or self.adjacent(target, other)]

    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        return _beside(follower, leader.who, *[w for w in leader.engaged if w != follower.who])

    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        return [{}]

    def sample_leap(self, mover: Combatant) -> dict[str, Any]:
        return {"gap": 2.0}
