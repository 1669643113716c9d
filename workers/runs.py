"""A run: the bot plays turn after turn, until a player is needed (MOB-3).

Every commit of a run names the seq at which the run began, so that one undo takes all of it back.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from affray.core import bot
from affray.core.history import state_at
from affray.core.sides import sides_left
from affray.core.state import State
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.refusal import INVALID, Refusal
from affray.events.store import Store
from affray.projections.lines import CommitView
from affray.projections.projection import views_of
from affray.projections.runs import summary_of
from affray.projections.visibility.audience import GM
from affray.workers.autoplay import asks_a_player, check_under_way
from affray.workers.handler import Handler
from affray.workers.handler.request import unknown_encounter
from affray.workers.handler.result import CommandResult

ROUNDS = 50
MOST_ROUNDS = 100

Stop = Literal["players_turn", "player_asked", "one_side_left", "rounds", "interrupted"]


class Run(NamedTuple):
    """What one request played, which may be nothing."""

    before: State
    commits: list[Commit]
    state: State
    seq: int
    stopped: Stop

    def views(self) -> list[CommitView]:
        """As the GM sees its commits."""
        return [seen for seen, _ in views_of(self.commits, self.before, GM)]

    def summary(self) -> list[str]:
        return summary_of(self.views(), self.before, GM)


def play_until_player(
    handler: Handler,
    encounter: str,
    *,
    rounds: int = ROUNDS,
    id: str | None = None,
    resume: bool = False,
    each: Callable[[CommandResult], object] = lambda result: None,
) -> Run:
    """`each` is told of every commit as it is stored, or found stored.

    A repeat of an `id` gets the first answer, and plays only what a crash had left unplayed.
    With `resume`, it goes on with the run whose question a player has just answered, if any.
    """
    _check_request(rounds, id)
    fight = handler.current(encounter)
    if fight is None:
        raise unknown_encounter(encounter)
    run = _stored(handler.store, encounter, id)
    if run is None:
        check_under_way(fight.state)
        run = Run(fight.state, [], fight.state, fight.seq, "interrupted")
    for commit in run.commits:
        each(CommandResult(encounter=encounter, state=fight.state, commit=commit, repeat=True))
    number = (run.commits[0].run or None) if run.commits else run.seq + 1
    if resume and not run.commits:
        number = _answered_run(handler.store, encounter, fight.last)
    while not (stopped := _reason_to_stop(run.state, run.before.round + rounds)):
        if number is None:
            return run
        state = run.state
        command = bot.answer(state.pending) if state.pending else bot.choose(state)
        command = replace(command, id=None if run.commits else id, expect_seq=run.seq)
        result = handler.handle(encounter, command, run=number)
        if result.commit and result.state and not result.repeat:
            each(result)
            if not result.commit.run:  # An action that waited was taken back: the rules changed.
                return Run(result.state, [], result.state, result.commit.seq, "interrupted")
            run.commits.append(result.commit)
            run = run._replace(state=result.state, seq=result.commit.seq)
        elif (twin := _stored(handler.store, encounter, id)) and twin.seq > run.seq:
            run = twin  # A repeat of this request is being played beside it.
        elif result.error and result.error.code != "stale_seq":
            raise Refusal(result.error.code, f"The bot has stopped: {result.error.message}")
        else:
            return run
    return run._replace(stopped=stopped)


def why_it_stopped(run: Run) -> str:
    state = run.state
    match run.stopped:
        case "players_turn":
            return f"It is {state.name(state.turn or '')}'s turn."
        case "player_asked" if state.pending:
            return f"The fight waits for {state.name(state.pending.prompt.question.who)}."
        case "one_side_left":
            sides = sides_left(state)
            return f"One side is left: {sides[0]}." if sides else "No side is left."
        case "rounds":
            return f"It has stopped at round {state.round}, with no player needed."
    return "It has stopped, because something else has happened in the fight."


def _check_request(rounds: int, id: str | None) -> None:
    if not 1 <= rounds <= MOST_ROUNDS:
        problem = f"A run lasts from 1 to {MOST_ROUNDS} rounds, not {rounds}."
        raise Refusal(INVALID, problem, "Ask again when it has stopped.", field="rounds")
    read_command({"type": "start", "id": id})  # It becomes the id of the first command.


def _reason_to_stop(state: State, at_round: int) -> Stop | None:
    if asks_a_player(state):
        return "player_asked"
    if state.pending:
        return None
    if state.turn is None or len(sides_left(state)) < 2:
        return "one_side_left"
    if state.combatants[state.turn].player:
        return "players_turn"
    return "rounds" if state.round >= at_round else None


def _stored(store: Store, encounter: str, id: str | None) -> Run | None:
    """What an earlier request with this id has played."""
    first = None if id is None else store.find(encounter, id)
    if first is None:
        return None
    if not first.run:
        problem = f"The id {shown(id)} was already used for a different command."
        raise Refusal("id_reused", problem, "Give this one a new id.")
    log = store.read(encounter)
    commits = list(takewhile(lambda commit: commit.run == first.run, log[first.seq - 1 :]))
    seq = commits[-1].seq
    return Run(state_at(log, first.seq - 1), commits, state_at(log, seq), seq, "interrupted")


def _answered_run(store: Store, encounter: str, last: Commit) -> int | None:
    """The run whose action the last commit has answered from outside it."""
    action = [] if last.run else store.read(encounter, after=last.action - 1, until=last.seq)
    return next((commit.run for commit in reversed(action) if commit.run), None)
