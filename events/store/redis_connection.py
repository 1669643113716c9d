"""The line to one Redis or a Cluster: raw RESP2 replies, and errors in our words.

It borrows redis-py's connections and bypasses its client, which resends commands by itself,
reshapes replies from version to version, and cannot put WAIT on the connection that wrote.
"""

import hashlib
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import hiredis
import redis
from redis import exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from affray.events.store.errors import (
    BadAddress,
    DamagedLog,
    StoreError,
    StoreFull,
    StoreUnreachable,
)
from affray.events.store.redis_address import RedisAddress

Argument = bytes | str | int
Command = tuple[Argument, ...]
Call = tuple[Sequence[str], Sequence[Argument]]
"""A script's keys and arguments."""

LONGEST_BLOCK_SECONDS = 5.0
_pack: Callable[..., bytes] = hiredis.pack_command
_FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_REDIRECTS = (exceptions.AskError, exceptions.TryAgainError)  # MovedError is an AskError.
_REDIRECT_PAUSES = (0, 0.05, 0.2, 1)
_SETTINGS: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 3,
    "socket_timeout": 2 * LONGEST_BLOCK_SECONDS,
    "max_connections": 10_000,
}


class LuaScript:
    """Lua that Redis runs as one step. It has no rollback, so it checks before it writes."""

    def __init__(self, source: str) -> None:
        # With a shebang, a Redis that is short of memory refuses the whole script at the outset.
        self.source = f"#!lua\n{source}"
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class ManagedServer(Protocol):
    """Looks after a private server."""

    def wait_until_ready(self) -> None: ...

    def full_disk(self) -> StoreFull | None: ...


class RedisConnection:
    """Sends each command once, to the node that holds `key`."""

    def __init__(self, address: RedisAddress, managed_server: ManagedServer | None = None) -> None:
        self.address = address
        self._managed_server = managed_server
        self._cluster: Any = None
        self._pool: Any = None
        self._map_is_stale = False
        try:
            if address.cluster:
                self._cluster = redis.RedisCluster.from_url(
                    address.url, require_full_coverage=False, **_SETTINGS
                )
            else:
                retry = Retry(NoBackoff(), 0)
                self._pool = redis.ConnectionPool.from_url(address.url, retry=retry, **_SETTINGS)
                self._pool.release(self._pool.get_connection())
        except _FAILURES as error:
            raise self._explain(error) from None
        except (TypeError, ValueError) as error:
            raise BadAddress(f"The address {address.shown} has a bad option: {error}.") from None

    def call(self, command: str, key: str, *arguments: Argument) -> Any:
        return self.send(key, [(command, key, *arguments)])[0]

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """Send commands down one connection in one trip, and return their replies."""
        try:
            return self._follow_redirects(key, commands)
        except _FAILURES as error:
            raise self._explain(error) from None

    def run(
        self,
        script: LuaScript,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        then: Sequence[Command] = (),
    ) -> list[Any]:
        """Run a script, and `then` on the same connection. The script's reply comes first."""
        tail = (len(keys), *keys, *arguments)
        try:
            try:
                return self._follow_redirects(keys[0], [("EVALSHA", script.sha, *tail), *then])
            except exceptions.NoScriptError:
                return self._follow_redirects(keys[0], [("EVAL", script.source, *tail), *then])
        except _FAILURES as error:
            raise self._explain(error) from None

    def run_each(
        self, script: LuaScript, calls: Sequence[Call], then: Sequence[Command] = ()
    ) -> list[list[Any] | StoreError]:
        """What `run` would return or raise for each call, in one trip. They must share a slot."""
        commands = [("EVALSHA", script.sha, len(keys), *keys, *rest) for keys, rest in calls]
        try:
            replies = _exchange(*self._borrow(calls[0][0][0]), [*commands, *then], _reply_or_error)
        except _FAILURES as error:
            self._map_is_stale = True
            raise self._explain(error) from None
        afterwards = replies[len(calls) :]
        if failed := [reply for reply in afterwards if isinstance(reply, Exception)]:
            raise self._explain(failed[0])
        outcomes: list[list[Any] | StoreError] = []
        for call, reply in zip(calls, replies, strict=False):
            try:
                # A script that was turned away wrote nothing, so it can be tried again alone.
                refused = isinstance(reply, Exception)
                outcomes.append(self.run(script, *call, then) if refused else [reply, *afterwards])
            except StoreError as error:
                outcomes.append(error)
        return outcomes

    def close(self) -> None:
        if self._cluster:
            self._cluster.close()
        else:
            self._pool.disconnect()

    def _follow_redirects(self, key: str, commands: Sequence[Command]) -> list[Any]:
        if self._cluster:
            for pause in _REDIRECT_PAUSES:
                try:
                    return _exchange(*self._borrow(key), commands)
                except _REDIRECTS:  # The slot has moved or is moving, and nothing was run.
                    self._map_is_stale = True
                    time.sleep(pause)
                except (exceptions.ConnectionError, exceptions.TimeoutError):
                    self._map_is_stale = True
                    raise
        return _exchange(*self._borrow(key), commands)

    def _borrow(self, key: str) -> tuple[Any, Any]:
        pool = self._pool_for(key) if self._cluster else self._pool
        try:
            return pool, pool.get_connection()
        except exceptions.ConnectionError:
            if self._managed_server is None:
                raise
            self._managed_server.wait_until_ready()
            return pool, pool.get_connection()

    def _pool_for(self, key: str) -> Any:
        try:
            if self._map_is_stale:
                self._map_is_stale = False
                self._cluster.nodes_manager.initialize()
            node = self._cluster.get_node_from_key(key)
        except _FAILURES:
            self._map_is_stale = True
            raise
        return self._cluster.get_redis_connection(node).connection_pool

    def _explain(self, error: Exception) -> StoreError:
        where, why = self.address.shown, str(error).rstrip(". ")
        if isinstance(error, exceptions.OutOfMemoryError) or "No space left" in why:
            return StoreFull(
                f"Redis at {where} is out of memory or disk space, and nothing was stored "
                f"({why}). Make room, or raise maxmemory, and try again."
            )
        # A Redis that syncs every write does not report a full disk. It exits.
        hung_up = isinstance(error, exceptions.ConnectionError)
        if hung_up and self._managed_server and (full := self._managed_server.full_disk()):
            return full
        if "WRONGTYPE" in why:
            return DamagedLog(
                f"Another program has written to one of Affray's keys in Redis at {where} ({why}). "
                "Remove that key, or restore a backup."
            )
        if isinstance(error, exceptions.AuthenticationError | exceptions.NoPermissionError):
            way_out = "Check the user and password in the address, and that user's ACL."
        elif isinstance(error, exceptions.ReadOnlyError):
            way_out = "It is a replica: use the primary's address."
        else:
            way_out = "Check the address, and that Redis is running and well."
        return StoreUnreachable(f"Cannot use Redis at {where} ({why}). {way_out}")


def _reply(connection: Any) -> Any:
    return connection.read_response()


def _reply_or_error(connection: Any) -> Any:
    try:
        return connection.read_response()
    except exceptions.ResponseError as error:
        return error


def _exchange(
    pool: Any, connection: Any, commands: Sequence[Command], read: Callable[[Any], Any] = _reply
) -> list[Any]:
    try:
        packed = b"".join(map(_pack, commands))
        connection.send_packed_command([packed], check_health=False)
        return [read(connection) for _ in commands]
    except BaseException:
        connection.disconnect()  # Replies may be left unread.
        raise
    finally:
        pool.release(connection)
