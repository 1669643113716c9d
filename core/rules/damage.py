"""The damage of a hit, with Ulric's Fury (ATK-3, FUR-1 to FUR-3, UNA-1, UNA-2)."""

from affray.core import hooks
from affray.core.blow import Blow, Hit, quality
from affray.core.content.armour import scales_of
from affray.core.context import Context
from affray.core.rules import flight, hands
from affray.core.rules.wounds import Harm, take_damage
from affray.core.state import Combatant
from affray.core.tables.locations import location_of
from affray.events.values import Location, Modifier

hooks.applied(quality("unarmed"))
hooks.applied("scales")


def strength_bonus(who: Combatant) -> int:
    return who.sheet.sb + sum(hooks.STRENGTH_BONUS(who.traits, who))


def armour_points(ctx: Context, who: Combatant, location: Location | None) -> int:
    """OPT-1: with no hit locations, the body's armour serves for all."""
    worn = who.armour["body" if location is None or ctx.options.hit_me_anywhere else location]
    return worn + scales_of(who.sheet.talents)


def protection(ctx: Context, who: Combatant, location: Location | None) -> tuple[Modifier, ...]:
    """Toughness Bonus and any armour."""
    points = armour_points(ctx, who, location)
    return (Modifier("TB", who.sheet.tb), *([Modifier("armour", points)] if points else []))


def deal_damage(ctx: Context, hit: Hit) -> None:
    blow = hit.blow
    attacker, target, traits = blow.attacker, blow.target, blow.traits
    if blow.weapon.damage is not None:
        location = hit.location
        if location is None and not ctx.options.hit_me_anywhere:
            location = ctx.look_up("location", attacker, location_of)
        dice = _roll_with_fury(ctx, hit)
        fury = len(dice) > 1
        for _ in range(sum(hooks.EXTRA_DICE(target.traits, blow))):
            dice.append(ctx.roll("damage", attacker, 10))
        harm = Harm(
            cause=blow.weapon.name,
            dice=tuple(dice),
            bonuses=_bonuses(ctx, blow),
            soak=_soak(ctx, blow, location),
            location=location,
            by=attacker,
            fury=fury,
            critical_bonus=sum(hooks.CRITICAL_VALUE(traits, blow)),
        )
        take_damage(ctx, target, harm)
        flight.land_if_downed(ctx, target, flight_lost=False)
    if target.alive:
        hooks.AFTER_DAMAGE(traits, ctx, hit)


def _roll_with_fury(ctx: Context, hit: Hit) -> list[int]:
    """A 10 that is confirmed by a second test earns another die, and so does each further 10."""
    blow, attacker = hit.blow, hit.blow.attacker
    tries = 1 + sum(hooks.SPARE_DICE(blow.traits, ctx, blow))
    dice = [ctx.roll_best("damage", attacker, 10, of=tries)]
    entitled = attacker.player or not ctx.options.fury_players_only
    confirm = hit.confirm_fury
    if dice == [10] and entitled and confirm and ctx.test("fury", attacker, confirm).passed:
        while dice[-1] == 10:
            dice.append(ctx.roll("damage", attacker, 10))
    return dice


def _bonuses(ctx: Context, blow: Blow) -> tuple[Modifier, ...]:
    weapon = blow.weapon
    return (
        *([Modifier("SB", strength_bonus(blow.attacker))] if weapon.plus_sb else []),
        *([Modifier(hands.label(weapon), weapon.damage)] if weapon.damage else []),
        *hooks.DAMAGE(blow.traits, blow),
        *ctx.ruled(blow.attacker, "damage", test=False),
    )


def _soak(ctx: Context, blow: Blow, location: Location | None) -> tuple[Modifier, ...]:
    target = blow.target
    soak = [*protection(ctx, target, location), *hooks.SOAK(target.traits, blow)]
    if points := armour_points(ctx, target, location):
        if blow.unarmed:
            soak.append(Modifier("armour again, unarmed", points))
        if pierced := min(points, sum(hooks.PIERCE(blow.traits, blow))):
            soak.append(Modifier("armour pierced", -pierced))
    return tuple(soak)
