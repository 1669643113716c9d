"""Getting out of a snare, or out of a spell's bonds (WPN-3/Snare, MAG-12)."""

from affray.core import effects
from affray.core.actions.attempt import FULL, Act, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Escape
from affray.events.outcomes import Opposed
from affray.events.refusal import Refusal
from affray.events.values import Condition


def bonds_of(state: State, who: Combatant) -> Condition | None:
    bonds = (entry.origin.condition for entry in effects.in_play(state, who, "can:bound"))
    return next(bonds, None)


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[{}]] if bonds_of(state, actor) else []


def escape(ctx: Context, command: Escape) -> None:
    bonds = bonds_of(ctx.state, ctx.combatant(command.actor))
    act = attempt(ctx, command, FULL, despite=bonds.source if bonds else None)
    actor = act.actor
    if bonds is None:
        problem = f"{actor.name} is not snared."
        raise Refusal("not_snared", problem, "Do something else.", rule="WPN-3/Snare")
    caster = ctx.state.combatants.get(bonds.by or "")
    if _breaks_a_spell(act, caster) if caster else _slips_a_snare(act, command):
        conditions.recover_from(ctx, actor, bonds.name)


def _slips_a_snare(act: Act, command: Escape) -> bool:
    ctx, actor = act.ctx, act.actor
    numbers = {
        "strength": ctx.target_number("strength", actor, "s"),
        "agility": ctx.target_number("agility", actor, "ag"),
    }
    better = max(numbers, key=lambda each: numbers[each].value)
    purpose = command.using or better
    act.declare(test=lambda: numbers[purpose])
    return ctx.test(purpose, actor, numbers[purpose]).passed


def _breaks_a_spell(act: Act, caster: Combatant) -> bool:
    """His Strength against the caster's Channelling."""
    ctx, actor = act.ctx, act.actor
    act.declare(test=lambda: ctx.target_number("strength", actor, "s"))
    struggle = ctx.test("strength", actor, "s")
    hold = ctx.skill_number("channelling", caster, "wp", "channelling")
    result = struggle.against(ctx.test("channelling", caster, hold), ctx.options.opposed_tests)
    ctx.emit(Opposed(actor.who, caster.who, "strength", result))
    return result == "won"
