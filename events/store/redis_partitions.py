"""Partitions: which one a fight belongs to, and the keys that each one holds."""

from zlib import crc32

from affray.events.store.errors import StoreError
from affray.events.store.protocol import storable
from affray.events.store.redis_connection import LuaScript, RedisConnection

META = "affray:meta"
MAX_PARTITIONS = 256

_FIX = LuaScript("""
redis.call('HSETNX', KEYS[1], 'partitions', 1)
redis.call('HSETNX', KEYS[1], 'fixed_at', redis.call('HGET', KEYS[1], 'partitions'))
return redis.call('HMGET', KEYS[1], 'partitions', 'fixed_at')
""")

_SET = LuaScript("""
local fixed = redis.call('HGET', KEYS[1], 'fixed_at')
if fixed and fixed ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'partitions', ARGV[1])
return 1
""")


def key(partition: int, *parts: str) -> str:
    """The braces are a hash tag: a Cluster keeps one partition's keys on one node."""
    return f"affray:{{{partition}}}:{storable(':'.join(parts))}"


class Partitions:
    """How many there are. That may change until the first fight is stored, and never after."""

    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection
        self._fixed = 0

    def count(self) -> int:
        return self._fixed or self._note(
            *self._connection.call("HMGET", META, "partitions", "fixed_at")
        )

    def of(self, encounter: str) -> int:
        return crc32(storable(encounter).encode()) % self.count()

    def fix(self) -> None:
        self.count()  # Refuses a senseless count before it is made permanent.
        self._note(*self._connection.run(_FIX, [META])[0])

    def set(self, count: int) -> bool:
        """Return False, and change nothing, if fights are already stored under another count."""
        if not 1 <= count <= MAX_PARTITIONS:
            raise ValueError(f"There can be from 1 to {MAX_PARTITIONS} partitions, not {count}.")
        return bool(self._connection.run(_SET, [META], [count])[0])

    def _note(self, wanted: bytes | None, fixed: bytes | None) -> int:
        text = (wanted or b"1").decode(errors="replace")
        if fixed and fixed != wanted:
            raise StoreError(
                f"partitions in {META} was changed to {text!r} after fights were stored. "
                f"Set it back to {fixed.decode(errors='replace')}."
            )
        if not (text.isdecimal() and 1 <= int(text) <= MAX_PARTITIONS):
            raise StoreError(
                f"partitions in {META} is {text!r}. Set it to a number from 1 to {MAX_PARTITIONS}."
            )
        self._fixed = int(text) if fixed else 0
        return int(text)
