"""Jumping down (ACT-14, TER-6)."""

from math import dist

from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.actions.leap import check_on_the_ground
from affray.core.context import Context
from affray.core.geometry.answers import Path
from affray.core.rules import obstacles, pushing
from affray.core.rules.falling import land_from
from affray.core.rules.routes import Allowance, Journey, check_has_a_map, route
from affray.core.rules.travel import PlannedMove, check_may_go, movement
from affray.core.space.mapped import ADJACENT, SLACK, position, yards_in_words
from affray.core.state import Combatant, State
from affray.events.commands.tactics import JumpDown
from affray.events.outcomes import Moved
from affray.events.refusal import INVALID, Refusal
from affray.events.values import Point


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[{"height": 3.0}]]


def jump_down(ctx: Context, command: JumpDown) -> None:
    if command.height is None and command.to is None:
        problem = "A jump needs a height, or on a map a point to land on."
        raise Refusal(INVALID, problem, "Give one of them.", field="height")
    act = attempt(ctx, command, FULL)
    jumper, to = act.actor, command.to
    check_on_the_ground(ctx, jumper, "ACT-14")
    check_has_a_map(ctx, to)
    yards = 2 * movement(ctx, jumper)
    if command.height is None and to is not None:
        step, height = _by_the_map(ctx, jumper, to)
    else:
        step, height = _to(ctx, jumper, to, Allowance(yards, "ACT-14")), command.height or 0
    ctx.show(height=height, fall=height)
    planned = PlannedMove(jumper, step)
    check_may_go(ctx, jumper, planned.arrival())
    act.declare(test=lambda: ctx.target_number("agility", jumper, "ag"), reach=yards)
    if planned.leave_melee(ctx, yards):
        planned.make(ctx)
        land_from(ctx, jumper, height)


def _by_the_map(ctx: Context, jumper: Combatant, to: Point) -> tuple[Moved | None, float]:
    ctx.show(path=Path((position(jumper), to)))
    if (yards := dist(position(jumper), to)) > ADJACENT + SLACK:
        problem = f"That is {yards_in_words(yards)} away, and a jump down lands within 3."
        ctx.forbid("TER-6", "too_far", problem, "Move to the edge first, or leap.", field="to")
    if obstacle := pushing.stopped_by(ctx, jumper, to):
        cannot = f"{jumper.name} cannot jump there"
        obstacles.forbid_passing(ctx, ("TER-6",), cannot, obstacle, "Climb or leap instead.")
    step = ctx.space.put(jumper, to)
    height = round(jumper.elevation - step.elevation, 4)
    if height <= 0:
        problem = f"The ground there is no lower than {jumper.name}'s."
        ctx.forbid(
            "TER-6", "no_drop", problem, "Choose lower ground, or give a height.", field="to"
        )
    return step, max(0, height)


def _to(ctx: Context, jumper: Combatant, to: Point | None, allowance: Allowance) -> Moved | None:
    """With a typed height, he goes straight over an edge, or else as he would walk."""
    if to is None or not pushing.drop_to(ctx, jumper, to) or pushing.stopped_by(ctx, jumper, to):
        return route(ctx, jumper, to, None, allowance)
    journey, path = Journey(ctx, jumper, allowance), Path((position(jumper), to))
    journey.check_length(path)
    return journey.step(path)
