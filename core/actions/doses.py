"""Drinking a draught, and coating a weapon with poison (PSN-1, PSN-2)."""

from collections.abc import Iterator

from affray.core import effects
from affray.core.actions.attempt import FULL, HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.effects import steps
from affray.core.effects.use import Use
from affray.core.rules import conditions, hands
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.rulings.recording import record_ruling
from affray.core.sides import are_allies
from affray.core.state import Combatant, State
from affray.events.commands.parsing import keyword
from affray.events.commands.rulings import GiveDose
from affray.events.commands.tactics import UseDose
from affray.events.content.records import Poison
from affray.events.outcomes import DoseUsed, Unaffected
from affray.events.refusal import Refusal, suggest


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    yield from ([{"dose": id}] for id, left in actor.sheet.doses.items() if left)


def use_dose(ctx: Context, command: UseDose) -> None:
    """Ruling: drinking is a half action. Coating a weapon, or dosing another, is a full one."""
    id, dose = _dose_named(ctx, command.dose)
    for_another = command.target not in (None, command.actor)
    act = attempt(ctx, command, FULL if for_another or dose.use == "coat" else HALF)
    user = taker = act.actor
    if not (carried := user.sheet.doses.get(id, 0)):
        problem = f"{user.name} has no {id.replace('_', ' ')}."
        ctx.forbid("PSN-1", "no_dose", problem, "Use something else.", field="dose")
    if command.target and for_another:
        taker = target_of(ctx, user, command.target)
        check_in_reach(ctx, user, taker)
        if not are_allies(user, taker) and not taker.has("helpless"):
            problem = f"{taker.name} will not take it."
            ctx.forbid("PSN-1", "unwilling", problem, "Choose an ally.", field="target")
    weapon = _weapon(taker, dose, command.weapon)
    act.declare(taker if for_another else None)
    target, left = taker.who if for_another else None, max(0, carried - 1)
    ctx.emit(DoseUsed(user.who, id, target, weapon, left, dose.gm or None))
    _take(ctx, taker, id, dose, weapon)


def give_dose(ctx: Context, command: GiveDose) -> None:
    id, dose = _dose_named(ctx, command.dose)
    taker = record_ruling(ctx, command)
    weapon = _weapon(taker, dose, command.weapon)
    ctx.emit(DoseUsed(taker.who, id, weapon=weapon, gm=dose.gm or None))
    _take(ctx, taker, id, dose, weapon)


def _dose_named(ctx: Context, name: str) -> tuple[str, Poison]:
    if dose := ctx.define(Poison, keyword(name)):
        return keyword(name), dose
    nearest = suggest(keyword(name), ctx.library.ids(Poison)).replace("_", " ")
    problem = f'There is no poison or draught called "{name}".'
    raise Refusal("unknown_dose", problem, nearest, rule="PSN-1", field="dose")


def _weapon(holder: Combatant, dose: Poison, name: str | None) -> str | None:
    if dose.use != "coat":
        return None
    items = holder.held if name is None else hands.owned(holder, name)
    if not items:
        problem = f"{holder.name} holds no weapon to coat."
        raise Refusal("no_such_weapon", problem, "Ready one first.", rule="PSN-2", field="weapon")
    return items[0].weapon.name


def _take(ctx: Context, who: Combatant, id: str, dose: Poison, weapon: str | None) -> None:
    if weapon is None and (immunity := effects.immunity(ctx.state, who, dose.tags)):
        ctx.emit(Unaffected(who.who, id, immunity.label))
        return
    if weapon:  # A fresh coat replaces the old, on whatever weapon that was.
        conditions.end(ctx, who, id, f"poison:{id}")
    tags = () if weapon else dose.tags  # A coat is not a poison in its wielder.
    use = Use(
        ctx=ctx, kind="poison", id=id, title=dose.name, user=who, magic=0, tags=tags, weapon=weapon
    )
    steps.take(use, dose.steps, who)
