"""Blobs in Redis: the fields of one hash, which fights of every partition share."""

from affray.events.store.blobs import Blobs
from affray.events.store.errors import StoreUnreachable
from affray.events.store.redis_connection import RedisConnection

BLOBS = "affray:blobs"


class RedisBlobs(Blobs):
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    def get(self, name: str) -> bytes | None:
        data: bytes | None = self._connection.call("HGET", BLOBS, name)
        return data

    def has(self, name: str) -> bool:
        return bool(self._connection.call("HEXISTS", BLOBS, name))

    def put(self, name: str, data: bytes) -> None:
        # In a Cluster the log may be on another node, so its own WAIT does not cover this write.
        address = self._connection.address
        replies = self._connection.send(BLOBS, [("HSET", BLOBS, name, data), *address.wait])
        if address.replicas and replies[-1] < address.replicas:
            raise StoreUnreachable(
                f"Only {replies[-1]} of {address.replicas} replicas of Redis at {address.shown} "
                "confirmed the write. Try again when they are back."
            )

    def delete(self, name: str) -> bool:
        return bool(self._connection.call("HDEL", BLOBS, name))

    def names(self) -> list[str]:
        return sorted(name.decode() for name in self._connection.call("HKEYS", BLOBS))
