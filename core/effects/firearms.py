"""Weapons that misfire or scatter (WPN-3 Unreliable, Experimental, Shrapnel)."""

from msgspec.structs import replace

from affray.core import hooks
from affray.core.blow import Blow, Hit, quality
from affray.core.context import Context
from affray.core.d100 import RollResult
from affray.core.rules import conditions, flight, hands
from affray.core.rules.attack import to_hit
from affray.core.rules.damage import deal_damage, protection
from affray.core.rules.wounds import Harm, take_damage
from affray.events.values import Modifier

_JAMS_FROM = 96


@hooks.MISHAP.on(quality("unreliable"))
def _unreliable(ctx: Context, blow: Blow, result: RollResult) -> bool:
    return _misfire(ctx, blow, result, bursts_from=100, damage=blow.weapon.damage or 0)


@hooks.MISHAP.on(quality("experimental"))
def _experimental(ctx: Context, blow: Blow, result: RollResult) -> bool:
    return _misfire(ctx, blow, result, bursts_from=99, damage=8)


def _misfire(
    ctx: Context, blow: Blow, result: RollResult, *, bursts_from: int, damage: int
) -> bool:
    """Ruling: a burst strikes where the roll to hit says, and has no Fury."""
    if not result.reaches(_JAMS_FROM) or blow.item is None:
        return False
    user = blow.attacker
    item = user.items[blow.item.slot]
    if not result.reaches(bursts_from):
        hands.change(ctx, user, replace(item, jammed=True), "jammed")
    elif item.place != "destroyed":
        hands.change(ctx, user, replace(item, place="destroyed"), "destroyed")
        dice, blast = (ctx.roll("damage", user, 10),), (Modifier("misfire", damage),)
        soak = protection(ctx, user, result.location)
        take_damage(
            ctx,
            user,
            Harm(cause="misfire", dice=dice, bonuses=blast, soak=soak, location=result.location),
        )
        flight.land_if_downed(ctx, user, flight_lost=False)
    return True


@hooks.SURE_HIT.on(quality("shrapnel"))
def _no_roll_to_hit(blow: Blow) -> bool:
    return blow.ranged


@hooks.AREA_ATTACK.on(quality("shrapnel"))
def _shrapnel(ctx: Context, blow: Blow) -> bool:
    """Everyone in the line, friend or foe, tests Agility or is hit. The helpless get no test."""
    if blow.weapon.range is None:
        return False
    shooter, target = blow.attacker, blow.target
    level = [
        one
        for one in ctx.state.combatants.values()
        if one.alive
        and one is not shooter
        and (one.altitude == target.altitude or not (one.aloft or target.aloft))
    ]
    for victim in ctx.space.in_line(shooter, target, blow.weapon.range[0], level):
        conditions.reveal(ctx, victim)
        if victim.has("helpless") or not ctx.test("agility", victim, "ag").passed:
            piece = replace(blow, target=victim)
            deal_damage(ctx, Hit(piece, confirm_fury=to_hit(ctx, piece)))
    return True
