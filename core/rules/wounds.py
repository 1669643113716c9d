"""Losing Wounds, critical hits and death (CRT-1 to CRT-5, OPT-1, OPT-2)."""

from typing import NamedTuple

from affray.core import effects
from affray.core.context import Context
from affray.core.d100 import total
from affray.core.effects import triggers
from affray.core.rules import conditions, fear, hands, holds
from affray.core.state import Combatant
from affray.core.tables.criticals import COLUMNS, MAX_VALUE, Effect, column_of, effect_of
from affray.core.tables.locations import location_of
from affray.events.outcomes import ArmourDented, CriticalHit, Damaged, Died, InsanityGained
from affray.events.values import Condition, Location, Modifier

_OF_ONE_LIMB = (*hands.USELESS, "at_risk")
_BEYOND_TREATMENT = ("sudden_death", "at_risk")
_IN_PLACE_OF_A_DENT = 2


class Harm(NamedTuple):
    """Damage that has been rolled, and what stands against it."""

    cause: str
    dice: tuple[int, ...]
    bonuses: tuple[Modifier, ...] = ()
    soak: tuple[Modifier, ...] = ()
    location: Location | None = None
    by: Combatant | None = None
    fury: bool = False
    critical_bonus: int = 0
    sudden_death: bool = False
    tags: tuple[str, ...] = ()
    """What kind of harm it is, such as `magic`, `fire` or `poison`."""

    @property
    def by_whom(self) -> str | None:
        return self.by.who if self.by else None


def take_damage(ctx: Context, who: Combatant, harm: Harm) -> int:
    """Wounds stop at 0, and any excess is a critical hit. The caller brings a flier down.

    Returns the Wounds that he lost, before the stop at 0.
    """
    damage = sum(harm.dice) + total(harm.bonuses)
    lost = max(0, damage - total(harm.soak))
    if lost and (immunity := effects.immunity(ctx.state, who, ("harm", *harm.tags))):
        harm, lost = harm._replace(soak=(*harm.soak, Modifier(immunity.label, lost))), 0
    if lost and who.conditions and (martyr := martyr_for(ctx, who)):
        _suffer_for_another(ctx, martyr, harm, damage, lost)
        return 0
    _lose_wounds(ctx, who, harm, damage, lost)
    return lost


def martyr_for(ctx: Context, who: Combatant) -> Combatant | None:
    for entry in effects.in_play(ctx.state, who, "can:martyr_suffers"):
        link = entry.origin.condition
        martyr = ctx.state.combatants.get(link.by or "") if link else None
        if martyr and martyr.alive and martyr is not who:
            return martyr
    return None


def _suffer_for_another(ctx: Context, who: Combatant, harm: Harm, damage: int, lost: int) -> None:
    """Ruling: he loses just the Wounds that the other would have."""
    from affray.core.rules import flight  # A fall does damage in its turn.

    conditions.reveal(ctx, who)
    soak = (Modifier("stopped by the other", damage - lost),)
    _lose_wounds(ctx, who, harm._replace(soak=soak), damage, lost)
    flight.land_if_downed(ctx, who, flight_lost=False)


def _lose_wounds(ctx: Context, who: Combatant, harm: Harm, damage: int, lost: int) -> None:
    excess = lost - who.wounds
    location = None if ctx.options.hit_me_anywhere else harm.location
    ctx.emit(
        Damaged(
            who=who.who,
            total=damage,
            location=location,
            wounds_lost=lost,
            wounds=max(0, -excess),
            cause=harm.cause,
            by=harm.by_whom,
            dice=harm.dice,
            bonuses=harm.bonuses,
            soak=harm.soak,
            fury=harm.fury,
            fiery="fire" in harm.tags and harm.cause != "fire",
        )
    )
    # Ruling: a critical value that is brought to nothing is no critical hit.
    if excess > 0 and (value := critical_value(ctx, who, excess, harm)) > 0:
        _critical_hit(ctx, who, value, harm)
        if who.alive:
            triggers.fire(ctx, "critical", who, harm.tags)
    if lost and who.alive:
        triggers.fire(ctx, "wounded", who, harm.tags)


