"""Shooting into melee, and out of it (SHT-1)."""

from affray.core import hooks
from affray.core.actions.candidates import foes
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.values import Modifier


@hooks.MAY_STRIKE.always
def _check_room_to_shoot(ctx: Context, blow: Blow) -> None:
    shooter = blow.attacker
    for enemy in foes(ctx.state, shooter) if blow.ranged else ():
        if conditions.active(enemy) and ctx.space.in_reach(shooter, enemy):
            problem = f"{shooter.name} cannot shoot with {enemy.name} in reach."
            ctx.forbid("SHT-1", "in_melee", problem, "Disengage, or fight hand to hand.")


@hooks.TO_HIT.always
def _into_melee(ctx: Context, blow: Blow) -> Modifier | None:
    in_melee = blow.ranged and any(
        enemy.who != blow.attacker.who
        and not enemy.hidden
        and ctx.space.in_reach(blow.target, enemy)
        for enemy in foes(ctx.state, blow.target)
    )
    return Modifier("shooting into melee", -20) if in_melee else None
