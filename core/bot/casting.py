"""Which spell or power to use, if any does more than his weapon would."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from affray.core import effects
from affray.core.actions.cast import Casting, casting_of
from affray.core.actions.swift_attack import attacks_of
from affray.core.blow import UNARMED
from affray.core.bot import movement, riding, targeting
from affray.core.bot.aiming import Aimer, Way
from affray.core.bot.appraisal import Appraisal, mean_wounds, weapon_damage
from affray.core.content.library import definition
from affray.core.context import DryRun
from affray.core.dice import UNSEEN_DICE
from affray.core.effects.facts import Situation
from affray.core.magic import spellbook
from affray.core.magic.targeting import aim_of
from affray.core.sides import are_allies, are_enemies
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action, EndTurn, Move
from affray.events.commands.tactics import Cast, Channel
from affray.events.content.effects import Apply
from affray.events.content.records import Spell
from affray.events.refusal import Refusal

_LONGEST_CASTING = 6
_LEAST_CHANCE = 0.2
_GOOD_ENOUGH = 0.8
"""He rolls no more dice than give him this chance, since each makes a Curse likelier."""
_LEAST_WORTH = 0.5


class _Plan(NamedTuple):
    worth: float
    """For each turn that it takes."""
    casting: Casting
    chance: float
    way: Way


def cast(state: State, actor: Combatant) -> Iterator[Action]:
    """Nothing, unless he knows a spell that is worth casting now."""
    known = _spells_of(state, actor)
    if not known or effects.can(state, actor, "berserk") or effects.barred(state, actor, "cast"):
        return
    ctx = DryRun(state, EndTurn(actor=actor.who), UNSEEN_DICE)
    aimer = Aimer(ctx, actor)
    plan = _best_plan(ctx, actor, aimer, known) if aimer.foes else None
    if plan is None:
        return
    if riding.must_move(state, actor):
        yield from movement.stay_up(state, actor)
    casting = plan.casting
    may_channel = plan.chance < 1 and not (casting.channelled or casting.done or aimer.engaged)
    if "spell" in actor.done:
        if not aimer.engaged and any(are_enemies(actor, one) for one, _ in plan.way.reached):
            yield from [Channel(actor=actor.who)] if may_channel else ()
            yield EndTurn(actor=actor.who)  # He keeps his distance, to cast again.
        return
    if plan.way.walk_to:
        yield Move(actor=actor.who, target=plan.way.walk_to.who)
        return
    if may_channel and actor.halves > 1 and (casting.halves % 2 or plan.chance < 0.5):
        yield Channel(actor=actor.who)
    yield casting.command


def _spells_of(state: State, actor: Combatant) -> dict[str, Spell]:
    """Those that he is offered."""
    known = spellbook.known_spells(state, actor)
    if known or not actor.sheet.mag:
        return known
    return {id: spell for id in spellbook.COMMON if (spell := definition(state, Spell, id))}


def _best_plan(
    ctx: DryRun, actor: Combatant, aimer: Aimer, known: dict[str, Spell]
) -> _Plan | None:
    """A spell that he has begun comes first, for as long as it has any use."""
    begun = actor.condition("casting")
    if begun and begun.detail and (spell := definition(ctx.state, Spell, begun.detail)):
        plans = [plan for plan in _plans(ctx, actor, aimer, begun.detail, spell) if plan.worth > 0]
        if plan := _first_legal(ctx, actor, plans):
            return plan
    by_arms = _weapon_worth(ctx.state, actor, aimer)
    plans = [
        plan
        for id, spell in known.items()
        if spell.steps and spell.halves <= (actor.halves if aimer.engaged else _LONGEST_CASTING)
        for plan in _plans(ctx, actor, aimer, id, spell)
        if plan.chance >= _LEAST_CHANCE and plan.worth >= max(_LEAST_WORTH, by_arms)
    ]
    return _first_legal(ctx, actor, plans)


def _first_legal(ctx: DryRun, actor: Combatant, plans: list[_Plan]) -> _Plan | None:
    for plan in sorted(plans, key=lambda plan: -plan.worth):
        casting = plan.casting
        command = replace(casting.command, **plan.way.fields)
        try:
            if not plan.way.walk_to:
                aim_of(ctx, actor, casting.id, casting.spell.target, command)
        except Refusal:
            continue
        return plan._replace(casting=casting._replace(command=command))
    return None


def _plans(ctx: DryRun, actor: Combatant, aimer: Aimer, id: str, spell: Spell) -> Iterator[_Plan]:
    state, number = ctx.state, spell.casting_number
    if (number and not actor.sheet.mag) or any(map(Situation(state, actor).holds, spell.not_while)):
        return
    ways = list(aimer.ways(spell.target))
    if not ways or (_is_a_boon(spell) and _keeps_up_a_boon(state, actor)):
        return
    casting = casting_of(ctx, actor, Cast(actor=actor.who, spell=id))
    power, chance = _dice_for(casting, actor) if number else (None, 1.0)
    rate = chance / ceil(max(1, casting.halves - casting.done) / 2)
    for choice in spell.choices or (None,):
        command = Cast(actor=actor.who, spell=id, power=power, choice=choice)
        tags = (*casting.effect_tags, f"choice:{choice}")
        appraisal = Appraisal(state, id, actor, tags, casting.halves)
        for way, worth in _worths(appraisal, spell, ways):
            yield _Plan(worth * rate, casting._replace(command=command), chance, way)


def _dice_for(casting: Casting, actor: Combatant) -> tuple[int, float]:
    for dice in range(1, actor.sheet.mag + 1):
        chance = casting.roll._replace(dice=dice).chance(casting.spell.casting_number or 0)
        if chance >= _GOOD_ENOUGH:
            break
    return dice, chance


def _worths(appraisal: Appraisal, spell: Spell, ways: list[Way]) -> Iterator[tuple[Way, float]]:
    """To his side. A way that could do any harm to an ally or a bystander is left out."""
    state, caster = appraisal.state, appraisal.user
    times = appraisal.mean(spell.target.count) if spell.target.kind == "several" else 1
    meant_ill = not spell.target.friendly and spell.target.kind == "template"

    @cache
    def to(who: str) -> float | None:
        one = state.combatants[who]
        spared = effects.immunity(state, one, appraisal.tags)
        if spared or not Situation(state, one).meets(spell.target):
            return 0
        worth = appraisal.worth(spell.steps, one, times)
        if are_enemies(caster, one):
            return -worth
        if worth < 0 or (meant_ill and worth == 0):
            return None
        return worth if are_allies(caster, one) else 0

    for way in ways:
        worths = [(to(one.who), chance) for one, chance in way.reached]
        if all(worth is not None for worth, _ in worths):
            yield way, sum((worth or 0) * chance for worth, chance in worths)


def _is_a_boon(spell: Spell) -> bool:
    for_friends = spell.target.friendly or spell.target.kind in ("self", "allies")
    return for_friends and all(isinstance(step, Apply) for step in spell.steps)


def _keeps_up_a_boon(state: State, actor: Combatant) -> bool:
    """One at a time, or a priest would bless all day and never fight."""
    return any(
        condition.by == actor.who and condition.effects and condition.source.startswith("spell:")
        for one in state.combatants.values()
        if one.conditions and one.alive and are_allies(actor, one)
        for condition in one.conditions
    )


def _weapon_worth(state: State, actor: Combatant, aimer: Aimer) -> float:
    """The Wounds that a turn of plain fighting would take from the nearest foe."""
    if "attack" in actor.done:
        return 0
    bow = None if aimer.engaged else targeting.missile_weapon(state, actor)
    item = bow or targeting.melee_weapon(actor)
    damage = weapon_damage(state, actor, item.weapon if item else UNARMED)
    if not item and effects.can(state, actor, "natural_weapons"):
        damage = effects.bonus_of(state, actor, "s")
    hits = (actor.sheet.bs if bow else actor.sheet.ws) / 100
    hits *= attacks_of(state, actor) if aimer.engaged else 1 if bow else 0.5
    return hits * mean_wounds(state, damage, aimer.foes[0])
