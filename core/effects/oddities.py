"""Abilities too odd for data: a fugitive's speed, the sword-breaker, and a terrifying blow."""

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions, fear, hands
from affray.core.state import Combatant
from affray.events.commands.actions import Run
from affray.events.profile import Weapon
from affray.events.values import Condition


def _fleeing(ctx: Context, who: Combatant) -> bool:
    command = ctx.command
    if not isinstance(command, Run) or command.actor != who.who:
        return False
    return command.fleeing or who.has("terrified")


def burst_of_speed(ctx: Context, who: Combatant) -> int:
    """TAL-1/Flee! adds a point of Movement."""
    return effects.can(ctx.state, who, "flees_fast") and (who.has("fleet") or _fleeing(ctx, who))


def after_a_move(ctx: Context, who: Combatant) -> None:
    if burst_of_speed(ctx, who) and not who.has("fleet"):
        rounds = ctx.roll("duration", who, 10)
        conditions.gain(ctx, who, Condition(name="fleet", source="TAL-1/Flee!", rounds=rounds))


def after_a_hit(ctx: Context, blow: Blow) -> None:
    state, attacker, qualities = ctx.state, blow.attacker, blow.weapon.qualities
    if effects.can(state, attacker, "breaks_blades", blow, qualities):
        _break_a_blade(ctx, attacker, blow.target)
    if effects.can(state, attacker, "terrifying_blows", blow, qualities):
        fear.strike_terror(ctx, blow.target, attacker)


def _break_a_blade(ctx: Context, attacker: Combatant, foe: Combatant) -> None:
    blade = next((item for item in foe.held if "blade" in item.weapon.qualities), None)
    if blade and ctx.opposed("strength", attacker, foe, "s") == "won":
        stump = Weapon("improvised", -4, plus_sb=True, two_handed=blade.weapon.two_handed)
        hands.change(ctx, foe, blade, "broken", becomes=stump)
