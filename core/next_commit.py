"""From a command to the next commit of a log. The caller brings the clock and the store."""

from collections.abc import Callable, Sequence

import msgspec

from affray.core.content.library import BUILT_IN, Library
from affray.core.context import Diverged
from affray.core.decide import check_open, decide
from affray.core.dice import SeededDice
from affray.core.history import advance, rewound, state_at
from affray.core.state import State
from affray.events.commands import Command, Rewind
from affray.events.commit import Commit
from affray.events.outcomes import Event

_RULES_CHANGED = "The rules changed while this action was waiting. Declare it again."


def next_commit(
    state: State,
    command: Command,
    *,
    seq: int,
    id: str,
    time: str,
    undos: int,
    history: Callable[[], Sequence[Commit]],
    as_sent: Command | None = None,
    run: int | None = None,
    library: Library = BUILT_IN,
) -> tuple[Commit, State]:
    """Decide a command as commit `seq`, and return it with the state after it, or refuse.

    `undos` counts the rewinds in the log. `history` reads the whole log, which only an undo needs.
    An `open` comes with its name and seed filled in, and `as_sent` is then what is stored.
    `run` is the seq at which the bot's run began, if this is a part of one.
    Content that the fight has not used before is drawn from `library`.
    """

    def commit_of(events: tuple[Event, ...], action: int) -> Commit:
        stored = msgspec.Raw(msgspec.json.encode(as_sent or command))
        return Commit(seq=seq, time=time, id=id, action=action, command=stored, events=events)

    def undo(to: int | None, reason: str | None = None) -> tuple[Commit, State]:
        commits = history()
        event = rewound(commits, to, reason)
        return commit_of((event,), seq), state_at(commits, event.to)

    if isinstance(command, Rewind):
        check_open(state)
        return undo(command.to)
    action = state.pending.action if state.pending else seq
    try:
        events, after = decide(state, command, SeededDice(state.options.seed, seq), undos, library)
    except Diverged:
        return undo(action - 1, _RULES_CHANGED)
    commit = commit_of(events, action)
    if run:
        commit = msgspec.structs.replace(commit, run=run)
    return commit, advance(state, commit) if commit.waits else after
