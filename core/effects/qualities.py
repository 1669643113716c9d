"""Weapon qualities that change a number, and the sword-breaker (WPN-1, WPN-3)."""

from msgspec.structs import replace

from affray.core import hooks
from affray.core.blow import Blow, Defence, Hit, quality, traits_of
from affray.core.content.weapons import WEAPONS
from affray.core.context import Context
from affray.core.rules import hands
from affray.core.state import Combatant
from affray.events.values import Modifier

_TIRING = hooks.applied(quality("tiring"))
_BLADE = hooks.applied(quality("blade"))


@hooks.PIERCE.on(quality("armour_piercing"))
def _armour_piercing(blow: Blow) -> int:
    return 1


@hooks.TO_DEFEND.on(quality("defensive"))
def _defensive(defender: Combatant, defence: Defence) -> Modifier | None:
    return Modifier("Defensive", 10) if defence.weapon else None


@hooks.AGAINST_DEFENCE.on(quality("fast"))
def _fast(blow: Blow, defence: Defence) -> Modifier:
    return Modifier("Fast weapon", -10)


@hooks.AGAINST_DEFENCE.on(quality("slow"))
def _slow(blow: Blow, defence: Defence) -> Modifier:
    return Modifier("Slow weapon", 10)


@hooks.CRITICAL_VALUE.on(quality("precise"))
def _precise(blow: Blow) -> int:
    return 1


@hooks.SPARE_DICE.on(quality("impact"))
def _impact(ctx: Context, blow: Blow) -> int:
    """Ruling: a Tiring weapon has Impact only in the round of its wielder's first melee attack."""
    fresh = blow.attacker.first_melee_round in (None, ctx.state.round)
    return 1 if fresh or _TIRING not in blow.traits else 0


@hooks.TO_BE_HIT.on(quality("shield"))
def _shield(blow: Blow) -> Modifier | None:
    return Modifier("shield", -10) if blow.ranged and not blow.target_unaware else None


@hooks.WIELD.on(quality("halberd"))
def _halberd(ctx: Context, blow: Blow) -> None:
    borrowed = WEAPONS[blow.used_as or "spear"].qualities
    blow.weapon = replace(blow.weapon, qualities=blow.weapon.qualities + borrowed)


@hooks.AFTER_DAMAGE.on(quality("sword_breaker"))
def _break_a_blade(ctx: Context, hit: Hit) -> None:
    foe = hit.blow.target
    blade = next((item for item in foe.held if _BLADE in traits_of(item.weapon)), None)
    if blade and ctx.opposed("strength", hit.blow.attacker, foe, "s") == "won":
        stump = replace(WEAPONS["improvised"], two_handed=blade.weapon.two_handed)
        hands.change(ctx, foe, blade, "broken", becomes=stump)
