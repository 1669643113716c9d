"""A `Change` in Redis, made whole or not at all.

One server runs it as one script. A Cluster can run only one slot's part at a time, so there the
parts are checked, then written to a journal, then run. Whoever finds a journal entry finishes it.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from affray.events.store.codec import encode_commit
from affray.events.store.errors import Conflict, StoreUnreachable
from affray.events.store.protocol import Append, Change, check_follows, storable
from affray.events.store.redis_blobs import BLOBS
from affray.events.store.redis_connection import Argument, LuaScript, RedisConnection
from affray.events.store.redis_feed import FEED_LENGTH
from affray.events.store.redis_partitions import Partitions, key
from affray.events.store.redis_published import AUDIENCES, DELETED, notice, purge_deleted

RECORDS = "affray:records:"
JOURNAL = "affray:changes"
_DONE_SECONDS = 7 * 24 * 3600

# ARGV is a list of steps: a command, its key's number, a count, and that many arguments.
# Checks come first. `IF` skips the next step unless the one before it changed something.
_STEPS = f"""
local at, reply, skip = 1, 0, false
while at <= #ARGV do
    local command, key, count = ARGV[at], KEYS[tonumber(ARGV[at + 1])], tonumber(ARGV[at + 2])
    if skip then
        skip = false
    elseif command == 'IF' then
        skip = reply == 0
    elseif command == 'ONCE' then
        if not redis.call('SET', key, 1, 'NX', 'EX', {_DONE_SECONDS}) then return {{}} end
    elseif command == 'EXPECT' then
        local length = redis.call('XLEN', key)
        if length ~= tonumber(ARGV[at + 4]) then return {{ARGV[at + 3], ARGV[at + 4], length}} end
    elseif command == 'HOLDS' then
        local size = redis.call('HLEN', key)
        local same = size * 2 == count
        for field = at + 3, at + 1 + count, 2 do
            same = same and redis.call('HGET', key, ARGV[field]) == ARGV[field + 1]
        end
        if not same then return {{key, count / 2, size}} end
    else
        reply = redis.call(command, key, unpack(ARGV, at + 3, at + 2 + count))
    end
    at = at + 3 + count
