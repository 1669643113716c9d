"""A fight on a map: continuous coordinates, in yards (MOV-1, MOV-2)."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from math import dist
from typing import TYPE_CHECKING, Any

from affray.core.space.base import Allowance, Space
from affray.core.state import Combatant, State
from affray.events.commands.actions import Charge, ForceDown, Leap
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from affray.events.values import MAX_YARDS, Point, RangeBand

if TYPE_CHECKING:
    from affray.core.context import Context

SQUARE = 2
ADJACENT = 3
SHORTEST_CHARGE = 4
_RANK = 5  # How many of a kind stand side by side before the next rank forms.
_SLACK = 1e-3  # Computed points are rounded, and floats are inexact.


def _at(combatant: Combatant) -> Point:
    assert combatant.at is not None, "everyone on a map has a position"
    return combatant.at


def _point(x: float, y: float) -> Point:
    def on_the_map(coordinate: float) -> float:
        return max(-MAX_YARDS, min(MAX_YARDS, round(coordinate, 4))) + 0.0

    return on_the_map(x), on_the_map(y)


def along(start: Point, end: Point, yards: float) -> Point:
    """The point that far from `start` towards `end`, or eastwards if they are one."""
    length = dist(start, end)
    dx, dy = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)
    return _point(start[0] + dx * yards, start[1] + dy * yards)


def _step(who: Combatant, start: Point, end: Point) -> Moved:
    return Moved(who.who, end, round(dist(start, end), 2))


def _yards(distance: float) -> str:
    return f"{round(distance, 2):g} yard{'' if distance == 1 else 's'}"


def _check_length(ctx: Context, mover: Combatant, length: float, allowance: Allowance) -> None:
    if length > allowance.yards + _SLACK:
        problem = f"{mover.name} can go {_yards(allowance.yards)} this way, not {_yards(length)}."
        ctx.forbid(allowance.rule, "too_far", problem, "Choose a nearer point, or a faster action.")


class Mapped(Space):
    def adjacent(self, one: Combatant, other: Combatant) -> bool:
        return dist(_at(one), _at(other)) < ADJACENT - 1e-9

    def distance(self, one: Combatant, other: Combatant) -> float:
        return dist(_at(one), _at(other))

    def how_far(self, one: Combatant, other: Combatant) -> str:
        return f"{_yards(self.distance(one, other))} away"

    def free_spot(self, state: State, near: Point | None, *, hidden: bool) -> Point | None:
        x, y = near or (0.0, 0.0)
        # A hidden combatant takes up no room, or the gap would give him away.
        taken = {one.at for one in state.combatants.values() if hidden or not one.hidden}
        east, south = (-SQUARE if each > MAX_YARDS / 2 else SQUARE for each in (x, y))
        spots = (_point(x + east * (n // _RANK), y + south * (n % _RANK)) for n in count())
        return next(spot for spot in spots if spot not in taken)

    def route(
        self,
        ctx: Context,
        mover: Combatant,
        to: Point | None,
        toward: Combatant | None,
        allowance: Allowance,
    ) -> Moved | None:
        start = _at(mover)
        if to is None and toward is not None and not self.adjacent(mover, toward):
            yards = min(allowance.yards, self.distance(mover, toward) - SQUARE)
            to = along(start, _at(toward), yards)
        if to is None or to == start:
            return None
        _check_length(ctx, mover, dist(start, to), allowance)
        return _step(mover, start, to)

    def charge_route(
        self,
        ctx: Context,
        mover: Combatant,
        target: Combatant,
        command: Charge | ForceDown,
        allowance: Allowance,
    ) -> tuple[Moved, Moved | None]:
        start, foe = _at(mover), _at(target)
        if dist(start, foe) < SHORTEST_CHARGE - _SLACK:
            problem = f"{target.name} is {self.how_far(mover, target)}, and a charge needs 4."
            ctx.forbid("MOV-5", "too_close", problem, "Move and make a standard attack.")
        strike = command.to or along(foe, start, SQUARE)
        if dist(strike, foe) >= ADJACENT:
            problem = f"The strike point is {_yards(dist(strike, foe))} from {target.name}."
            ctx.forbid(
                "MOV-5", "out_of_reach", problem, "Choose one under 3 yards from the target."
            )
        end = command.then_to or strike
        _check_length(ctx, mover, dist(start, strike) + dist(strike, end), allowance)
        return _step(mover, start, strike), _step(mover, strike, end) if end != strike else None

    def leap_gap(self, mover: Combatant, command: Leap) -> float:
        if command.to is None or command.gap is not None:
            problem = "On a map, a leap is given by where it lands."
            raise Refusal(
                "no_landing_point",
                problem,
                "Give that point, and no gap.",
                rule="LEP-6",
                field="to",
            )
        return round(dist(_at(mover), command.to) - (command.run_up or 0), 3)

    def landing(self, mover: Combatant, to: Point | None, short_by: float = 0) -> Moved:
        start = _at(mover)
        end = to or start
        return _step(mover, start, along(end, start, short_by) if short_by else end)

    def range_band(
        self,
        shooter: Combatant,
        target: Combatant,
        ranges: tuple[float, float | None],
        extra_yards: float,
        stated: RangeBand | None,
    ) -> RangeBand | None:
        yards = self.distance(shooter, target) + extra_yards - _SLACK
        short, long = ranges
        if yards <= short:
            return "short"
        if long is None or yards > 2 * long:
            return None
        return "long" if yards <= long else "extreme"

    def shove(
        self, ctx: Context, mover: Combatant, target: Combatant, to: Point | None, follow: bool
    ) -> list[Moved]:
        start, foe = _at(mover), _at(target)
        end = to or along(start, foe, dist(start, foe) + SQUARE)
        _check_length(ctx, target, dist(foe, end), Allowance(SQUARE, "ACT-13"))
        for other in ctx.state.combatants.values():
            in_the_way = other.alive and not other.hidden and not other.aloft
            if in_the_way and other is not target and dist(_at(other), end) < SQUARE / 2:
                problem = f"{target.name} would be pushed into {other.name}."
                ctx.forbid("ACT-13", "occupied", problem, "Choose another point.", field="to")
        after = _point(start[0] + end[0] - foe[0], start[1] + end[1] - foe[1])
        return [_step(target, foe, end), *([_step(mover, start, after)] if follow else [])]

    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        x, y = _at(shooter)
        far_x, far_y = along((x, y), _at(target), 100)
        dx, dy = (far_x - x) / 100, (far_y - y) / 100

        def caught(other: Combatant) -> bool:
            east, north = _at(other)[0] - x, _at(other)[1] - y
            ahead, aside = east * dx + north * dy, abs(east * dy - north * dx)
            return 0 < ahead <= yards + _SLACK and aside <= SQUARE / 2 + _SLACK

        hit = [other for other in others if other is target or caught(other)]
        return sorted(hit, key=lambda other: self.distance(shooter, other))

    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        return _step(follower, _at(follower), _at(leader))

    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        x, y = _at(mover)
        return [{"to": _point(x + dx, y + dy)} for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]

    def sample_leap(self, mover: Combatant) -> dict[str, Any]:
        return self.sample_moves(mover)[0]
