"""Publishes one partition's commits as event streams and state keys, each event exactly once."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from msgspec.json import encode

from affray.events.commit import Commit
from affray.events.outcomes import Rewound
from affray.events.store import DamagedLog, NewerFormat, StoreError
from affray.events.store.redis_connection import Argument, Call, LuaScript
from affray.events.store.redis_partitions import key
from affray.events.store.redis_published import AUDIENCES, FIELDS, STREAM_FORMAT
from affray.events.store.redis_store import RedisStore
from affray.workers.repository import (
    Checkpoint,
    Entry,
    Key,
    LogReplaced,
    Repository,
    detecting_damage,
    read_after,
)
from affray.workers.streams.publication import Publication

EVENTS_LENGTH = 100_000
_COMMITS_AT_ONCE = 100
_QUICKLY_READ = 1000
_CACHE_SIZE = 10_000

_log = logging.getLogger(__name__)

# The checkpoint moves with the output, and only from where the projector found it. So two
# projectors, or a projector and a rebuild, cannot both publish a commit. Nor is anything
# published of a log that was deleted after it was read.
_PUBLISH = LuaScript(f"""
local checkpoints, streams, states = KEYS[1], {{KEYS[2], KEYS[3]}}, {{KEYS[4], KEYS[5]}}
local lists, log = {{KEYS[6], KEYS[7]}}, KEYS[8]
local encounter, found, reached, opening = unpack(ARGV, 1, 4)
if (redis.call('HGET', checkpoints, encounter) or '') ~= found then return 0 end
local seq, time = string.match(reached, '(%d+) (.*)')
local first, last = redis.call('XRANGE', log, 1, 1)[1], redis.call('XRANGE', log, seq, seq)[1]
if not (first and last and string.find(first[2][2], opening, 1, true)) then return 0 end
local decoded, commit = pcall(cjson.decode, last[2][2])
if decoded and commit.time ~= time then return 0 end
for audience = 1, 2 do -- These fail now, not half-way, if a key is of the wrong type.
    redis.call('XLEN', streams[audience])
    redis.call('SCARD', lists[audience])
end

local at = 7
while ARGV[at] do -- What one audience sees of one commit, and then three values for each event.
    local audience, count, ends, seq, action, id, time = unpack(ARGV, at, at + 6)
    local stream, format = streams[tonumber(audience)], '{STREAM_FORMAT}'
    at, count = at + 7, tonumber(count)
    for index = 0, count - 1 do
        local last = index == count - 1 and ends or '0'
        local type, text, data = ARGV[at], ARGV[at + 1], ARGV[at + 2]
        redis.call('XADD', stream, '*', {", ".join(f"'{name}', {name}" for name in FIELDS)})
        at = at + 3
    end
end
for audience = 1, 2 do
    redis.call('XTRIM', streams[audience], 'MAXLEN', '~', {EVENTS_LENGTH})
    if ARGV[4 + audience] == '' then
        redis.call('DEL', states[audience])
        redis.call('SREM', lists[audience], encounter)
    else
        redis.call('SET', states[audience], ARGV[4 + audience])
        redis.call('SADD', lists[audience], encounter)
    end
