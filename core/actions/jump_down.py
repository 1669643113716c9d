"""Jumping down (ACT-14)."""

from math import ceil

from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.actions.leap import check_on_the_ground
from affray.core.context import Context
from affray.core.rules.falling import fall
from affray.core.rules.travel import PlannedMove, check_may_go, movement
from affray.core.space.base import Allowance
from affray.core.state import Combatant, State
from affray.events.commands.tactics import JumpDown

_YARDS_A_TEST = 3


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[{"height": 3.0}]]


def jump_down(ctx: Context, command: JumpDown) -> None:
    """At the first failed test he falls the height that is left."""
    act = attempt(ctx, command, FULL)
    jumper = act.actor
    check_on_the_ground(ctx, jumper, "ACT-14")
    yards = 2 * movement(ctx, jumper)
    step = ctx.space.route(ctx, jumper, command.to, None, Allowance(yards, "ACT-14"))
    planned = PlannedMove(jumper, step)
    check_may_go(ctx, jumper, planned.arrival())
    act.declare(test=lambda: ctx.target_number("agility", jumper, "ag"), reach=yards)
    if not planned.leave_melee(ctx, yards):
        return
    planned.make(ctx)
    for passed in range(ceil(command.height / _YARDS_A_TEST)):
        if not ctx.test("agility", jumper, "ag").passed:
            fall(ctx, jumper, command.height - passed * _YARDS_A_TEST)
            return
