"""Aiming (ACT-1)."""

from affray.core import hooks
from affray.core.actions.attempt import HALF, attempt
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.commands.tactics import Aim
from affray.events.values import Condition, Modifier


def aim(ctx: Context, command: Aim) -> None:
    act = attempt(ctx, command, HALF)
    act.declare()
    conditions.gain(ctx, act.actor, Condition(name="aiming", source="ACT-1", until="next_action"))


def aimed(blow: Blow) -> bool:
    """At extreme range the aim only makes the shot possible (SHT-2)."""
    steady = blow.action == "standard_attack" and blow.band != "extreme"
    return steady and blow.attacker.has("aiming")


@hooks.TO_HIT.on("aiming")
def _bonus(ctx: Context, blow: Blow) -> Modifier | None:
    return Modifier("aim", 10) if aimed(blow) else None
