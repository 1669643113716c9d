"""Jumping down (ACT-14)."""

from math import ceil

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.leap import check_on_the_ground
from affray.core.context import Context
from affray.core.rulebook import rule
from affray.core.rules.falling import fall
from affray.core.rules.travel import PlannedMove, movement
from affray.core.space.base import Allowance
from affray.events.commands.tactics import JumpDown

_YARDS_A_TEST = 3


@rule(JumpDown, offers=lambda state, actor: [[{"height": 3.0}]])
def jump_down(ctx: Context, command: JumpDown) -> None:
    """At the first failed test he falls the height that is left."""
    act = attempt(ctx, command, FULL)
    jumper = act.actor
    check_on_the_ground(ctx, jumper, "ACT-14")
    yards = 2 * movement(ctx, jumper)
    step = ctx.space.route(ctx, jumper, command.to, None, Allowance(yards, "ACT-14"))
    journey = PlannedMove(jumper, step)
    hooks.MAY_GO(jumper.traits, ctx, jumper, journey.arrival())
    act.declare(test=lambda: ctx.target_number("agility", jumper, "ag"), reach=yards)
    if not journey.break_away(ctx, yards):
        return
    journey.make(ctx)
    for passed in range(ceil(command.height / _YARDS_A_TEST)):
        if not ctx.test("agility", jumper, "ag").passed:
            fall(ctx, jumper, command.height - passed * _YARDS_A_TEST)
            return