end
return {{}}
"""
_RUN = LuaScript(_STEPS)
_RUN_WHEN_FULL = LuaScript(_STEPS, when_full=True)

Step = tuple[str, str, list[Any]]
"""A command, its key and its arguments."""
_READS = {"XADD": "XLEN", "HSET": "HLEN", "HDEL": "HLEN", "SADD": "SCARD", "SREM": "SCARD"}


class _Part(Struct):
    """Steps whose keys share a slot."""

    tag: str
    writes: list[Step]
    expected: list[Step] = []
    deletes: bool = False

    @property
    def checks(self) -> list[Step]:
        """Lua has no rollback, so a key of the wrong type must fail before the first write."""
        deleted = {at for command, at, _ in self.writes if command == "DEL"}
        typed = [step for step in self.writes if step[0] in _READS and step[1] not in deleted]
        reads = {(_READS[command], at) for command, at, _ in typed}
        return [*self.expected, *((command, at, []) for command, at in sorted(reads))]


class RedisChanges:
    def __init__(self, connection: RedisConnection, partitions: Partitions) -> None:
        self._connection = connection
        self._partitions = partitions

    def apply(self, change: Change) -> None:
        if change.appends:
            self._partitions.fix()
        parts = list(self._parts(change))
        script = _RUN if change.adds else _RUN_WHEN_FULL
        if cluster := self._connection.address.cluster:
            self.finish()
        if cluster and len(parts) > 1:
            self._apply_in_cluster(parts, script)
        elif parts:
            checks = [step for part in parts for step in part.checks]
            self._run(script, [*checks, *(step for part in parts for step in part.writes)])
        for partition in {self._partitions.of(name) for name in change.deletions}:
            purge_deleted(self._connection, partition)

    def finish(self) -> None:
        """Run the rest of any change whose process was cut short. Each part is run once."""
        flat = self._connection.call("HGETALL", JOURNAL)
        for id, encoded in zip(flat[::2], flat[1::2], strict=True):
            for number, part in enumerate(msgspec.msgpack.decode(encoded, type=list[_Part])):
                once: Step = ("ONCE", f"affray:{{{part.tag}}}:changed:{id.decode()}:{number}", [])
                try:
                    self._run(_RUN_WHEN_FULL, [once, *part.checks, *part.writes])
                except Conflict:
                    continue  # The fight was opened or played on after the checks, and that stands.
            self._connection.call("HDEL", JOURNAL, id)

    def _apply_in_cluster(self, parts: list[_Part], script: LuaScript) -> None:
        for part in parts:
            self._run(script, part.checks)
            if part.deletes:
                part.expected = []  # Its tokens are about to go, so a late command cannot save it.
        entry = [secrets.token_hex(8), msgspec.msgpack.encode(parts)]
        self._run(script, [("HSET", JOURNAL, entry)])
        self.finish()

    def _run(self, script: LuaScript, steps: Sequence[Step]) -> None:
        numbers: dict[str, int] = {}
        flat: list[Argument] = []
        for command, at, arguments in steps:
            flat += (command, numbers.setdefault(at, len(numbers) + 1), len(arguments), *arguments)
        address = self._connection.address
        replies = self._connection.run(script, list(numbers), flat, address.wait)
        if replies[0]:
            encounter, expected, found = replies[0]
            raise Conflict(encounter.decode(), int(expected), found)
        if address.replicas and replies[-1] < address.replicas:
            raise StoreUnreachable(
                f"Redis at {address.shown} has the change, but only {replies[-1]} of "
                f"{address.replicas} replicas confirmed it. Check them."
            )

    def _parts(self, change: Change) -> Iterator[_Part]:
        """What goes, goes before the logs, so that no token outlives its fight."""
        gone, added = defaultdict[str, list[Step]](list), defaultdict[str, list[Step]](list)
        for (table, name), text in change.records.items():
            _note(gone, added, RECORDS + table, storable(name), text)
        for name, data in change.blobs.items():
            _note(gone, added, BLOBS, name, data)
        holds: dict[str, list[Step]] = {
            RECORDS + table: [("HOLDS", RECORDS + table, [*chain(*seen.items())])]
            for table, seen in change.seen.items()
        }
        yield from (_Part(tag, steps, holds.pop(tag, [])) for tag, steps in gone.items())
        appends = {append.encounter: append for append in change.appends}
        for name in {**change.deletions, **appends}:
            yield self._of_fight(name, change, appends.get(name))
        yield from (_Part(tag, steps, holds.pop(tag, [])) for tag, steps in added.items())

    def _of_fight(self, encounter: str, change: Change, append: Append | None) -> _Part:
        partition, name = self._partitions.of(encounter), storable(encounter)
        part = _Part(str(partition), [], deletes=encounter in change.deletions)
        length = append.after.seq if append and append.after else 0
        expected = change.deletions.get(encounter, length)
        if expected is not None:
            part.expected.append(("EXPECT", key(partition, "log", name), [name, expected]))
        if part.deletes:
            part.writes += _deleting(partition, name)
        if append:
            part.writes += _appending(partition, name, append)
        return part


def _note(
    gone: dict[str, list[Step]],
    added: dict[str, list[Step]],
    at: str,
    field: str,
    value: str | bytes | None,
) -> None:
    if value is None:
        gone[at].append(("HDEL", at, [field]))
    else:
        added[at].append(("HSET", at, [field, value]))


def _deleting(partition: int, name: str) -> Iterator[Step]:
    yield "DEL", key(partition, "log", name), []
    yield "DEL", key(partition, "ids", name), []
    yield "HDEL", key(partition, "encounters"), [name]
    for audience in AUDIENCES:
        stream = key(partition, "events", audience)
        yield "SREM", key(partition, "fights", audience), [name]
        yield "DEL", key(partition, "state", audience, name), []
        yield "IF", stream, []  # Whoever was not told of the fight does not learn its name now.
        yield "XADD", stream, ["*", *notice(DELETED, name, "The fight was deleted.")]
    yield "HDEL", key(partition, "published"), [name]
    yield "IF", key(partition, "purges"), []
    yield "SADD", key(partition, "purges"), [name]
    yield _news(partition, name, 0)


def _appending(partition: int, name: str, append: Append) -> Iterator[Step]:
    check_follows(name, append.commits, append.after)
    if not append.after:
        yield "DEL", key(partition, "ids", name), []
    for commit in append.commits:
        entry = [f"{commit.seq}-0", "commit", encode_commit(commit)]
        yield "XADD", key(partition, "log", name), entry
        yield "HSET", key(partition, "ids", name), [commit.id, commit.seq]
    yield "HSET", key(partition, "encounters"), [name, append.commits[-1].time]
    yield _news(partition, name, append.commits[-1].seq)


def _news(partition: int, name: str, seq: int) -> Step:
    entry = ["MAXLEN", "~", FEED_LENGTH, "*", "encounter", name, "seq", seq]
    return "XADD", key(partition, "feed"), entry
