"""Decides one command against a known state, giving the core its clock, seed and history."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from affray.core.content.library import BUILT_IN
from affray.core.history import is_rewind
from affray.core.next_commit import next_commit
from affray.core.state import State
from affray.events.commands import Command, Open
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.workers.clock import timestamp
from affray.workers.handler.aggregate import Aggregate
from affray.workers.stored_content import StoredLibrary

Authorize = Callable[[State, Command], Command]
"""Checks that the sender may send this. It returns the command to decide, or raises a Refusal."""

# These say where and when to deliver a command, not what it orders.
_ENVELOPE = ("id", "expect_seq", "encounter")


class Request(NamedTuple):
    """A valid command for a named fight."""

    encounter: str
    command: Command
    id: str
    authorize: Authorize | None = None
    run: int | None = None


def decide_next(
    request: Request,
    fight: Aggregate | None,
    history: Callable[[], Sequence[Commit]],
    library: StoredLibrary | None = None,
) -> Aggregate:
    """The fight with the request's commit added, which is not stored yet. Raises a Refusal."""
    encounter, command, command_id, authorize, run = request
    state, seq, undos = (fight.state, fight.seq, fight.undos) if fight else (State(), 0, 0)
    if not fight and not isinstance(command, Open):
        raise unknown_encounter(encounter)
    if authorize:
        command = _authorized(authorize, state, command, library)
    if command.expect_seq not in (None, seq):
        raise Refusal(
            "stale_seq",
            f"The fight is at seq {seq}, and the command was meant for seq {command.expect_seq}.",
            "Look at what has happened since, and send it again if it still makes sense.",
        )
    commit, state = next_commit(
        state,
        _filled_in(command, encounter) if isinstance(command, Open) else command,
        seq=seq + 1,
        id=command_id,
        time=timestamp(),
        undos=undos,
        history=history,
        as_sent=command,
        run=run,
        library=library or BUILT_IN,
    )
    return Aggregate(state, commit, undos + is_rewind(commit))


def _authorized(
    authorize: Authorize, state: State, command: Command, library: StoredLibrary | None
) -> Command:
    """A player's refusal is worded without the GM's content, so that it gives none of it away."""
    try:
        return authorize(state, command)
    except Refusal:
        if library and (ahead := library.foreseen(state)) is not state:
            with suppress(Refusal):
                return authorize(ahead, command)
        raise


def unknown_encounter(encounter: str) -> Refusal:
    problem = f"There is no fight named {shown(encounter)}."
    return Refusal("unknown_encounter", problem, "Check the name, or open it first.")


def is_same_command(commit: Commit, command: Command) -> bool:
    return _without_envelope(bytes(commit.command)) == _without_envelope(
        msgspec.json.encode(command)
    )


def _without_envelope(encoded: bytes) -> dict[str, object] | None:
    fields = msgspec.json.decode(encoded)
    if not isinstance(fields, dict):
        return None
    return {name: value for name, value in fields.items() if name not in _ENVELOPE}


def _filled_in(command: Open, encounter: str) -> Open:
    options = command.options
    if options.seed is None:
        # Text, because JavaScript would round so large a number.
        options = replace(options, seed=secrets.token_hex(16))
    return replace(command, encounter=encounter, options=options)
