"""Opening, starting and ending a fight, and taking someone out of it."""

from affray.core.actions.attempt import ADVANCED
from affray.core.context import Context
from affray.core.rules import conditions, flight, turns
from affray.core.rules.injuries import roll_risks
from affray.core.rules.wounds import end_involvement
from affray.core.state import Combatant
from affray.events.catalogue import COMMANDS
from affray.events.commands import EndEncounter, Open, Remove, Start
from affray.events.outcomes import EncounterEnded, Opened, RemovalCause, Removed
from affray.events.refusal import INVALID, Refusal, suggest
from affray.events.values import Condition, each_of


def open_encounter(ctx: Context, command: Open) -> None:
    name = command.encounter or ""
    if ctx.state.opened:
        problem = f'There is already a fight called "{name}".'
        raise Refusal("encounter_exists", problem, "Choose another name.", field="encounter")
    for action in command.options.advanced_actions or ():
        if action not in ADVANCED and action not in COMMANDS:
            problem = f'There is no advanced action "{action}".'
            raise Refusal(
                INVALID,
                problem,
                suggest(action, ADVANCED),
                rule="OPT-4",
                field="options.advanced_actions",
            )
    ctx.emit(Opened(name, command.options))


def start(ctx: Context, command: Start) -> None:
    """Roll initiative (TRN-1). The surprised lose their first turn (ENG-3)."""
    if ctx.state.round:
        raise Refusal("already_started", "The fight has already started.", "Play on.")
    everyone = list(ctx.state.combatants.values())
    if not any(one.alive for one in everyone):
        raise Refusal("nobody_here", "Nobody has joined.", "Add a combatant first.")
    for surprised in [ctx.combatant(who) for who in command.surprised]:
        conditions.gain(
            ctx, surprised, Condition(name="surprised", source="ENG-3", until="round_end")
        )
    turns.roll_initiative(ctx, [one for one in everyone if one.initiative is None])
    turns.start_round(ctx)
    turns.next_turn(ctx)


def remove(ctx: Context, command: Remove) -> None:
    leave_together(ctx, [ctx.combatant(who) for who in each_of(command.who)], "removed")


def leave_together(ctx: Context, everyone: list[Combatant], cause: RemovalCause) -> None:
    """All are gone before a rider falls or the turn passes on."""
    for who in everyone:
        _go(ctx, who, cause)
    flight.drop_the_unseated(ctx)
    turns.resume(ctx)


def _go(ctx: Context, who: Combatant, cause: RemovalCause) -> None:
    end_involvement(ctx, who)
    for other in ctx.state.combatants.values():
        for condition in other.conditions:
            if condition.other == who.who:  # A feint, say, must not pass to a namesake.
                conditions.finish(ctx, other, condition)
    ctx.emit(Removed(who.who, cause))


def end_encounter(ctx: Context, command: EndEncounter) -> None:
    roll_risks(ctx)
    ctx.emit(EncounterEnded())
