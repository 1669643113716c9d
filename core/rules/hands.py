"""What a combatant holds, can use and drops (PRO-2, CRT-5, CRT-8)."""

from msgspec.structs import replace

from affray.core import effects
from affray.core.blow import UNARMED, Blow
from affray.core.context import Context
from affray.core.state import Combatant, Item
from affray.events.commands.parsing import keyword
from affray.events.outcomes import WeaponCause, WeaponChanged
from affray.events.profile import Weapon
from affray.events.refusal import Refusal, suggest
from affray.events.values import Location

_ARMS: dict[str, Location] = {"main": "right_arm", "off": "left_arm"}
USELESS = ("useless_arm", "useless_hand")
"""The conditions that put one arm out of use."""


def _needs(item: Item, arm: Location | None) -> bool:
    return arm in _ARMS.values() and (item.weapon.two_handed or _ARMS.get(item.place) == arm)


def usable(who: Combatant, item: Item) -> bool:
    for condition in who.conditions:
        if condition.part and condition.name in USELESS and _needs(item, condition.part):
            return False
    return True


def melee_weapon(who: Combatant) -> Item | None:
    """The first in hand that he can use."""
    return next((i for i in who.held if i.weapon.range is None and usable(who, i)), None)


def label(weapon: Weapon) -> str:
    return weapon.name.replace("_", " ")


def owned(who: Combatant, name: str) -> list[Item]:
    """His weapons of this name, those in hand first."""
    wanted = keyword(name)
    found = [i for i in who.items if keyword(i.weapon.name) == wanted and i.place != "destroyed"]
    if len(found) > 1:
        found.sort(key=lambda item: (item.place != "main", item.place != "off"))
    if found:
        return found
    known = [item.weapon.name for item in who.items if item.place != "destroyed"]
    way_out = suggest(wanted, [*known, UNARMED.name])
    raise Refusal("no_such_weapon", f'{who.name} has no "{name}".', way_out, rule="PRO-2")


def wield(ctx: Context, who: Combatant, name: str | None) -> Item | None:
    """The weapon to attack with, by default the main hand's; None is unarmed."""
    if name is None:
        items = [item for item in who.items if item.place == "main"]
    else:
        items = [] if keyword(name) == UNARMED.name else owned(who, name)
    if not items:
        return None
    ready = (i for i in items if i.place in _ARMS and i.shots and not i.jammed and usable(who, i))
    item = next(ready, items[0]) if len(items) > 1 else items[0]
    check_in_hand(ctx, who, item)
    return item


def check_in_hand(ctx: Context, who: Combatant, item: Item) -> None:
    if item.place not in _ARMS:
        problem = f"{who.name}'s {label(item.weapon)} is {item.place}."
        ctx.forbid("PRO-2", "weapon_not_in_hand", problem, "Ready it first, or use another.")
    if not usable(who, item):
        problem = f"{who.name} is too badly hurt to use the {label(item.weapon)}."
        ctx.forbid("CRT-8", "arm_useless", problem, "Use the other hand, or strike unarmed.")


def change(
    ctx: Context, who: Combatant, item: Item, cause: WeaponCause, becomes: Weapon | None = None
) -> None:
    """Record a weapon's new place, shots and jam, as given in `item`."""
    ctx.emit(
        WeaponChanged(
            who=who.who,
            slot=item.slot,
            weapon=item.weapon.name,
            cause=cause,
            place=item.place,
            shots=item.shots,
            progress=item.progress,
            jammed=item.jammed,
            becomes=becomes,
        )
    )


def drop(ctx: Context, who: Combatant, item: Item) -> None:
    change(ctx, who, replace(item, place="dropped"), "dropped")


def is_pistol(weapon: Weapon) -> bool:
    return "pistol" in keyword(weapon.name).split("_")


def is_shield(weapon: Weapon) -> bool:
    return "shield" in weapon.qualities or keyword(weapon.name) == "shield"


def can_drop(ctx: Context, who: Combatant, weapon: Weapon) -> bool:
    """A shield is strapped on, and claws are part of him."""
    return not (is_shield(weapon) or effects.can(ctx.state, who, "attached", (), weapon.qualities))


def raises_a_shield(who: Combatant) -> bool:
    return any(i.place in _ARMS and is_shield(i.weapon) and usable(who, i) for i in who.items)


def drop_from(ctx: Context, who: Combatant, arm: Location) -> None:
    """Drop what this arm holds, if he can let go of it."""
    for item in who.held:
        if _needs(item, arm) and can_drop(ctx, who, item.weapon):
            drop(ctx, who, item)


def drop_all(ctx: Context, who: Combatant) -> None:
    for arm in _ARMS.values():
        drop_from(ctx, who, arm)


def check_melee(blow: Blow, rule: str) -> None:
    if blow.ranged:
        problem = f"This is a melee attack, and the {label(blow.weapon)} is a missile weapon."
        raise Refusal("not_a_melee_weapon", problem, "Name a melee weapon, or unarmed.", rule=rule)
