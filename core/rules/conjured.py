"""Weapons that a spell puts in the hand, and takes away again (MAG-12)."""

from msgspec.structs import replace

from affray.core.content.library import definition
from affray.core.context import Context
from affray.core.rules import hands
from affray.core.state import Combatant, Item
from affray.events.content.records import WeaponEntry
from affray.events.profile import Weapon
from affray.events.values import Condition, Place


def _weapon(ctx: Context, id: str) -> Weapon:
    entry = definition(ctx.state, WeaponEntry, id)
    weapon = entry.weapon(id) if entry else Weapon(id, 0)
    return replace(weapon, qualities=tuple(dict.fromkeys([*weapon.qualities, "conjured"])))


def _displaced(who: Combatant, weapon: Weapon) -> list[Item]:
    return [item for item in who.held if item.place == "main" or weapon.two_handed]


def in_the_way(ctx: Context, who: Combatant, id: str) -> tuple[tuple[Place, str], ...]:
    return tuple((item.place, item.weapon.name) for item in _displaced(who, _weapon(ctx, id)))


def appear(ctx: Context, who: Combatant, id: str) -> None:
    weapon = _weapon(ctx, id)
    for item in _displaced(who, weapon):
        hands.change(ctx, who, replace(item, place="stowed"), "stowed")
    gone = (item.slot for item in who.items if item.weapon == weapon and item.place == "destroyed")
    item = Item(next(gone, len(who.items)), weapon, "main", weapon.shots)
    hands.change(ctx, who, item, "conjured", becomes=weapon)


def vanish(ctx: Context, who: Combatant, spell: Condition) -> None:
    """What it displaced comes back, to any hand that is still free."""
    for item in who.items:
        its_own = is_conjured(item.weapon) and item.weapon.name == spell.detail
        if its_own and item.place != "destroyed":
            hands.change(ctx, who, replace(item, place="destroyed"), "vanished")
    for place, name in spell.stowed if who.alive else ():
        stowed = (item for item in who.items if item.place == "stowed" and item.weapon.name == name)
        if (back := next(stowed, None)) and not any(
            other.place == place or other.weapon.two_handed or back.weapon.two_handed
            for other in who.held
        ):
            hands.change(ctx, who, replace(back, place=place), "drawn")


def is_conjured(weapon: Weapon) -> bool:
    return "conjured" in weapon.qualities
