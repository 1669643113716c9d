"""First aid (HEA-1)."""

from collections.abc import Iterator

from affray.core import effects
from affray.core.actions.attempt import FREE, FULL, Act, attempt, check_able
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.effects.facts import HEAVILY_WOUNDED
from affray.core.rules import conditions, healing
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.sides import are_allies
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Heal
from affray.events.values import Condition


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for ally in state.combatants.values() if actor.player or "heal" in actor.sheet.skills else ():
        if are_allies(actor, ally) and ally.alive and ally.wounds < ally.sheet.w:
            yield [{"target": ally.who}]


def heal(ctx: Context, command: Heal) -> None:
    """Ruling: each patient gets one attempt a fight, and anyone may make it.

    Before the start and after the end it takes no turn, and there is time to walk over.
    """
    under_way = ctx.state.round > 0 and not ctx.state.ended
    if under_way:
        act = attempt(ctx, command, FULL)
    else:
        act = Act(ctx, ctx.combatant(command.actor), FREE)
        check_able(ctx, act.actor)
    healer = patient = act.actor
    if command.target != healer.who:
        patient = target_of(ctx, healer, command.target)
        if under_way:
            check_in_reach(ctx, healer, patient)
    if patient.has("tended"):
        problem = f"{patient.name} has already been tended in this fight."
        ctx.forbid("HEA-1", "already_tended", problem, "Rest or magic must do the rest.")
    number = ctx.skill_number("heal", healer, "int", "heal")
    act.declare(patient, test=lambda: number)
    passed = ctx.test("heal", healer, number).passed
    conditions.gain(ctx, patient, Condition(name="tended", source="HEA-1"))
    if passed:
        if patient.wounds <= HEAVILY_WOUNDED:
            restored = effects.modified(ctx.state, healer, "first_aid", base=1)
        else:
            restored = ctx.roll("heal", healer, 10)
        healing.restore(ctx, patient, restored)
        healing.treat(ctx, patient)
        if patient.has("at_risk") and effects.can(ctx.state, healer, "surgeon"):
            conditions.gain(ctx, patient, Condition(name="operated_on", source="TAL-2/Surgery"))
