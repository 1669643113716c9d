"""Draughts and first aid. Healing spells are weighed with the others, in `casting`."""

from collections.abc import Iterator

from affray.core import effects
from affray.core.bot.appraisal import Appraisal
from affray.core.content.library import definition
from affray.core.effects.facts import HEAVILY_WOUNDED
from affray.core.sides import are_allies, are_enemies, fighting
from affray.core.space import space_of
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Heal, UseDose
from affray.events.content.effects import Restore
from affray.events.content.records import Poison

_WORTH_A_DOSE = 2


def drink(state: State, actor: Combatant) -> Iterator[Action]:
    """Only what heals, and only when he needs it."""
    for id, left in actor.sheet.doses.items():
        dose = definition(state, Poison, id) if left else None
        if (
            dose
            and dose.use == "drink"
            and any(isinstance(step, Restore) for step in dose.steps)
            and not effects.immunity(state, actor, dose.tags)
            and Appraisal(state, id, actor, dose.tags).worth(dose.steps, actor) >= _WORTH_A_DOSE
        ):
            yield UseDose(actor=actor.who, dose=id)


def first_aid(state: State, actor: Combatant) -> Iterator[Action]:
    """With the skill, and no foe upon him: for himself or an ally in reach, the worst off first."""
    if "heal" not in actor.sheet.skills:
        return
    space = space_of(state)
    near = [o for o in state.combatants.values() if o is actor or space.in_reach(actor, o)]
    if not any(are_enemies(actor, one) and fighting(one) and not one.hidden for one in near):
        patients = [one for one in near if are_allies(actor, one) and _needs_aid(one)]
        for patient in sorted(patients, key=lambda one: (not one.has("bleeding"), one.wounds)):
            yield Heal(actor=actor.who, target=patient.who)


def _needs_aid(who: Combatant) -> bool:
    """The heavily wounded regain next to nothing, so they need it only for an injury."""
    injured = any(each.until == "treated" for each in who.conditions)
    hurt = HEAVILY_WOUNDED < who.wounds <= who.sheet.w / 2
    return who.alive and not who.has("tended") and (injured or hurt)
