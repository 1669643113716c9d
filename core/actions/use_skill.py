"""Any deed that has no action of its own (GMV-2)."""

from affray.core.actions.attempt import attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import skills
from affray.core.state import Combatant, State
from affray.events.commands.verbs import UseSkill
from affray.events.outcomes import Attempted


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[{"text": "Looks around"}]]


def use_skill(ctx: Context, command: UseSkill) -> None:
    act = attempt(ctx, command, command.halves)
    tested = command.characteristic or command.skill or command.modifier or command.tags
    tests = [skills.plan_test(ctx, act.actor, command)] if tested else []
    act.declare(test=lambda: tests[0].number if tests else None)
    ctx.emit(Attempted(act.actor.who, command.text))
    skills.roll_tests(ctx, tests)
