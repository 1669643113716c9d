"""Free attacks on whoever leaves melee (ENG-1)."""

from affray.core.context import Context
from affray.core.rules import conditions, hands
from affray.core.rules.attack import apply_weapon_effects, blow_with, strike
from affray.core.sides import are_enemies
from affray.core.state import Combatant


def free_attacks(ctx: Context, mover: Combatant, there: Combatant | None) -> bool:
    """One plain blow from each enemy whose reach he leaves, in order of initiative.

    Returns whether anyone struck. `there` is the mover as he will stand, or None if he is
    leaving the fight.
    """
    if mover.hidden or ctx.waives("ENG-1"):
        return False
    space, everyone = ctx.space, ctx.state.combatants
    left_behind = [
        enemy
        for enemy in map(everyone.__getitem__, ctx.state.order)
        if are_enemies(mover, enemy)
        and space.in_reach(mover, enemy)
        and not (there and space.in_reach(there, enemy))
    ]
    struck = False
    for enemy in left_behind:
        if mover.alive and conditions.threatens(ctx.state, enemy) and not enemy.has("surprised"):
            blow = blow_with(enemy, mover, hands.melee_weapon(enemy), "free_attack")
            apply_weapon_effects(ctx, blow)
            strike(ctx, blow)
            struck = True
    return struck