end
redis.call('HSET', checkpoints, encounter, reached)
return 1
""")


class Progress(NamedTuple):
    """What one call did for one fight."""

    done: bool
    put_off: bool = False
    """It was not quick, so it was not begun."""


class _Prepared(NamedTuple):
    call: Call
    reaches: int


class Publisher:
    """Threads may share it."""

    def __init__(
        self, store: RedisStore, partition: int, report_lag: Callable[[float], None]
    ) -> None:
        self.skipped: dict[str, str] = {}
        self._store = store
        self._connection = store.connection
        self._partition = partition
        self._report_lag = report_lag
        self._checkpoints = key(partition, "published")
        self._lists = [key(partition, "fights", audience) for audience in AUDIENCES]
        self._publications = Repository(store, self._build, _CACHE_SIZE)

    def publish(self, due: Mapping[str, int], *, quickly: bool = False) -> dict[str, Progress]:
        """Take each fight one batch nearer to the seq that is due, in one write."""
        if not due:
            return {}
        checkpoints, listed = self._connection.send(
            self._checkpoints,
            [("HMGET", self._checkpoints, *due), ("SMISMEMBER", self._lists[0], *due)],
        )
        progress: dict[str, Progress] = {}
        ready: dict[str, _Prepared] = {}
        for name, checkpoint, is_listed in zip(due, checkpoints, listed, strict=True):
            found = self._prepare_or_skip(name, (checkpoint or b"").decode(), is_listed, quickly)
            if isinstance(found, _Prepared):
                ready[name] = found
            else:
                progress[name] = found
        calls = [prepared.call for prepared in ready.values()]
        outcomes = self._connection.run_each(_PUBLISH, calls) if calls else []
        for (name, prepared), outcome in zip(ready.items(), outcomes, strict=True):
            if isinstance(outcome, StoreError):
                raise outcome
            done = bool(outcome[0]) and prepared.reaches >= due[name]
            progress[name] = Progress(done)
        return progress

    def _build(self, fight: Key, published: list[Commit]) -> Publication:
        return Publication(fight.encounter, published, partial(self._store.read, fight.encounter))

    def _prepare_or_skip(
        self, name: str, checkpoint: str, is_listed: bool, quickly: bool
    ) -> _Prepared | Progress:
        """One fight that cannot be read or narrated must not hold up the others."""
        self.skipped.pop(name, None)
        try:
            read_log = partial(self._store.read, name)
            with self._publications.locked(name) as entry, detecting_damage(name, read_log):
                return self._prepare(name, checkpoint, is_listed, quickly, entry)
        except Exception as error:
            if isinstance(error, StoreError) and not isinstance(error, DamagedLog | NewerFormat):
                raise
            self.skipped[name] = str(error)
            bug = None if isinstance(error, StoreError) else error
            _log.error("cannot publish", extra={"encounter": name, "error": error}, exc_info=bug)
            return Progress(done=True)

    def _prepare(
        self, name: str, checkpoint: str, is_listed: bool, quickly: bool, cached: Entry[Publication]
    ) -> _Prepared | Progress:
        """The call that publishes a fight's next commits, or why there is none."""
        if cached.value and _checkpoint(cached.value.last) != checkpoint:
            cached.value = None  # Its last call failed, or another projector has been at work.
        last = cached.value.last if cached.value else _read_checkpoint(checkpoint)
        try:
            until = (last.seq if last else 0) + _COMMITS_AT_ONCE
            commits = read_after(self._store, name, last, until)  # The script checks its opening.
        except LogReplaced:  # What is there now is published from its start.
            cached.value, commits = None, self._store.read(name, until=_COMMITS_AT_ONCE)
        if commits and quickly and not _is_quick(commits, is_cached=bool(cached.value)):
            return Progress(done=False, put_off=True)
        if commits:
            self._note_lag(commits[0])
            publication = cached.value or cached.load(until=commits[0].seq - 1)
            cached.extend(commits)
        elif last and not is_listed:  # An older Affray published it, and kept no lists.
            publication = cached.load(until=last.seq)
        else:
            return Progress(done=True)
        if not (reached := publication.last):
            return Progress(done=True)
        call = self._call(name, checkpoint, publication, cached.opening or b"")
        return _Prepared(call, reached.seq)

    def _call(self, name: str, checkpoint: str, publication: Publication, opening: bytes) -> Call:
        entries: list[Argument] = []
        for audience, seen in publication.take_views():
            entries += (AUDIENCES.index(audience) + 1, len(seen.lines), int(not seen.waits))
            entries += (seen.seq, seen.action, seen.id, seen.time)
            for line in seen.lines:
                entries += (line.type, line.text, encode(line.event))
        states = publication.states()
        keys = [
            self._checkpoints,
            *(key(self._partition, "events", audience) for audience in AUDIENCES),
            *(key(self._partition, "state", audience, name) for audience in AUDIENCES),
            *self._lists,
            key(self._partition, "log", name),
        ]
        return keys, [name, checkpoint, _checkpoint(publication.last), opening, *states, *entries]

    def _note_lag(self, commit: Commit) -> None:
        with suppress(ValueError, TypeError):  # An imported log may give any time.
            waited = datetime.now(UTC) - datetime.fromisoformat(commit.time)
            self._report_lag(max(0, waited.total_seconds()))


def _is_quick(commits: Sequence[Commit], *, is_cached: bool) -> bool:
    """An undo reads the whole log, and narrates again all that it cancels or restores."""
    undos = [first for commit in commits if isinstance(first := commit.events[0], Rewound)]
    narrated = len(commits) + sum(len(undo.cancels) + len(undo.restores) for undo in undos)
    read = commits[-1].seq if undos or not is_cached else 0
    return narrated < _COMMITS_AT_ONCE and read < _QUICKLY_READ


def _checkpoint(commit: Commit | None) -> str:
    return f"{commit.seq} {commit.time}" if commit else ""


def _read_checkpoint(text: str) -> Checkpoint | None:
    seq, _, time = text.partition(" ")
    return Checkpoint(int(seq), time) if text else None
