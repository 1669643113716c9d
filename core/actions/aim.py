"""Aiming (ACT-1)."""

from affray.core.actions.attempt import HALF, attempt
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.commands.tactics import Aim
from affray.events.values import Condition


def aim(ctx: Context, command: Aim) -> None:
    act = attempt(ctx, command, HALF)
    act.declare()
    conditions.gain(ctx, act.actor, Condition(name="aiming", source="ACT-1", until="next_action"))
