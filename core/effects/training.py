"""Weapons that take training: specialist groups, and the off hand (TAL-1, ENG-2)."""

from affray.core import hooks
from affray.core.blow import Blow, quality
from affray.core.content.weapons import WEAPONS
from affray.core.context import Context
from affray.core.state import Combatant
from affray.events.profile import Weapon
from affray.events.values import Modifier

_EITHER_HAND = {hooks.applied("ambidextrous"), hooks.applied(quality("balanced"))}


def _talent_for(weapon: Weapon) -> str:
    return f"specialist_weapon_group_{weapon.group}"


hooks.APPLIED.update(_talent_for(weapon) for weapon in WEAPONS.values() if weapon.group)


@hooks.SKILL_WITH.always
def _untrained(who: Combatant, weapon: Weapon, skill: int) -> Modifier | None:
    """Half the skill, rounded up, to attack or to parry."""
    if weapon.group in (None, "ordinary") or _talent_for(weapon) in who.traits:
        return None
    return Modifier("untrained", -(skill // 2))


@hooks.TO_HIT.always
def _off_hand(ctx: Context, blow: Blow) -> Modifier | None:
    awkward = blow.item and blow.item.place == "off" and _EITHER_HAND.isdisjoint(blow.traits)
    return Modifier("off hand", -20) if awkward else None
