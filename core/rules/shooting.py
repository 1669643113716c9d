"""A shot needs a loaded weapon, and no enemy in reach unless it is a pistol (ACT-4, SHT-1)."""

from msgspec.structs import replace

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions, hands
from affray.core.sides import foes
from affray.core.state import Combatant, Item, State
from affray.events.profile import Weapon


def check_can_shoot(ctx: Context, blow: Blow) -> None:
    shooter, space = blow.attacker, ctx.space
    if blow.item:
        check_not_jammed(ctx, shooter, blow.item)
        if not blow.item.shots:
            problem = f"{shooter.name}'s {hands.label(blow.weapon)} is not loaded."
            ctx.forbid("ACT-4", "not_loaded", problem, "Reload it first.")
    for enemy in () if hands.is_pistol(blow.weapon) else foes(ctx.state, shooter):
        if space.in_reach(shooter, enemy) and conditions.threatens(ctx.state, enemy):
            problem = f"{shooter.name} cannot shoot with {enemy.name} in reach."
            ctx.forbid("SHT-1", "in_melee", problem, "Disengage, or fight hand to hand.")


def reload_time(state: State, who: Combatant, weapon: Weapon) -> int:
    """Half actions between one shot and the next."""
    facts = (f"group:{weapon.group}", f"weapon:{weapon.name}")
    return max(
        0, effects.modified(state, who, "reload", facts, weapon.qualities, base=weapon.reload)
    )


def check_not_jammed(ctx: Context, who: Combatant, item: Item) -> None:
    if item.jammed:
        problem = f"{who.name}'s {hands.label(item.weapon)} is jammed."
        way_out = "Use another weapon, unless the GM allows a reload to clear it."
        ctx.forbid("WPN-3/Unreliable", "jammed", problem, way_out)


def use_a_shot(ctx: Context, blow: Blow) -> None:
    item, weapon = blow.item, blow.weapon
    if item and (weapon.shots > 1 or reload_time(ctx.state, blow.attacker, weapon)):
        fired = replace(item, shots=max(0, item.shots - 1), progress=0)
        hands.change(ctx, blow.attacker, fired, "fired")
