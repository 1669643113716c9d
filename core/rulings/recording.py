"""Marking a ruling in the log."""

from affray.core.context import Context
from affray.core.state import Combatant
from affray.events.commands import GrantFlight
from affray.events.commands.rulings import Note, Ruling
from affray.events.outcomes import Noted, Ruled
from affray.events.refusal import INVALID, Refusal
from affray.events.values import each_of


def record_ruling(ctx: Context, command: Ruling, *, even_dead: bool = False) -> Combatant:
    """Record the ruling, and return whom it is about."""
    who = subject_of(ctx, command)
    if not even_dead:
        check_alive(who)
    ctx.emit(Ruled(command.tag, command.reason, who.who))
    return who


def subject_of(ctx: Context, command: Ruling | GrantFlight) -> Combatant:
    """A selection has been split up by now, if the ruling can apply to one."""
    who, *others = each_of(command.who)
    if others:
        raise Refusal(INVALID, "That ruling is for one combatant.", "Choose one.", field="who")
    return ctx.combatant(who)


def check_alive(who: Combatant) -> None:
    if not who.alive:
        way_out = "Choose another, or bring them back: set Wounds, and turn Alive on."
        raise Refusal("target_dead", f"{who.name} is dead.", way_out, rule="CRT-8")


def no_change(problem: str) -> Refusal:
    return Refusal("no_change", problem, "There is nothing to rule on.")


def note(ctx: Context, command: Note) -> None:
    ctx.emit(Ruled(command.tag, ""))
    ctx.emit(Noted(command.text, command.public))
