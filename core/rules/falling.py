"""Falls (FAL-1 to FAL-3, ENG-5)."""

from math import ceil

from affray.core import effects
from affray.core.context import Context
from affray.core.machines import altitude
from affray.core.pairs import carrier_of, rider_of
from affray.core.rules import conditions, hands, holds
from affray.core.rules.wounds import Harm, take_damage
from affray.core.state import Combatant
from affray.core.tables.falls import fall_damage
from affray.events.outcomes import ConditionEnded, Fell
from affray.events.values import Modifier

YARDS_A_TEST = 3


def land_from(ctx: Context, who: Combatant, height: float) -> None:
    """Jumping down (ACT-14): at the first failed test he falls the height that is left."""
    for passed in range(ceil(height / YARDS_A_TEST)):
        if not ctx.test("agility", who, "ag").passed:
            fall(ctx, carrier_of(ctx.state, who), height - passed * YARDS_A_TEST)
            return


def fall(ctx: Context, who: Combatant, yards: float) -> None:
    """A mount's fall is resolved first, and then its rider falls as far (MNT-4)."""
    ctx.emit(Fell(who.who, yards))
    rider = rider_of(ctx.state, who)
    if rider and (mounted := rider.condition("mounted")):
        ctx.emit(ConditionEnded(rider.who, mounted))  # Not `unseat`, or he would fall twice.
    _hit_the_ground(ctx, who, yards)
    if rider and rider.altitude != "ground":
        ctx.emit(altitude.transition(rider, "come_down"))
    if rider and rider.alive:
        fall(ctx, rider, yards)


def _hit_the_ground(ctx: Context, who: Combatant, yards: float) -> None:
    """Armour is no help, and a 10 earns one more die unless he passes an Agility test."""
    holds.disrupt(ctx, who)
    conditions.end(ctx, who, "climbing")
    dice = [ctx.roll("fall", who, 10)]
    if dice == [10] and not ctx.test("agility", who, "ag").passed:
        dice.append(ctx.roll("fall", who, 10))
    height = Modifier("height", fall_damage(yards))
    toughness = Modifier("TB", effects.bonus_of(ctx.state, who, "t"))
    harm = Harm("fall", tuple(dice), (height,), (toughness,), sudden_death=True)
    take_damage(ctx, who, harm)
    conditions.knock_down(ctx, who, "FAL-1")
    may_drop = ctx.options.fall_grip_test and who.alive and who.held
    if may_drop and not ctx.test("agility", who, "ag").passed:
        hands.drop_all(ctx, who)
