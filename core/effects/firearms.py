"""Weapons that misfire or scatter (WPN-3 Unreliable, Experimental, Shrapnel)."""

from collections.abc import Callable

from msgspec.structs import replace

from affray.core import effects
from affray.core.blow import Blow, Hit
from affray.core.context import Context
from affray.core.d100 import RollResult, TargetNumber
from affray.core.rules import conditions, flight, hands
from affray.core.rules.damage import deal_damage, protection
from affray.core.rules.wounds import Harm, take_damage
from affray.events.values import Modifier

_JAMS_FROM = 96


def misfires(ctx: Context, blow: Blow, result: RollResult) -> bool:
    state, user, qualities = ctx.state, blow.attacker, blow.weapon.qualities
    if effects.can(state, user, "experimental", blow, qualities):
        return _misfire(ctx, blow, result, bursts_from=99, damage=8)
    if effects.can(state, user, "unreliable", blow, qualities):
        return _misfire(ctx, blow, result, bursts_from=100, damage=blow.weapon.damage or 0)
    return False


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


def scatter(ctx: Context, blow: Blow, to_hit: Callable[[Context, Blow], TargetNumber]) -> None:
    """Everyone in the line, friend or foe, tests Agility or is hit. The helpless get no test."""
    assert blow.weapon.range is not None, "only a shot scatters"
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
