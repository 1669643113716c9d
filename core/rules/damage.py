"""The damage of a hit, with Ulric's Fury (ATK-3, FUR-1 to FUR-3, UNA-1, UNA-2)."""

from collections.abc import Container

from affray.core import effects
from affray.core.blow import Blow, Hit
from affray.core.context import Context
from affray.core.d100 import TargetNumber, total
from affray.core.effects import oddities, triggers
from affray.core.effects.facts import About
from affray.core.effects.query import terms
from affray.core.rules import flight, hands
from affray.core.rules.wounds import Harm, take_damage
from affray.core.state import Combatant, State
from affray.core.tables.locations import location_of
from affray.events.content.vocabulary import Selector
from affray.events.values import Location, Modifier


def armour_points(
    ctx: Context, who: Combatant, location: Location | None, about: About = ()
) -> int:
    """OPT-1: with no hit locations, the body's armour serves for all."""
    worn = who.armour["body" if location is None or ctx.options.hit_me_anywhere else location]
    return max(0, effects.modified(ctx.state, who, "armour", about, base=worn))


def protection(
    ctx: Context,
    who: Combatant,
    location: Location | None,
    about: About = (),
    ignore: Container[str] = (),
) -> tuple[Modifier, ...]:
    """Toughness Bonus, any armour, and whatever else soaks up this blow or these tags."""
    points = _armour_that_counts(ctx, who, location, about, ignore)
    armour = [Modifier("armour", points)] if points else []
    if "toughness" in ignore:
        return tuple(armour)
    toughness = Modifier("TB", effects.bonus_of(ctx.state, who, "t", about))
    return (toughness, *armour, *effects.modifiers(ctx.state, who, "soak", about))


def _armour_that_counts(
    ctx: Context, who: Combatant, location: Location | None, about: About, ignore: Container[str]
) -> int:
    if "armour" in ignore:
        return 0
    if "mundane_armour" not in ignore:
        return armour_points(ctx, who, location, about)
    entries = effects.in_play(ctx.state, who, "armour", about)
    magical = [e for e in entries if e.origin.condition and "magic" in e.origin.condition.tags]
    return max(0, total(tuple(terms(magical, who.sheet, 0))))


def hit_from_nobody(
    ctx: Context,
    who: Combatant,
    cause: str,
    *,
    damage: int,
    roll: bool = True,
    location: Location | None = None,
    ignore: Container[str] = (),
    tags: tuple[str, ...] = (),
) -> None:
    """He rolls its location unless that is given, and then a d10 to add if `roll`. No Fury."""
    if location is None and not ctx.options.hit_me_anywhere:
        location = ctx.look_up("location", who, location_of)
    dice = (ctx.roll("damage", who, 10),) if roll else ()
    soak = protection(ctx, who, location, tags, ignore)
    take_damage(
        ctx, who, Harm(cause, dice, (Modifier("Damage", damage),), soak, location, tags=tags)
    )
    flight.land_if_downed(ctx, who, flight_lost=False)


def deal_damage(ctx: Context, hit: Hit) -> None:
    blow, state, lost = hit.blow, ctx.state, 0
    attacker, target = blow.attacker, blow.target
    if blow.weapon.damage is not None:
        ctx.before_damage(hit)
        location = hit.location or (hit.roll.location if hit.roll else None)
        if location is None and not ctx.options.hit_me_anywhere:
            location = ctx.look_up("location", attacker, location_of)
        dice = _roll_with_fury(ctx, hit)
        fury = len(dice) > 1
        dice += [ctx.roll("damage", attacker, 10) for _ in range(dice_taken(ctx, blow))]
        lost = take_damage(ctx, target, harm_of(ctx, hit, location, tuple(dice), fury=fury))
        flight.land_if_downed(ctx, target, flight_lost=False)
    if not blow.spell and effects.index_of(state, attacker, blow.weapon.qualities).by_key:
        _after_a_hit(ctx, blow, lost)


def harm_of(
    ctx: Context, hit: Hit, location: Location | None, dice: tuple[int, ...], *, fury: bool = False
) -> Harm:
    blow = hit.blow
    return Harm(
        cause=blow.weapon.name,
        dice=dice,
        bonuses=_bonuses(ctx, blow),
        soak=_soak(ctx, hit, location),
        location=location,
        by=blow.attacker,
        fury=fury,
        critical_bonus=_of_the_blow(ctx.state, blow, "critical"),
        tags=blow.tags,
    )


def tries(ctx: Context, blow: Blow) -> int:
    """How many dice he rolls for damage, to keep the best."""
    return 1 + max(0, _of_the_blow(ctx.state, blow, "spare_dice"))


def dice_taken(ctx: Context, blow: Blow) -> int:
    """How many more are added, as against the helpless."""
    return effects.modified(ctx.state, blow.target, "dice_taken", blow)


def fury_test(ctx: Context, hit: Hit) -> TargetNumber | None:
    """What confirms a Fury, if there can be one."""
    entitled = hit.blow.attacker.player or not ctx.options.fury_players_only
    return hit.confirm_fury if entitled else None


def _after_a_hit(ctx: Context, blow: Blow, lost: int) -> None:
    attacker, target = blow.attacker, blow.target
    if effects.immunity(ctx.state, target, ("harm", *blow.tags)):
        return
    triggers.fire(ctx, "hit", attacker, blow, target)
    if lost:
        triggers.fire(ctx, "wound", attacker, blow, target)
    if target.alive:
        oddities.after_a_hit(ctx, blow)


def _of_the_blow(state: State, blow: Blow, what: Selector) -> int:
    return effects.modified(state, blow.attacker, what, blow, blow.weapon.qualities)


def _roll_with_fury(ctx: Context, hit: Hit) -> list[int]:
    """A 10 that is confirmed by a second test earns another die, and so does each further 10."""
    attacker = hit.blow.attacker
    dice = [ctx.roll_best("damage", attacker, 10, of=tries(ctx, hit.blow))]
    confirm = fury_test(ctx, hit) if dice == [10] else None
    if confirm and ctx.test("fury", attacker, confirm).passed:
        while dice[-1] == 10:
            dice.append(ctx.roll("damage", attacker, 10))
    return dice


def _bonuses(ctx: Context, blow: Blow) -> tuple[Modifier, ...]:
    state, weapon, attacker = ctx.state, blow.weapon, blow.attacker
    bonuses = (
        *([Modifier("SB", effects.bonus_of(state, attacker, "s", blow))] if weapon.plus_sb else []),
        *([Modifier(hands.label(weapon), weapon.damage)] if weapon.damage else []),
        *effects.modifiers(state, attacker, "damage", blow, weapon.qualities),
        *ctx.ruled(attacker, "damage", test=False),
    )
    return (
        *bonuses,
        *effects.modifiers(state, blow.target, "damage_taken", blow, base=total(bonuses)),
    )


def _soak(ctx: Context, hit: Hit, location: Location | None) -> tuple[Modifier, ...]:
    blow, target = hit.blow, hit.blow.target
    soak = protection(ctx, target, location, blow, hit.ignore)
    if points := sum([term.value for term in soak if term.name == "armour"]):
        if blow.unarmed:
            soak += (Modifier("armour again, unarmed", points),)
        if pierced := min(points, _of_the_blow(ctx.state, blow, "pierce")):
            soak += (Modifier("armour pierced", -pierced),)
    return soak
