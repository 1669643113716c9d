"""The Redis store: a stream for each fight, with an entry for each commit."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from affray.events.commit import Commit
from affray.events.store.blobs import Blobs
from affray.events.store.codec import decode_log, encode_commit
from affray.events.store.errors import (
    Conflict,
    DamagedLog,
    NewerFormat,
    StoreError,
    StoreUnreachable,
)
from affray.events.store.group_commit import GroupCommit
from affray.events.store.protocol import (
    Append,
    Change,
    Feed,
    Listing,
    Records,
    Span,
    Store,
    check_follows,
    storable,
)
from affray.events.store.redis_address import NO_SENTINEL
from affray.events.store.redis_blobs import RedisBlobs
from affray.events.store.redis_changes import RECORDS, RedisChanges
from affray.events.store.redis_connection import Argument, Call, LuaScript, RedisConnection
from affray.events.store.redis_feed import FEED_LENGTH, StoreFeed, list_partition
from affray.events.store.redis_partitions import META, Partitions, key
from affray.events.store.redis_staging import APPENDED, COMMITS_AT_ONCE, append_in_stages

_PAGE = 500
_LARGEST = 2**63

# Returns -1, or on a conflict the log's length. The last commit is compared as well as the
# length, because a failover may have replaced it.
_APPEND = LuaScript(f"""
local log, ids, registry, feed = unpack(KEYS)
local encounter, seq, last_id, last_time, opening, time = unpack(ARGV, 1, 6)
seq = tonumber(seq)

local length = redis.call('XLEN', log)
if length ~= seq then return length end
if seq > 0 then
    local entry = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
    local ok, last = pcall(cjson.decode, entry[2][2])
    if not ok or last.id ~= last_id or last.time ~= last_time then return length end
    local first = redis.call('XRANGE', log, '-', '+', 'COUNT', 1)[1]
    if not string.find(first[2][2], opening, 1, true) then return length end
    for i = 7, #ARGV, 2 do
        if redis.call('HEXISTS', ids, ARGV[i]) == 1 then return length end
    end
end
redis.call('HLEN', registry) -- These fail now, not half-way, if a key is of the wrong type.
redis.call('XLEN', feed)

if seq == 0 then redis.call('DEL', log, ids) end
for i = 7, #ARGV, 2 do
    seq = seq + 1
    redis.call('XADD', log, seq .. '-0', 'commit', ARGV[i + 1])
    redis.call('HSET', ids, ARGV[i], seq)
