"""Channelling and casting (MAG-1 to MAG-5)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from affray.core.actions.attempt import HALF, attempt, target_of
from affray.core.actions.candidates import Fields, foes, when
from affray.core.blow import Blow, Hit
from affray.core.context import Context
from affray.core.d100 import total
from affray.core.rules import conditions, flight, hands
from affray.core.rules.damage import deal_damage
from affray.core.rules.ranges import check_shot
from affray.core.state import Combatant, State
from affray.events.commands.parsing import keyword
from affray.events.commands.tactics import Cast, Channel
from affray.events.outcomes import Attacked, Curse, InsanityGained, SpellCast
from affray.events.profile import Weapon
from affray.events.refusal import Refusal, suggest
from affray.events.values import MAX_YARDS, Condition, Modifier


class Spell(NamedTuple):
    name: str
    casting_number: int
    halves: int
    damage: int | None = None
    range: float | None = None
    flying_movement: int | None = None


SPELLS = {
    spell.name: spell
    for spell in (
        Spell("magic_dart", 6, 1, damage=3, range=16),
        Spell("lightning_bolt", 10, 1, damage=5, range=36),
        Spell("wings_of_heaven", 18, 2, flying_movement=6),
    )
}

_ARMOUR_PENALTIES = {"light": -1, "medium": -3, "heavy": -5}
_CURSES: tuple[Curse | None, ...] = (None, "doubles", "triples", "quadruples")
_ROUNDS_A_MINUTE = 6
_SPELL_QUALITIES = ("spell", "magical")


def _check_magic(ctx: Context, caster: Combatant, dice: int = 1) -> None:
    if dice > caster.sheet.mag:
        problem = f"{caster.name} has Magic {caster.sheet.mag}."
        way_out = "Roll fewer dice." if caster.sheet.mag else "Give them a Magic characteristic."
        ctx.forbid("MAG-1", "too_little_magic", problem, way_out)


channel_offers = when(lambda actor: actor.sheet.mag)


def channel(ctx: Context, command: Channel) -> None:
    act = attempt(ctx, command, HALF)
    caster = act.actor
    _check_magic(ctx, caster)
    number = ctx.skill_number("channelling", caster, "wp", "channelling")
    act.declare(test=lambda: number)
    if ctx.test("channelling", caster, number).passed:
        conditions.gain(ctx, caster, _held_power("channelling", "MAG-2", caster.sheet.mag))


def _held_power(
    name: str, source: str, bonus: int, spell: str | None = None, done: int = 0
) -> Condition:
    """Power that is held for his next action, and lost if a whole turn passes first (MAG-14)."""
    return Condition(
        name=name,
        source=source,
        until="next_action",
        rounds=1,
        modifier=bonus,
        applies_to=("casting",),
        detail=spell,
        value=done,
    )


def cast_offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for spell in SPELLS.values() if actor.sheet.mag else ():
        if spell.damage is None:
            yield [{"spell": spell.name}]
        else:
            yield from ([{"spell": spell.name, "target": foe.who}] for foe in foes(state, actor))


def cast(ctx: Context, command: Cast) -> None:
    """He spends what halves he has on it, and casts again next turn if it needs more."""
    caster, spell = ctx.combatant(command.actor), _spell(command)
    begun = caster.condition("casting")
    done = begun.value if begun and begun.detail == spell.name else 0
    halves = max(HALF, min(spell.halves - done, caster.halves))
    finishes = done + halves >= spell.halves
    act = attempt(ctx, command, halves, *(["spell"] if finishes else []))
    power = command.power or max(1, caster.sheet.mag)
    _check_magic(ctx, caster, power)
    if finishes and "spell" in caster.done:
        problem = f"{caster.name} has already cast a spell this round."
        ctx.forbid("MAG-1", "already_cast", problem, "Wait for the next turn.")
    target = _target(ctx, caster, spell, command)
    missile = _missile(ctx, caster, target, spell) if target and spell.damage is not None else None
    act.declare(target, range=missile.weapon.range if missile else None)
    held = begun if done else caster.condition("channelling")
    channelled = held.modifier if held else 0
    if not finishes:
        conditions.gain(
            ctx, caster, _held_power("casting", "MAG-1", channelled, spell.name, done + halves)
        )
    elif _casting_roll(ctx, caster, spell, power, _modifiers(ctx, caster, command, channelled)):
        _take_effect(ctx, caster, spell, missile)


def _spell(command: Cast) -> Spell:
    known = SPELLS.get(keyword(command.spell))
    if known is None and command.casting_number is None:
        problem = f'The spell "{command.spell}" is not known.'
        way_out = f"{suggest(keyword(command.spell), SPELLS)} Or give its casting number."
        raise Refusal("unknown_spell", problem, way_out, rule="MAG-1")
    base = known or Spell(command.spell, 0, HALF)
    return base._replace(
        casting_number=command.casting_number or base.casting_number,
        halves=command.casting_time or base.halves,
        damage=base.damage if command.damage is None else command.damage,
        range=command.range or base.range,
    )


def _target(ctx: Context, caster: Combatant, spell: Spell, command: Cast) -> Combatant | None:
    if spell.damage is not None and command.target is None:
        raise Refusal("no_target", "A magic missile needs a target.", "Name one.", rule="MAG-4")
    if command.target is None or (command.target == caster.who and spell.damage is None):
        return None
    if spell.flying_movement:
        problem = "This spell lifts only its caster."
        raise Refusal("self_only", problem, "Leave out the target.", rule="MAG-5")
    return target_of(ctx, caster, command.target)


def _missile(ctx: Context, caster: Combatant, target: Combatant, spell: Spell) -> Blow:
    reach = (spell.range or MAX_YARDS, None)
    weapon = Weapon(spell.name, spell.damage, range=reach, qualities=_SPELL_QUALITIES)
    blow = Blow(
        attacker=caster, target=target, weapon=weapon, action="cast", tags=("magic", "missile")
    )
    check_shot(ctx, blow, None)
    return blow


def _modifiers(ctx: Context, caster: Combatant, command: Cast, channelled: int) -> list[Modifier]:
    terms = [
        ("channelling", channelled),
        ("ingredient", command.ingredient),
        ("armour", _ARMOUR_PENALTIES.get(caster.sheet.armour_weight or "", 0)),
        ("shield", -1 if hands.raises_a_shield(caster) else 0),
    ]
    # What he has channelled is counted above, and only if it was for this spell.
    held = ("casting", "channelling")
    others = [each for each in ctx.ruled(caster, "casting", test=False) if each.name not in held]
    return [Modifier(name, value) for name, value in terms if value] + others


def _casting_roll(
    ctx: Context, caster: Combatant, spell: Spell, power: int, modifiers: list[Modifier]
) -> bool:
    dice = tuple(ctx.roll("casting", caster, 10) for _ in range(power))
    rolled = sum(dice) + total(tuple(modifiers))
    all_ones = set(dice) == {1}
    worked = rolled >= spell.casting_number and not all_ones
    curse = _CURSES[min(len(_CURSES), max(Counter(dice).values())) - 1]
    ctx.emit(
        SpellCast(
            who=caster.who,
            spell=spell.name,
            casting_number=spell.casting_number,
            total=rolled,
            worked=worked,
            dice=dice,
            modifiers=tuple(modifiers),
            curse=curse,
        )
    )
    if all_ones and not ctx.test("willpower", caster, "wp").passed:
        ctx.emit(InsanityGained(caster.who, caster.insanity + 1))
    return worked


def _take_effect(ctx: Context, caster: Combatant, spell: Spell, missile: Blow | None) -> None:
    if missile:
        ctx.emit(Attacked(caster.who, missile.target.who, spell.name, ranged=True, automatic=True))
        deal_damage(ctx, Hit(missile))
    if spell.flying_movement:
        rounds = max(1, caster.sheet.mag) * _ROUNDS_A_MINUTE
        conditions.gain(
            ctx, caster, flight.granted("flier", spell.flying_movement, rounds, "MAG-5")
        )
