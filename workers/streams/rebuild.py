"""Make again, from the logs alone, all that is derived from them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from affray.events.store import DamagedLog, NewerFormat
from affray.events.store.redis_connection import LuaScript
from affray.events.store.redis_feed import list_partition
from affray.events.store.redis_partitions import key
from affray.events.store.redis_published import AUDIENCES, notice
from affray.events.store.redis_store import RedisStore
from affray.workers.streams.projector import Projector

_EXPLANATION = "This stream is being rebuilt: every event follows again."
_STEP = 2000

# Trimming empties a stream and keeps its consumer groups, which deleting it would not.
_RESET = LuaScript("""
redis.call('INCR', KEYS[1])
redis.call('DEL', KEYS[2])
for i = 3, #KEYS do
    if redis.call('TYPE', KEYS[i]).ok ~= 'stream' then redis.call('DEL', KEYS[i]) end
    redis.call('XTRIM', KEYS[i], 'MAXLEN', 0)
    redis.call('XADD', KEYS[i], '*', unpack(ARGV))
end
""")


class Rebuilt(NamedTuple):
    fights: int
    skipped: dict[str, str]
    """The fights that could not be published, and why."""


def rebuild(store: RedisStore) -> Rebuilt:
    """Safe beside running workers, which also finish the job if this is cut short."""
    fights = 0
    skipped: dict[str, str] = {}
    for partition in range(store.partitions.count()):
        for name in set(_logs_in(store, partition)):
            try:
                _restore_indexes(store, partition, name)
            except (DamagedLog, NewerFormat) as error:
                skipped[name] = str(error)
        _unpublish_deleted_fights(store, partition)
        streams = [key(partition, "events", audience) for audience in AUDIENCES]
        keys = [key(partition, "rebuilds"), key(partition, "published"), *streams]
        for stream in streams:
            _shorten(store, stream)
        store.connection.run(_RESET, keys, notice("rebuilt", "", _EXPLANATION))
        projector = Projector(store, partition)
        projector.catch_up()
        fights += store.connection.call("HLEN", key(partition, "published"))
        skipped |= projector.skipped
    return Rebuilt(fights, skipped)


def _shorten(store: RedisStore, stream: str) -> None:
    """In steps, since Redis answers nobody while it frees a long stream."""
    with suppress(DamagedLog):  # It is not a stream, and the reset replaces it.
        while store.connection.call("XTRIM", stream, "MAXLEN", "~", _STEP, "LIMIT", _STEP):
            pass


def _logs_in(store: RedisStore, partition: int) -> Iterator[str]:
    """Found by their keys, since the list of fights may itself be lost."""
    prefix, cursor = key(partition, "log", ""), b"0"
    while True:
        scan = ("SCAN", cursor, "MATCH", f"{prefix}*", "COUNT", 1000)
        [(cursor, found)] = store.connection.send(prefix, [scan])
        yield from (log.decode(errors="replace").removeprefix(prefix) for log in found)
        if cursor == b"0":
            return


def _restore_indexes(store: RedisStore, partition: int, name: str) -> None:
    """List the fight and its command ids again, if they are missing. It only ever adds."""
    fights, ids = key(partition, "encounters"), key(partition, "ids", name)
    listed, known = store.connection.send(ids, [("HEXISTS", fights, name), ("HLEN", ids)])
    if listed and known >= store.length(name):
        return
    if commits := store.read(name):
        store.partitions.fix()
        indexing = [("HSETNX", ids, commit.id, commit.seq) for commit in commits]
        store.connection.send(ids, [*indexing, ("HSETNX", fights, name, commits[-1].time)])


def _unpublish_deleted_fights(store: RedisStore, partition: int) -> None:
    call = store.connection.call
    published = {name.decode() for name in call("HKEYS", key(partition, "published"))}
    stored = {fight.encounter for fight in list_partition(store.connection, partition)}
    for name in published - stored:
        for audience in AUDIENCES:
            call("DEL", key(partition, "state", audience, name))
            call("SREM", key(partition, "fights", audience), name)
