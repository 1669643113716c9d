"""Who works on which partition.

The live workers of a role divide the partitions among themselves. A lease on each partition
keeps two of them from working on it at once, while they disagree about who is alive.
"""

import time

from affray.events.store.redis_connection import LuaScript, RedisConnection
from affray.events.store.redis_partitions import key

_CHECK_IN = LuaScript("""
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
return redis.call('ZRANGE', KEYS[1], 0, -1)
""")

_TAKE = LuaScript("""
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
""")

_GIVE_UP = LuaScript("""
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")


class Membership:
    """The live workers of one role, as one of them sees it."""

    def __init__(self, connection: RedisConnection, role: str, worker: str, seconds: float) -> None:
        self._connection = connection
        self._key = f"affray:crew:{role}"
        self._worker = worker
        self._milliseconds = int(seconds * 1000)

    def check_in(self, partitions: int) -> range:
        """Say that this worker is alive, and return its share of the partitions."""
        alive = sorted(
            self._connection.run(_CHECK_IN, [self._key], [self._worker, self._milliseconds])[0]
        )
        return range(alive.index(self._worker.encode()), partitions, len(alive))

    def leave(self) -> None:
        self._connection.call("ZREM", self._key, self._worker)


class Lease:
    """The sole right to one role in one partition, for as long as it is renewed."""

    def __init__(
        self, connection: RedisConnection, partition: int, role: str, worker: str, seconds: float
    ) -> None:
        self._connection = connection
        self._key = key(partition, "lease", role)
        self._worker = worker
        self._seconds = seconds
        self._good_until = 0.0

    def is_held(self) -> bool:
        """By this machine's clock, which gives the lease up a little before Redis does."""
        return time.monotonic() < self._good_until

    def take(self) -> bool:
        """Take or renew it, unless another worker has it."""
        asked = time.monotonic()
        [taken] = self._connection.run(
            _TAKE, [self._key], [self._worker, int(self._seconds * 1000)]
        )
        self._good_until = asked + 0.9 * self._seconds if taken else 0.0
        return bool(taken)

    def give_up(self) -> None:
        self._good_until = 0.0
        self._connection.run(_GIVE_UP, [self._key], [self._worker])
