"""Running and standing leaps (LEP-1 to LEP-6)."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from affray.core import effects
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.d100 import RollResult, TargetNumber
from affray.core.geometry.answers import RUN_UP
from affray.core.pairs import carrier_of
from affray.core.rules.falling import fall, land_from
from affray.core.rules.leaping import LeapLine, plan_leap, yards_to_the_brink
from affray.core.rules.travel import PlannedMove, check_can_move, check_may_go, movement
from affray.core.space import space_of
from affray.core.state import Combatant, State
from affray.events.commands.actions import Leap
from affray.events.outcomes import Leapt
from affray.events.refusal import Refusal
from affray.events.values import Point

_ACROBAT = "performer_acrobat"


class Length(NamedTuple):
    """One way in which a leap can come out."""

    distance: int
    height: int
    chance: float

    def clears(self, distance: float, height: float) -> bool:
        return self.distance >= distance and self.height >= height


Lengths = tuple[Length, ...]


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[space_of(state).sample_leap(actor)]]


def leap(ctx: Context, command: Leap) -> None:
    act = attempt(ctx, command, FULL)
    leaper, run_up = act.actor, command.run_up or 0
    if ctx.previewing and command.to and ctx.state.terrain:
        _show_the_run_up(ctx, leaper, command.to)
    _check(ctx, leaper, command)
    line = plan_leap(ctx, leaper, command)
    planned = PlannedMove(leaper, ctx.space.put(leaper, command.to))
    check_may_go(ctx, leaper, planned.arrival())
    if ctx.previewing:
        _show_the_risk(ctx, line)
    longest, _ = _size(ctx, leaper, bool(run_up), 0)
    act.declare(test=lambda: _number(ctx, leaper, command), reach=run_up + longest)
    if not planned.leave_melee(ctx, run_up + line.gap):
        return
    result = ctx.test("leap", leaper, _number(ctx, leaper, command))
    distance, height = _size(ctx, leaper, bool(run_up), _loss(ctx, result))
    at, cleared, drop = line.landing(distance, height)
    ctx.emit(Leapt(who=leaper.who, distance=distance, height=height, cleared=cleared, gap=line.gap))
    PlannedMove(leaper, ctx.space.put(leaper, at)).make(ctx)
    if drop and cleared:
        land_from(ctx, leaper, drop)
    elif drop:
        fall(ctx, carrier_of(ctx.state, leaper), drop)


def _loss(ctx: Context, result: RollResult) -> int:
    return 0 if result.passed else max(result.degrees, ctx.options.leap_minimum_is_loss)


def lengths(ctx: Context, leaper: Combatant, command: Leap) -> Lengths:
    target, running = _number(ctx, leaper, command).value, bool(command.run_up)
    faces = Counter(_loss(ctx, RollResult(face, target)) for face in range(1, 101))
    return tuple(Length(*_size(ctx, leaper, running, loss), n / 100) for loss, n in faces.items())


def _show_the_run_up(ctx: Context, leaper: Combatant, to: Point) -> None:
    if (yards := min(yards_to_the_brink(ctx, leaper, to), 2 * movement(ctx, leaper))) >= RUN_UP:
        ctx.show(run_up=yards)


def _show_the_risk(ctx: Context, line: LeapLine) -> None:
    ways = lengths(ctx, line.leaper, line.command)
    ends = [(line.landing(way.distance, way.height), way.chance) for way in ways]
    clears = sum(chance for end, chance in ends if end.cleared)
    ctx.show(chance=round(clears, 2), fall=max(end.drop for end, _ in ends))


def check_on_the_ground(ctx: Context, who: Combatant, rule: str) -> None:
    check_can_move(ctx, who)
    if who.altitude != "ground":
        raise Refusal("not_on_the_ground", f"{who.name} is in the air.", "Land first.", rule=rule)


def _check(ctx: Context, leaper: Combatant, command: Leap) -> None:
    check_on_the_ground(ctx, leaper, "LEP-6")
    longest = 2 * movement(ctx, leaper)
    if command.run_up and not RUN_UP <= command.run_up <= longest:
        problem = f"A run-up is at least 4 yards, and at most {longest} for {leaper.name}."
        ctx.forbid(
            "LEP-1", "bad_run_up", problem, "Change it, or leave it out for a standing leap."
        )
    if command.acrobat and _ACROBAT not in leaper.sheet.skills:
        problem = f"{leaper.name} does not have Performer (Acrobat)."
        ctx.forbid("LEP-3", "skill_missing", problem, "Leap on Strength.")


def _number(ctx: Context, leaper: Combatant, command: Leap) -> TargetNumber:
    if not command.acrobat:
        return ctx.target_number("leap", leaper, "s")
    return ctx.skill_number("leap", leaper, "fel", _ACROBAT)


def _size(ctx: Context, leaper: Combatant, running: bool, loss: int) -> tuple[int, int]:
    """Distance and height. Ruling: a standing leap is halved after the loss, and only in length."""
    speed = movement(ctx, leaper)
    best = speed + effects.bonus_of(ctx.state, leaper, "s")
    best = effects.modified(ctx.state, leaper, "leap", base=best)
    distance = max(1, best - loss)
    lowest = 0 if speed <= 2 or ctx.options.leap_minimum_is_loss else 1
    return distance if running else ceil(distance / 2), max(lowest, speed - 2 - loss)