def critical_value(ctx: Context, who: Combatant, excess: int, harm: Harm) -> int:
    value = min(MAX_VALUE, excess + harm.critical_bonus)
    return min(MAX_VALUE, effects.modified(ctx.state, who, "critical_taken", harm.tags, base=value))


def die(ctx: Context, who: Combatant, cause: str, by: Combatant | None = None) -> None:
    ctx.emit(Died(who.who, cause, by.who if by else None))
    end_involvement(ctx, who)


def end_involvement(ctx: Context, who: Combatant) -> None:
    """Whoever dies or leaves stops grappling, riding, being ridden and causing fear."""
    holds.disrupt(ctx, who)
    conditions.unseat(ctx, who)
    fear.end_fear_of(ctx, who)
    conditions.end_those_tied_to(ctx, who)


def _critical_hit(ctx: Context, who: Combatant, value: int, harm: Harm) -> None:
    options, roller, by = ctx.options, harm.by or who, harm.by_whom
    unlocated = options.hit_me_anywhere and not options.locate_criticals
    if harm.sudden_death or options.sudden_death or unlocated or who.has("sudden_death"):
        number = ctx.look_up("critical", roller, effect_of, value)
        ctx.emit(CriticalHit(who.who, value, number, "CRT-3", by=by))
        _gain_insanity(ctx, who)
        if number >= options.sudden_death_line:
            die(ctx, who, harm.cause, harm.by)
        return
    location = harm.location or ctx.look_up("location", roller, location_of)
    number = applies = ctx.look_up("critical", roller, effect_of, value)
    column = column_of(location)
    if COLUMNS[column][number].dents and not _can_be_dented(ctx, who, location):
        applies = _IN_PLACE_OF_A_DENT
    effect, rule = COLUMNS[column][applies], f"{column}-{applies}"
    ctx.emit(
        CriticalHit(who=who.who, value=value, effect=number, rule=rule, location=location, by=by)
    )
    _gain_insanity(ctx, who)
    if effect.kills:
        die(ctx, who, harm.cause, harm.by)
    else:
        _injure(ctx, who, roller, effect, rule, location)


def _gain_insanity(ctx: Context, who: Combatant) -> None:
    """CRT-9: a critical hit gives an Insanity Point."""
    ctx.emit_unless_begun_without(InsanityGained(who.who, who.insanity + 1))


def _can_be_dented(ctx: Context, who: Combatant, location: Location) -> bool:
    return who.armour[location] > 0 and not (who.sheet.armour_basic or ctx.options.hit_me_anywhere)


def _injure(
    ctx: Context, who: Combatant, roller: Combatant, effect: Effect, rule: str, location: Location
) -> None:
    if effect.dents:
        ctx.emit(ArmourDented(who.who, location, who.armour[location] - 1))
    if effect.drops:
        hands.drop_from(ctx, who, location)
    injuries = [each for each in effect.injuries if not conditions.is_immune(ctx, who, each.name)]
    timed_by_a_die = any(injury.rounds_per_pip for injury in injuries)
    pips = ctx.roll("duration", roller, 10) if timed_by_a_die else 0
    for injury in injuries:
        rounds = pips * injury.rounds_per_pip if injury.rounds_per_pip else injury.rounds
        condition = Condition(
            name=injury.name,
            source=rule,
            part=location if injury.name in _OF_ONE_LIMB else None,
            rounds=rounds,
            until=None if rounds or injury.name in _BEYOND_TREATMENT else "treated",
            modifier=injury.modifier,
            applies_to=injury.applies_to,
            detail=injury.detail,
        )
        conditions.gain(ctx, who, condition)
    if effect.floors:
        conditions.knock_down(ctx, who, rule)
