"""Affray's `decide` and `evolve` on the `eventsourcing` library and SQLite, set up three ways.

Each skips the library's slow parts: its Aggregate class, its checks of protocols at run time, its
notification log, and the copying and re-reading of cached aggregates.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

import msgspec
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from affray.core.decide import decide
from affray.core.dice import SeededDice
from affray.core.evolve import evolve
from affray.core.state import State
from affray.events.commands import Open
from affray.events.commands.parsing import read_command
from affray.events.commit import AnyEvent
from affray.events.outcomes import Event
from benchmarks.harness import require

STOCK = "eventsourcing, its own mapper"
MSGSPEC = "eventsourcing, msgspec"
PACKED = "eventsourcing, msgspec, a row per command"

_FULL = 2
_Events = tuple[AnyEvent, ...]


class Happened:
    """A domain event, as the library calls it: one row."""

    originator_id: str

    def __init__(self, originator_id: str, originator_version: int, events: Any) -> None:
        self.originator_id = originator_id
        self.originator_version = originator_version
        self.events = events


class _MsgspecMapper(Mapper[str]):
    """Straight between MessagePack and Affray's own structs."""

    _encode = msgspec.msgpack.Encoder().encode
    _decode = msgspec.msgpack.Decoder(_Events).decode

    def to_stored_event(self, row: Any) -> StoredEvent:
        return StoredEvent(row.originator_id, row.originator_version, "", self._encode(row.events))

    def to_domain_event(self, row: Any) -> Any:
        return Happened(row.originator_id, row.originator_version, self._decode(row.state))


class Peer:
    """Fights in one file. A fight takes commands from one thread at a time."""

    def __init__(self, set_up: str, path: Path) -> None:
        self._set_up = set_up
        self._datastore = SQLiteDatastore(
            str(path), lock_timeout=60, pool_timeout=60, originator_id_type="text"
        )
        recorder = SQLiteAggregateRecorder(self._datastore)
        recorder.create_table()
        with self._datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            require(cursor.fetchone()[0] == _FULL, "This SQLite does not fsync each commit.")
        mapper = (Mapper[str] if set_up == STOCK else _MsgspecMapper)(JSONTranscoder())
        self._store: Any = EventStore(mapper, recorder)
        self._cache: dict[str, tuple[State, int, int]] = {}

    def handle(self, fight: str, given: bytes) -> None:
        state, seq, version = self._cache.get(fight) or (State(), 0, 0)
        command = read_command(given)
        if isinstance(command, Open):
            command = msgspec.structs.replace(command, encounter=fight)
        events, state = decide(state, command, SeededDice(state.options.seed, seq + 1))
        self._cache[fight] = state, seq + 1, self.save(fight, [events], version)

    def save(self, fight: str, commits: Iterable[Sequence[Event]], version: int = 0) -> int:
        """Store in one transaction, and return the new version."""
        rows: Iterable[Any] = commits
        if self._set_up != PACKED:
            rows = zip(chain.from_iterable(commits))
        if self._set_up == STOCK:
            rows = map(msgspec.to_builtins, rows)
        happened = [Happened(fight, number, row) for number, row in enumerate(rows, version + 1)]
        self._store.put(happened)
        return version + len(happened)

    def replay(self, fight: str) -> State:
        state = State()
        events: Any = [event for row in self._store.get(fight) for event in row.events]
        evolve(state, *(msgspec.convert(events, _Events) if self._set_up == STOCK else events))
        return state

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._datastore.close()
