"""Climbing a wall or a step, up or down (TER-7)."""

from collections.abc import Iterator
from math import ceil, dist, inf
from typing import NamedTuple

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.actions.leap import check_on_the_ground
from affray.core.context import Context
from affray.core.d100 import RollResult
from affray.core.geometry.answers import Path
from affray.core.pairs import other_half
from affray.core.rules import climbing, conditions, obstacles
from affray.core.rules.climbing import RULE, Face
from affray.core.rules.free_attacks import free_attacks
from affray.core.rules.routes import check_has_a_map
from affray.core.rules.skills import skill_test
from affray.core.rules.travel import PlannedMove, check_may_go, movement, stopped
from affray.core.space import space_of
from affray.core.space.mapped import ADJACENT, SLACK, position, yards_in_words
from affray.core.state import Combatant, State
from affray.events.commands.terrain import Climb
from affray.events.outcomes import Climbed
from affray.events.refusal import Refusal
from affray.events.values import Condition, Point

_SKILL = "scale_sheer_surface"
_DEGREES_TO_FALL = 3


class Chances(NamedTuple):
    """Of one test: that he passes, that he falls, and the yards that a pass gains."""

    passes: float
    falls: float
    yards: int


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    if begun := climbing.under_way(actor):
        yield [{"to": begun.to}]
    elif state.terrain and (beyond := space_of(state).geometry.ledges(position(actor), ADJACENT)):
        yield [{"to": to} for to in beyond]


def climb(ctx: Context, command: Climb) -> None:
    act = attempt(ctx, command, HALF)
    climber, to = act.actor, command.to
    check_has_a_map(ctx, to)
    check_on_the_ground(ctx, climber, RULE)
    if other := other_half(ctx.state, climber):
        problem = f"{climber.name} cannot climb together with {other.name}."
        raise Refusal("mounted", problem, "Dismount first.", rule=RULE)
    face, begun = _check_face(ctx, climber, to), climbing.under_way(climber)
    if begun and face != (begun.height, begun.down):
        problem = f"{climber.name} is in the middle of another climb."
        raise Refusal("climbing", problem, "Finish that one first.", rule=RULE, field="to")
    ctx.show(height=face.height)
    planned = PlannedMove(climber, ctx.space.put(climber, to))
    check_may_go(ctx, climber, planned.arrival())
    act.declare(test=lambda: skill_test(ctx, climber, _SKILL), reach=ADJACENT)

    result = ctx.test("test", climber, skill_test(ctx, climber, _SKILL))
    gained = (begun.gained if begun else 0) + result.passed * _pace(ctx, climber)
    ctx.emit(Climbed(climber.who, to, min(gained, face.height), face.height, face.down))
    if result.passed and gained >= face.height:
        _finish(ctx, planned)
        return
    if not begun:
        conditions.gain(ctx, climber, Condition(name="climbing", source=RULE))
    if _falls(result):
        climbing.let_go(ctx, climber)


def chances(ctx: Context, climber: Combatant) -> Chances:
    target = skill_test(ctx, climber, _SKILL).value
    results = [RollResult(face, target) for face in range(1, 101)]
    passes, falls = sum(each.passed for each in results), sum(map(_falls, results))
    return Chances(passes / 100, falls / 100, _pace(ctx, climber))


def _pace(ctx: Context, climber: Combatant) -> int:
    return ceil(movement(ctx, climber) / 2)


def _falls(result: RollResult) -> bool:
    return not result.passed and result.degrees >= _DEGREES_TO_FALL


def _finish(ctx: Context, planned: PlannedMove) -> None:
    """Ruling: he leaves melee with the pass that takes him over, and draws its free attacks."""
    struck = free_attacks(ctx, planned.mover, planned.arrival())
    if not (struck and stopped(ctx, planned.mover)):
        planned.make(ctx)


def _check_face(ctx: Context, climber: Combatant, to: Point) -> Face:
    geometry, start = ctx.space.geometry, position(climber)
    ctx.show(path=Path((start, to)))
    if dist(start, to) > ADJACENT + SLACK:
        problem = f"That is {yards_in_words(dist(start, to))} away, and a climb ends within 3."
        ctx.forbid(RULE, "too_far", problem, "Move up to the wall first.", field="to")
    obstacles.check_clear_of_walls(ctx, climber, to, RULE)
    groups = climbing.faces(geometry, start, to)
    cannot = f"{climber.name} cannot climb there"
    if sheer := next((each for group in groups for each in group if each.top == inf), None):
        obstacles.forbid_passing(ctx, (RULE,), cannot, sheer, "It has no top to climb over.")
    elif len(groups) > 1:
        way_out = "Climb one wall or step at a time."
        obstacles.forbid_passing(ctx, (RULE,), f"{cannot} in one go", groups[1][0], way_out)
    elif not groups:
        problem = f"There is no wall or step between {climber.name} and that point."
        ctx.forbid(RULE, "nothing_to_climb", problem, "Move instead.", field="to")
    else:
        return climbing.face_of(geometry, start, to, groups[0])
    rise = geometry.elevation(to) - climber.elevation
    return Face(max(abs(rise), 1), down=rise < 0)
