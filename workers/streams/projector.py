"""Publishes one partition's commits as event streams and state keys, each event exactly once."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice

from affray.events.commit import Commit
from affray.events.store import DamagedLog, NewerFormat, StoreError
from affray.events.store.redis_connection import Argument, Call, LuaScript
from affray.events.store.redis_feed import PartitionFeed, list_partition
from affray.events.store.redis_partitions import key
from affray.events.store.redis_published import AUDIENCES, FIELDS, purge_deleted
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
_FIGHTS_AT_ONCE = 50
_COMMITS_AT_ONCE = 200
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

local width = {2 * len(FIELDS)}
for i = 7, #ARGV, width + 1 do
    local stream = streams[tonumber(ARGV[i])]
    redis.call('XADD', stream, 'MAXLEN', '~', {EVENTS_LENGTH}, '*', unpack(ARGV, i + 1, i + width))
end
for audience = 1, 2 do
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


class Projector:
    """Follows the feed. It begins, and follows a rebuild, by comparing logs with checkpoints."""

    def __init__(
        self, store: RedisStore, partition: int, report_lag: Callable[[float], None] | None = None
    ) -> None:
        self.skipped: dict[str, str] = {}
        """The fights that could not be published, and why. Their next commit tries again."""
        self._store = store
        self._connection = store.connection
        self._partition = partition
        self._report_lag = report_lag or (lambda _: None)
        self._checkpoints = key(partition, "published")
        self._lists = [key(partition, "fights", audience) for audience in AUDIENCES]
        self._feed = PartitionFeed(store.connection, partition)
        self._publications = Repository(store, self._build, _CACHE_SIZE)
        self._due: dict[str, int] = {}
        self._rebuilds: object = object()

    def step(self, wait: float) -> None:
        """Publish one batch, waiting up to `wait` seconds for it."""
        self._sweep_if_rebuilt()
        if not self._due:
            self._due = self._feed.poll(wait)
            if 0 in self._due.values():
                purge_deleted(self._connection, self._partition)
        if self._due:
            self._publish_some()
        else:
            self._report_lag(0)

    def catch_up(self) -> None:
        """Publish all that the logs hold now."""
        self._sweep_if_rebuilt()
        while self._due:
            self._publish_some()

    def _sweep_if_rebuilt(self) -> None:
        rebuilds = self._connection.call("GET", key(self._partition, "rebuilds"))
        if rebuilds != self._rebuilds:
            purge_deleted(self._connection, self._partition)  # If a deletion was cut short.
            self._rebuilds = rebuilds
            fights = sorted(list_partition(self._connection, self._partition), key=lambda f: f.time)
            self._due = {fight.encounter: fight.seq for fight in fights}

    def _publish_some(self) -> None:
        names = list(islice(self._due, _FIGHTS_AT_ONCE))
        checkpoints, listed = self._connection.send(
            self._checkpoints,
            [("HMGET", self._checkpoints, *names), ("SMISMEMBER", self._lists[0], *names)],
        )
        ready: dict[str, tuple[int, Call]] = {}
        for name, checkpoint, is_listed in zip(names, checkpoints, listed, strict=True):
            if prepared := self._prepare_or_skip(name, (checkpoint or b"").decode(), is_listed):
                ready[name] = prepared
            else:
                del self._due[name]
        if not ready:
            return
        outcomes = self._connection.run_each(_PUBLISH, [call for _, call in ready.values()])
        for (name, (reached, _)), outcome in zip(ready.items(), outcomes, strict=True):
            if isinstance(outcome, StoreError):
                raise outcome
            if outcome[0] and reached >= self._due[name]:
                del self._due[name]

    def _build(self, fight: Key, published: list[Commit]) -> Publication:
        return Publication(fight.encounter, published, partial(self._store.read, fight.encounter))

    def _prepare_or_skip(
        self, name: str, checkpoint: str, is_listed: bool
    ) -> tuple[int, Call] | None:
        """One fight that cannot be read or narrated must not hold up the others."""
        self.skipped.pop(name, None)
        try:
            read_log = partial(self._store.read, name)
            with self._publications.locked(name) as entry, detecting_damage(name, read_log):
                return self._prepare(name, checkpoint, is_listed, entry)
        except Exception as error:
            if isinstance(error, StoreError) and not isinstance(error, DamagedLog | NewerFormat):
                raise
            self.skipped[name] = str(error)
            bug = None if isinstance(error, StoreError) else error
            _log.error("cannot publish", extra={"encounter": name, "error": error}, exc_info=bug)
            return None

    def _prepare(
        self, name: str, checkpoint: str, is_listed: bool, cached: Entry[Publication]
    ) -> tuple[int, Call] | None:
        """The call that publishes a fight's next commits, and the seq that it would reach."""
        if cached.value and _checkpoint(cached.value.last) != checkpoint:
            cached.value = None  # Its last call failed, or another projector has been at work.
        last = cached.value.last if cached.value else _read_checkpoint(checkpoint)
        try:
            until = (last.seq if last else 0) + _COMMITS_AT_ONCE
            opening = cached.opening if cached.value else None
            commits = read_after(self._store, name, last, until, opening=opening)
        except LogReplaced:  # What is there now is published from its start.
            cached.value, commits = None, self._store.read(name, until=_COMMITS_AT_ONCE)
        if commits:
            self._note_lag(commits[0])
            publication = cached.value or cached.load(until=commits[0].seq - 1)
            cached.extend(commits)
        elif last and not is_listed:  # An older Affray published it, and kept no lists.
            publication = cached.load(until=last.seq)
        else:
            return None
        return self._call(name, checkpoint, publication, cached.opening or b"")

    def _call(
        self, name: str, checkpoint: str, publication: Publication, opening: bytes
    ) -> tuple[int, Call] | None:
        if not (reached := publication.last):
            return None
        entries: list[Argument] = []
        for audience, fields in publication.take_entries():
            entries += (AUDIENCES.index(audience) + 1, *fields)
        states = publication.states()
        keys = [
            self._checkpoints,
            *(key(self._partition, "events", audience) for audience in AUDIENCES),
            *(key(self._partition, "state", audience, name) for audience in AUDIENCES),
            *self._lists,
            key(self._partition, "log", name),
        ]
        arguments = [name, checkpoint, _checkpoint(reached), opening, *states, *entries]
        return reached.seq, (keys, arguments)

    def _note_lag(self, commit: Commit) -> None:
        with suppress(ValueError, TypeError):  # An imported log may give any time.
            waited = datetime.now(UTC) - datetime.fromisoformat(commit.time)
            self._report_lag(max(0, waited.total_seconds()))


def _checkpoint(commit: Commit | None) -> str:
    return f"{commit.seq} {commit.time}" if commit else ""


def _read_checkpoint(text: str) -> Checkpoint | None:
    seq, _, time = text.partition(" ")
    return Checkpoint(int(seq), time) if text else None