end
redis.call('HSET', registry, encounter, time)
redis.call('XADD', feed, 'MAXLEN', '~', {FEED_LENGTH}, '*', 'encounter', encounter, 'seq', seq)
return {APPENDED}
""")

# Redis turns a script away at the outset for whatever would stop a write: no memory, a failing
# disk, too few replicas, or being a replica.
_NOTHING = LuaScript("return 1")


class _Prepared(NamedTuple):
    encounter: str
    after: int
    partition: int
    call: Call


class RedisStore(Store):
    """Logs in Redis 7.0 or later, or Valkey: one server or a Cluster."""

    def __init__(
        self, connection: RedisConnection, on_close: Callable[[], None] | None = None
    ) -> None:
        self.address = connection.address.shown
        self.connection = connection
        self.partitions = Partitions(connection)
        self.changes = RedisChanges(connection, self.partitions)
        self._on_close = on_close
        self._groups: dict[int, GroupCommit[_Prepared]] = {}
        self._wait = connection.address.wait

    def append(
        self,
        encounter: str,
        commits: Sequence[Commit],
        after: Commit | None,
        opening: bytes | None = None,
    ) -> None:
        append = self._prepared(encounter, commits, after, opening)
        if after is None and len(commits) > COMMITS_AT_ONCE:
            replies = append_in_stages(self.connection, append.partition, append.call, self._wait)
            if failure := self._failure(append, replies):
                raise failure
            return
        group = self._groups.get(append.partition)
        group = group or self._groups.setdefault(append.partition, GroupCommit(self._flush))
        group.submit(append)

    def append_each(self, appends: Sequence[Append]) -> list[Exception | None]:
        prepared = [self._prepared(*append) for append in appends]
        by_partition = groupby(prepared, lambda append: append.partition)
        return [failure for _, group in by_partition for failure in self._flush(list(group))]

    def apply(self, change: Change) -> None:
        self.changes.apply(change)

    def _prepared(
        self, encounter: str, commits: Sequence[Commit], after: Commit | None, opening: bytes | None
    ) -> _Prepared:
        check_follows(encounter, commits, after)
        if after is None:
            self.partitions.fix()
        partition = self.partitions.of(encounter)
        keys = [
            key(partition, "log", encounter),
            key(partition, "ids", encounter),
            key(partition, "encounters"),
            key(partition, "feed"),
        ]
        seen = (after.seq, after.id, after.time) if after else (0, "", "")
        arguments: list[Argument] = [storable(encounter), *seen, opening or b"", commits[-1].time]
        for commit in commits:
            arguments += (commit.id, encode_commit(commit))
        return _Prepared(encounter, seen[0], partition, (keys, arguments))

    def _flush(self, appends: list[_Prepared]) -> list[Exception | None]:
        outcomes = self.connection.run_each(
            _APPEND, [append.call for append in appends], self._wait
        )
        return list(map(self._failure, appends, outcomes))

    def _failure(self, append: _Prepared, replies: list[Any] | StoreError) -> Exception | None:
        if isinstance(replies, StoreError):
            return replies
        if replies[0] != APPENDED:
            return Conflict(append.encounter, append.after, replies[0])
        return self._unconfirmed(replies)

    def read(self, encounter: str, after: int = 0, until: int | None = None) -> list[Commit]:
        log = self._key("log", encounter)
        after = max(0, min(after, _LARGEST))
        end = "+" if until is None else max(0, min(until, _LARGEST))
        commits: list[Commit] = []
        while True:
            first = after + len(commits) + 1
            page = self.connection.call("XRANGE", log, first, end, "COUNT", _PAGE)
            commits += decode_log([fields[1] for _, fields in page], encounter, first)
            if len(page) < _PAGE:
                return commits

    def read_each(self, spans: Sequence[Span]) -> list[list[Commit] | None]:
        by_partition: dict[int, list[Span]] = {}
        for span in spans:
            by_partition.setdefault(self.partitions.of(span.encounter), []).append(span)
        found: dict[Span, list[Commit] | None] = {}
        for partition, its_spans in by_partition.items():
            for start in range(0, len(its_spans), _PAGE):
                batch = its_spans[start : start + _PAGE]
                found.update(zip(batch, self._read_together(partition, batch), strict=True))
        return [found[span] for span in spans]

    def _read_together(self, partition: int, spans: list[Span]) -> Sequence[list[Commit] | None]:
        reads = [
            ("XRANGE", key(partition, "log", encounter), after + 1, until)
            for encounter, after, until in spans
        ]
        try:
            pages = self.connection.send(key(partition, "feed"), reads)
            return [
                decode_log([fields[1] for _, fields in page], span.encounter, span.after + 1)
                for span, page in zip(spans, pages, strict=True)
            ]
        except (DamagedLog, NewerFormat):
            return super().read_each(spans)  # One by one, to tell which.

    def length(self, encounter: str) -> int:
        return int(self.connection.call("XLEN", self._key("log", encounter)))

    def find(self, encounter: str, command_id: str) -> Commit | None:
        ids = self._key("ids", encounter)
        seq = self.connection.call("HGET", ids, storable(command_id))
        commits = self.read(encounter, int(seq) - 1, int(seq)) if seq else []
        if commits and self._wait:
            # A repeat must not be acknowledged more cheaply than the first try. WAIT counts
            # only this connection's writes, so write the same value again.
            replies = self.connection.send(ids, [("HSET", ids, command_id, seq), *self._wait])
            if failure := self._unconfirmed(replies):
                raise failure
        return commits[0] if commits else None

    def encounters(self) -> list[Listing]:
        found = {
            listing.encounter: listing
            for partition in range(self.partitions.count())
            for listing in list_partition(self.connection, partition)
        }
        return [found[name] for name in sorted(found)]

    def watch(self) -> Feed:
        return StoreFeed(self.connection, self.partitions)

    def records(self, table: str) -> Records:
        return _Records(self.connection, RECORDS + table)

    def tables(self) -> list[str]:
        return sorted(each.removeprefix(RECORDS) for each in self.connection.keys_under(RECORDS))

    def blobs(self) -> Blobs:
        return RedisBlobs(self.connection)

    def ping(self) -> None:
        self.connection.call("EXISTS", META)
        if self.connection.address.cluster:
            for partition in range(self.partitions.count()):
                self.connection.call("EXISTS", key(partition, "feed"))

    def check_writable(self) -> None:
        partitions = range(self.partitions.count() if self.connection.address.cluster else 1)
        for each in (META, *(key(partition, "feed") for partition in partitions)):
            if failure := self._unconfirmed(self.connection.run(_NOTHING, [each], (), self._wait)):
                raise failure

    def close(self) -> None:
        self.connection.close()
        if self._on_close:
            self._on_close()

    def risks(self) -> list[str]:
        """What in the server's settings could lose a fight. Too old a server is an error."""
        try:
            text = self.connection.send(META, [("INFO",)])[0].decode(errors="replace")
        except StoreUnreachable:
            self.ping()  # An ACL may forbid INFO, and that alone is no reason to stop.
            return []
        info = dict(line.split(":", 1) for line in text.splitlines() if ":" in line)
        where = f"Redis at {self.address}"
        if int((version := info.get("redis_version", "7")).split(".")[0]) < 7:
            raise StoreUnreachable(f"{where} is version {version}. Affray needs 7.0 or later.")
        if "sentinel_masters" in info:
            raise StoreUnreachable(f"{where} is a Sentinel. {NO_SENTINEL}")
        if info.get("cluster_enabled") == "1" and not self.connection.address.cluster:
            raise StoreUnreachable(f"{where} is part of a Cluster. Use redis+cluster:// for it.")
        risks = []
        if info.get("role") == "slave" and not self.connection.address.cluster:
            risks.append(f"{where} is a replica, so it takes no commands. Use the primary.")
        if info.get("aof_enabled") == "0":
            risks.append(
                f"{where} has no append-only file, so a crash loses fights. Set appendonly yes."
            )
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            risks.append(
                f"{where} evicts keys ({policy}), which can delete fights. "
                "Set maxmemory-policy noeviction."
            )
        return risks

    def _key(self, kind: str, encounter: str) -> str:
        return key(self.partitions.of(encounter), kind, encounter)

    def _unconfirmed(self, replies: list[Any]) -> StoreError | None:
        wanted = self.connection.address.replicas
        if wanted and replies[-1] < wanted:
            return StoreUnreachable(
                f"Redis at {self.address} has the command, but only {replies[-1]} of {wanted} "
                "replicas confirmed it. Send it again with the same id when they are back."
            )
        return None


class _Records(Records):
    def __init__(self, connection: RedisConnection, hash_key: str) -> None:
        self._connection = connection
        self._key = hash_key

    def get(self, key: str) -> str | None:
        value = self._connection.call("HGET", self._key, storable(key))
        return None if value is None else str(value, "utf-8")

    def put(self, key: str, value: str) -> None:
        self._connection.call("HSET", self._key, storable(key), value)

    def setdefault(self, key: str, value: str) -> str:
        field = (self._key, storable(key))
        kept = self._connection.send(self._key, [("HSETNX", *field, value), ("HGET", *field)])[1]
        return value if kept is None else str(kept, "utf-8")

    def delete(self, key: str) -> bool:
        return bool(self._connection.call("HDEL", self._key, storable(key)))

    def all(self) -> dict[str, str]:
        flat = [part.decode() for part in self._connection.call("HGETALL", self._key)]
        return dict(zip(flat[::2], flat[1::2], strict=True))
