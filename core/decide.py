"""`decide`: a command in, events out, or a refusal."""

from typing import NamedTuple

import msgspec

from affray.core.actions.attempt import use_up_preparations
from affray.core.answers import check_answer, describe
from affray.core.content.library import BUILT_IN, Library
from affray.core.context import Context, Diverged, DryRun, Interrupted, Waiting
from affray.core.dice import Dice
from affray.core.rulebook import RULES
from affray.core.rules import climbing, conditions, fate, flight
from affray.core.state import Pending, State
from affray.events.catalogue import ANY_COMMAND
from affray.events.commands import Answer, Command, Join, Open
from affray.events.outcomes import AltitudeChanged, Defined, Event, Moved
from affray.events.refusal import Refusal

_CHANGES_OF_PLACE = frozenset([Moved, AltitudeChanged])


class Decision(NamedTuple):
    events: tuple[Event, ...]
    state: State
    """The state after them. If they end in a prompt, fold their commit to get one that waits."""


def decide(
    state: State, command: Command, dice: Dice, undos: int = 0, library: Library = BUILT_IN
) -> Decision:
    """Carry out any command but `rewind`, which needs the log. `state` is not changed.

    Content that the fight has not used before is drawn from `library`.
    """
    if isinstance(command, Answer):
        check_open(state)
        if state.pending is None:
            raise Refusal("nothing_asked", "Nobody is being asked for anything.", "Play on.")
        return _resume(state, state.pending, command, dice, undos, library)
    ctx = Context(state.copy(), command, dice, undos=undos, library=library)
    run(ctx)
    return Decision(tuple(ctx.events), ctx.state)


def check_open(state: State) -> None:
    if not state.opened:
        raise Refusal("unknown_encounter", "There is no such fight.", "Open it first.")


def run(ctx: Context) -> None:
    """Run the rule for the context's command, to its end or to a prompt."""
    command = ctx.command
    _check_fight_is_ready(ctx.state, command)
    if command.dice and not isinstance(command, Join):
        _check_rollers(ctx, command)
    try:
        try:  # noqa: SIM105 (`suppress` is slower, and every dry run comes through here)
            RULES[type(command)].run(ctx, command)
        except Interrupted:
            pass
        flight.drop_the_unseated(ctx)
        climbing.drop_the_downed(ctx)
        if not _CHANGES_OF_PLACE.isdisjoint(map(type, ctx.events)):
            conditions.end_those_out_of_range(ctx)
        use_up_preparations(ctx)
        fate.offer_to_the_slain(ctx)
    except Waiting as waiting:
        ctx.log_definitions()
        ctx.emit(waiting.prompt)
    else:
        ctx.log_definitions()


def _check_fight_is_ready(state: State, command: Command) -> None:
    if isinstance(command, Open):
        return
    check_open(state)
    if state.pending:
        waits_for = describe(state, state.pending.prompt.question)
        raise Refusal("waiting", f"The fight waits for {waits_for}.", "Answer first, or undo.")
    if state.ended and not RULES[type(command)].after_end:
        raise Refusal("ended", "This fight has ended.", "Undo its end to go on, or open another.")


def _check_rollers(ctx: Context, command: Command) -> None:
    """A misspelt roller would otherwise have his typed die silently ignored."""
    for key in command.dice:
        _, colon, who = key.partition(":")
        if colon and who not in ctx.state.departed:
            ctx.combatant(who)


def _resume(
    state: State, pending: Pending, answer: Answer, dice: Dice, undos: int, library: Library
) -> Decision:
    _check_rollers(DryRun(state, answer, dice), answer)
    typed, choice = check_answer(state, pending, answer)
    try:
        command = msgspec.json.decode(pending.command, type=ANY_COMMAND)
    except msgspec.DecodeError:
        raise Diverged from None
    record = [event for event in pending.events if type(event) is not Defined]
    before = pending.before.copy()
    before.definitions = state.definitions
    ctx = Context(
        before,
        command,
        dice,
        typed=typed,
        record=record,
        choice=choice,
        undos=undos,
        library=library,
    )
    try:
        run(ctx)
    except Refusal:
        if len(ctx.events) < len(record):
            raise Diverged from None
        raise
    if len(ctx.events) <= len(record):
        raise Diverged
    return Decision(tuple(ctx.events[len(record) :]), ctx.state)
