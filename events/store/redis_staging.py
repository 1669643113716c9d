"""Stores a long new log whole or not at all, without keeping Redis from its other clients.

The log is written in short steps under keys that expire, and renamed into place in the last.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from affray.events.store.errors import StoreError
from affray.events.store.redis_connection import Call, Command, LuaScript, RedisConnection
from affray.events.store.redis_feed import FEED_LENGTH
from affray.events.store.redis_partitions import key

COMMITS_AT_ONCE = 250
APPENDED = -1
_KEPT_SECONDS = 600

_STAGE = LuaScript(f"""
local log, ids = unpack(KEYS)
local seq = redis.call('XLEN', log)
for i = 1, #ARGV, 2 do
    seq = seq + 1
    redis.call('XADD', log, seq .. '-0', 'commit', ARGV[i + 1])
    redis.call('HSET', ids, ARGV[i], seq)
end
redis.call('EXPIRE', log, {_KEPT_SECONDS})
redis.call('EXPIRE', ids, {_KEPT_SECONDS})
""")

_PUT_IN_PLACE = LuaScript(f"""
local log, ids, registry, feed, staged_log, staged_ids = unpack(KEYS)
local encounter, seq, time = unpack(ARGV)
local length = redis.call('XLEN', log)
if length ~= 0 then return length end
if redis.call('XLEN', staged_log) ~= tonumber(seq) or redis.call('EXISTS', staged_ids) == 0 then
    return redis.error_reply('ERR part of the new log was lost on the way, so none was stored')
end
redis.call('HLEN', registry) -- These fail now, not half-way, if a key is of the wrong type.
redis.call('XLEN', feed)

redis.call('RENAME', staged_log, log)
redis.call('RENAME', staged_ids, ids)
redis.call('PERSIST', log)
redis.call('PERSIST', ids)
redis.call('HSET', registry, encounter, time)
redis.call('XADD', feed, 'MAXLEN', '~', {FEED_LENGTH}, '*', 'encounter', encounter, 'seq', seq)
return {APPENDED}
""")


def append_in_stages(
    connection: RedisConnection, partition: int, append: Call, then: Sequence[Command]
) -> list[Any]:
    """Takes the keys and arguments of the store's append script, and replies as that does."""
    keys, (encounter, _, _, _, _, time, *ids_and_entries) = append
    token, step = secrets.token_hex(8), 2 * COMMITS_AT_ONCE
    staged = [key(partition, "staged", token, kind) for kind in ("entries", "ids")]
    try:
        for first in range(0, len(ids_and_entries), step):
            connection.run(_STAGE, staged, ids_and_entries[first : first + step])
        arguments = [encounter, len(ids_and_entries) // 2, time]
        return connection.run(_PUT_IN_PLACE, [*keys, *staged], arguments, then)
    finally:
        with suppress(StoreError):
            connection.call("UNLINK", *staged)
