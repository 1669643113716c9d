"""Free attacks on those who leave melee, and the ways of leaving (ENG-1, ACT-2)."""

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import always, anywhere
from affray.core.actions.move import plan_move, walking_yards
from affray.core.context import Context
from affray.core.rulebook import rule
from affray.core.rules import conditions, hands
from affray.core.rules.attack import blow_with, strike
from affray.core.rules.lifecycle import leave
from affray.core.rules.travel import check_upright, stopped
from affray.core.space.base import Allowance
from affray.core.state import Combatant
from affray.events.commands.tactics import Disengage, Flee


@hooks.LEAVING.always
def _free_attacks(ctx: Context, mover: Combatant, there: Combatant | None) -> None:
    """One plain blow from each enemy whose reach he leaves, in order of initiative."""
    if mover.hidden:
        return
    space, everyone = ctx.space, ctx.state.combatants
    left_behind = [
        enemy
        for enemy in map(everyone.__getitem__, ctx.state.order)
        if enemy.side != mover.side
        and space.in_reach(mover, enemy)
        and not (there and space.in_reach(there, enemy))
    ]
    for enemy in left_behind:
        if mover.alive and conditions.active(enemy) and not enemy.has("surprised"):
            blow = blow_with(enemy, mover, hands.melee_weapon(enemy), "free_attack")
            hooks.WIELD(blow.traits, ctx, blow)
            strike(ctx, blow)


@rule(Disengage, offers=anywhere)
def disengage(ctx: Context, command: Disengage) -> None:
    act = attempt(ctx, command, FULL, "movement")
    yards = walking_yards(ctx, act.actor, command, None)
    journey = plan_move(ctx, act.actor, command, None, Allowance(yards, "ACT-2"))
    act.declare(reach=yards)
    journey.make(ctx)


@rule(Flee, offers=always)
def flee(ctx: Context, command: Flee) -> None:
    """Ruling: whoever gets past the free attacks is out of the fight. For a chase, run."""
    act = attempt(ctx, command, FULL, "movement")
    check_upright(ctx, act.actor)
    act.declare()
    before = len(ctx.events)
    hooks.LEAVING(act.actor.traits, ctx, act.actor, None)
    if len(ctx.events) == before or not stopped(act.actor):
        leave(ctx, act.actor, "fled")
