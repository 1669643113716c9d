"""Feinting (ACT-10)."""

from affray.core.actions.attempt import HALF, attempt
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.rules.targets import check_in_reach, target_of
from affray.events.commands.tactics import Feint
from affray.events.values import Condition


def feint(ctx: Context, command: Feint) -> None:
    act = attempt(ctx, command, HALF)
    foe = target_of(ctx, act.actor, command.target)
    check_in_reach(ctx, act.actor, foe)
    act.declare(foe, test=lambda: ctx.target_number("weapon_skill", act.actor, "ws"))
    if ctx.opposed("weapon_skill", act.actor, foe, "ws") == "won":
        opening = Condition(name="feinting", source="ACT-10", until="next_action", other=foe.who)
        conditions.gain(ctx, act.actor, opening)
