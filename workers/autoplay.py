"""Let the bot play the present turn, with real commands through the real handler."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core import bot
from affray.core.actions.attempt import check_started, not_his_turn
from affray.core.answers import describe
from affray.core.state import State
from affray.events.commands import Command
from affray.events.outcomes import TurnEnded
from affray.events.refusal import Refusal
from affray.workers.handler import Handler
from affray.workers.handler.request import unknown_encounter
from affray.workers.handler.result import CommandResult


def play_turn(handler: Handler, encounter: str, who: str | None = None) -> Iterator[CommandResult]:
    """Each command as it is accepted, until the turn is over or a player is asked something.

    With `who`, it must be his turn, so that a double tap cannot play the next one too.
    """
    fight = handler.current(encounter)
    if fight is None:
        raise unknown_encounter(encounter)
    state, seq = fight.state, fight.seq
    _check_turn(state, who)
    turn, over = state.turn, False
    while command := _next_command(state, over):
        result = handler.handle(encounter, replace(command, expect_seq=seq))
        if result.error:
            problem = f"The bot has stopped: {result.error.message}"
            raise Refusal(result.error.code, problem)
        assert result.state and result.seq
        state, seq = result.state, result.seq
        over |= state.turn != turn or TurnEnded in map(type, result.events)
        yield result


def check_under_way(state: State) -> None:
    if state.ended:
        raise Refusal("ended", "This fight has ended.", "Undo its end to go on.")
    check_started(state)


def _check_turn(state: State, who: str | None) -> None:
    check_under_way(state)
    if state.turn is None or who not in (None, state.turn):
        raise not_his_turn(state, who or "")
    if state.pending and asks_a_player(state):
        problem = f"The fight waits for {describe(state, state.pending.prompt.question)}."
        raise Refusal("waiting", problem, "Answer first.")


def _next_command(state: State, over: bool) -> Command | None:
    if state.pending:
        return None if asks_a_player(state) else bot.answer(state.pending)
    return None if over else bot.choose(state)


def asks_a_player(state: State) -> bool:
    return bool(state.pending and state.anyone(state.pending.prompt.question.who).player)
