"""Rulings on Wounds, life and conditions."""

from msgspec.structs import replace

from affray.core.content.checking import faults_of
from affray.core.content.references import parts_of
from affray.core.context import Context
from affray.core.magic.spellbook import draw_lores
from affray.core.overruling import MODIFIABLE, check_modifiable
from affray.core.rules import conditions, conjured, flight, hands, turns
from affray.core.rules.fate import cheat_death, daily_fortune, follow_daily_fortune
from affray.core.rules.injuries import roll_risks
from affray.core.rules.wounds import die
from affray.core.rulings.recording import no_change, record_ruling
from affray.core.tables.criticals import PENALTIES
from affray.events.commands.parsing import keyword
from affray.events.commands.rulings import (
    AddCondition,
    ExposeToFire,
    RemoveCondition,
    SetWounds,
    SpendFate,
)
from affray.events.content.records import Status, WeaponEntry
from affray.events.outcomes import WoundsSet
from affray.events.refusal import INVALID, Refusal, suggest
from affray.events.values import DIE_SIDES, Condition

_OWN_COMMANDS = {
    "dead": "Set Wounds, and turn Alive off.",
    "flight": "Grant flight.",
    "grappled": "Set the grapple.",
    "grappling": "Set the grapple.",
    "in_fire": "Expose them to fire.",
    "mounted": "Have them mount.",
}


def set_wounds(ctx: Context, command: SetWounds) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    if command.wounds > who.sheet.w:
        problem = f"{who.name} has at most {who.sheet.w} Wounds."
        raise Refusal(
            "too_many_wounds", problem, f"Give a number from 0 to {who.sheet.w}.", field="wounds"
        )
    revived = bool(command.alive) and not who.alive
    ctx.emit(
        WoundsSet(
            who=who.who,
            wounds=command.wounds,
            change=command.wounds - who.wounds,
            cause="ruling",
            revived=revived,
        )
    )
    if command.alive is False and who.alive:
        die(ctx, who, "ruling")
        flight.land_if_downed(ctx, who)
    turns.resume(ctx)


def spend_fate(ctx: Context, command: SpendFate) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    if who.alive:
        raise Refusal("not_dead", f"{who.name} is alive.", "Keep the point.", rule="FAT-2")
    if not who.fate:
        problem, way_out = f"{who.name} has no Fate points.", "Set Wounds, and turn Alive on."
        raise Refusal("no_fate", problem, way_out, rule="FAT-2")
    cheat_death(ctx, who)
    if ctx.state.ended:
        roll_risks(ctx)


def add_condition(ctx: Context, command: AddCondition) -> None:
    """It replaces an earlier ruling of that name, even one that would have lasted longer."""
    who = record_ruling(ctx, command)
    condition, fortune = _condition(ctx, command), daily_fortune(ctx, who)
    conditions.finish(ctx, who, condition, with_what_it_gave=True)
    _check_effects(ctx, command)
    weapon = command.conjures and keyword(command.conjures)
    condition = replace(
        condition,
        effects=command.effects,
        uses=command.uses,
        unnoticed=command.unnoticed or _lends_a_talent(ctx, condition.name),
        detail=weapon,
        stowed=conjured.in_the_way(ctx, who, weapon) if weapon else (),
    )
    conditions.inflict(ctx, who, condition)
    if weapon:
        conjured.appear(ctx, who, weapon)
    draw_lores(ctx, [condition.name], who.sheet.mag)
    follow_daily_fortune(ctx, who, fortune)
    flight.land_if_downed(ctx, who, flight_lost=False)


def _lends_a_talent(ctx: Context, name: str) -> bool:
    """A lent talent is as secret as an enemy's own."""
    return bool(conditions.define_talent(ctx, name)) and not ctx.define(Status, name)


def _check_effects(ctx: Context, command: AddCondition) -> None:
    """An effect that could do nothing is refused, and never dropped."""
    if command.conjures and not ctx.define(WeaponEntry, keyword(command.conjures)):
        problem = f'The tables have no weapon called "{command.conjures}".'
        nearest = suggest(keyword(command.conjures), ctx.library.ids(WeaponEntry))
        raise Refusal("unknown_weapon", problem, nearest.replace("_", " "), field="conjures")
    for field, problem in faults_of(command, ctx.library) if command.effects else ():
        raise Refusal("bad_effect", problem.strip(), field=field)
    for field, part in parts_of(command):
        words = {*part.when, *part.when_any, *part.unless, *getattr(part, "abilities", ())}
        unmet = words & {"caster", "chosen_foe", "martyr_suffers"}
        unmet |= set() if command.conjures else words & {"chosen_weapon"}
        if unmet and ".steps" not in field:
            problem = f'"{min(unmet)}" means something only in a spell that has been cast.'
            raise Refusal("bad_effect", problem, "Leave it out.", field=field)


def _condition(ctx: Context, command: AddCondition) -> Condition:
    name = keyword(command.condition)
    if name in _OWN_COMMANDS:
        problem = f'The condition "{name}" needs more than a name.'
        raise Refusal("needs_its_command", problem, _OWN_COMMANDS[name], field="condition")
    if name in hands.USELESS and command.part not in ("right_arm", "left_arm"):
        raise Refusal("needs_a_part", "Which arm?", "Name the right or the left.", field="part")
    for roll in command.applies_to:
        if roll not in (*MODIFIABLE, *DIE_SIDES):
            problem = f'There is no test of "{roll}".'
            raise Refusal(INVALID, problem, suggest(roll, MODIFIABLE), field="applies_to")
        check_modifiable(roll, "applies_to")
    condition = Condition(name=name, source="ruling", rounds=command.rounds, part=command.part)
    if name == "surprised":
        return replace(condition, rounds=None, until="round_end")
    status = ctx.define(Status, name)
    if status and status.lasts == "until_treated" and command.rounds is None:
        condition = replace(condition, until="treated")
    if command.modifier is None and name in PENALTIES:
        usual = PENALTIES[name]
        return replace(condition, modifier=usual.modifier, applies_to=usual.applies_to)
    return replace(condition, modifier=command.modifier or 0, applies_to=command.applies_to)


def remove_condition(ctx: Context, command: RemoveCondition) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    name = keyword(command.condition)
    if not who.conditions:
        raise no_change(f"{who.name} has no conditions.")
    if not who.has(name):
        way_out = suggest(name, (each.name for each in who.conditions))
        raise Refusal("no_such_condition", f'{who.name} is not "{name}".', way_out)
    could_fly, fortune = flight.ceiling(ctx.state, who), daily_fortune(ctx, who)
    conditions.recover_from(ctx, who, name)
    follow_daily_fortune(ctx, who, fortune)
    flight.land_if_downed(ctx, who, flight_lost=flight.ceiling(ctx.state, who) != could_fly)


def expose_to_fire(ctx: Context, command: ExposeToFire) -> None:
    who = record_ruling(ctx, command)
    conditions.end(ctx, who, "in_fire")
    fire = Condition(name="in_fire", source="FIR-1", rounds=command.rounds, value=command.damage)
    conditions.gain(ctx, who, fire)
