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
_REDIRECT_PAUSES = (0, 0, 0.01, 0.02, 0.05, 0.1, 0.2, *[0.5] * 9)
_ASKING = ("ASKING",)
_SETTINGS: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 3,
    "socket_timeout": 2 * LONGEST_BLOCK_SECONDS,
    "max_connections": 10_000,
}


class LuaScript:
    """Lua that Redis runs as one step. It has no rollback, so it checks before it writes."""

    def __init__(self, source: str, *, when_full: bool = False) -> None:
        # With a shebang, a Redis that is short of memory refuses the whole script at the outset.
        self.source = f"#!lua{' flags=allow-oom' * when_full}\n{source}"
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
        self._importing_pools: dict[tuple[str, int], Any] = {}
        self._map_is_stale = False
        try:
            if address.cluster:
                self._cluster = redis.RedisCluster.from_url(
                    address.url, require_full_coverage=False, **_SETTINGS
                )
            else:
                self._pool = self._new_pool()
                self._pool.release(self._pool.get_connection())
        except _FAILURES as error:
            raise self._explain(error) from None
        except (TypeError, ValueError) as error:
            raise BadAddress(f"The address {address.shown} has a bad option: {error}.") from None

    def call(self, command: str, key: str, *arguments: Argument) -> Any:
        return self.send(key, [(command, key, *arguments)])[0]

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """Send commands down one connection in one trip, and return their replies."""
        return self._checked(self._replies(key, commands))

    def run(
        self,
        script: LuaScript,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        then: Sequence[Command] = (),
    ) -> list[Any]:
        """Run a script, and `then` on the same connection. The script's reply comes first."""
        tail = (len(keys), *keys, *arguments)
        replies = self._replies(keys[0], [("EVALSHA", script.sha, *tail), *then])
        if isinstance(replies[0], exceptions.NoScriptError):
            replies = self._replies(keys[0], [("EVAL", script.source, *tail), *then])
        return self._checked(replies)

    def run_each(
        self, script: LuaScript, calls: Sequence[Call], then: Sequence[Command] = ()
    ) -> list[list[Any] | StoreError]:
        """What `run` would return or raise for each call, in one trip. They must share a slot."""
        commands = [("EVALSHA", script.sha, len(keys), *keys, *rest) for keys, rest in calls]
        replies = self._replies(calls[0][0][0], [*commands, *then])
        afterwards = self._checked(replies[len(calls) :])
        outcomes: list[list[Any] | StoreError] = []
        for call, reply in zip(calls, replies, strict=False):
            try:
                if isinstance(reply, exceptions.NoScriptError):
                    outcomes.append(self.run(script, *call, then))
                else:
                    outcomes.append(self._checked([reply, *afterwards]))
            except StoreError as error:
                outcomes.append(error)
        return outcomes

    def keys_under(self, prefix: str) -> set[str]:
        """Every key that starts so, on every node. The prefix must hold no wildcard."""
        found: set[str] = set()
        try:
            nodes = self._cluster.get_primaries() if self._cluster else [None]
            for node in nodes:
                cursor = None
                while cursor != b"0":
                    scan = [("SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 1000)]
                    line = self._borrow_from(node) if node else self._borrow(prefix)
                    [(cursor, keys)] = self._checked(_exchange(*line, scan))
                    found.update(key.decode(errors="replace") for key in keys)
        except _FAILURES as error:
            raise self._explain(error) from None
        return found

    def close(self) -> None:
        if self._cluster:
            self._cluster.close()
        for pool in filter(None, (self._pool, *self._importing_pools.values())):
            pool.disconnect()

    def _checked(self, replies: list[Any]) -> list[Any]:
        for reply in replies:
            if isinstance(reply, Exception):
                raise self._explain(reply)
        return replies

    def _replies(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """Each command's reply, or the error that Redis answered it with."""
        try:
            replies = _exchange(*self._borrow(key), commands)
            if self._cluster:
                self._follow_redirects(key, commands, replies)
            return replies
        except _FAILURES as error:
            self._map_is_stale = True
            raise self._explain(error) from None

    def _follow_redirects(self, key: str, commands: Sequence[Command], replies: list[Any]) -> None:
        """Send again the commands that a moving slot turned away, none of which was run."""
        for pause in _REDIRECT_PAUSES:
            turned_away = [n for n, reply in enumerate(replies) if isinstance(reply, _REDIRECTS)]
            if not turned_away:
                return
            time.sleep(pause)
            # WAIT speaks only for the connection that it is sent on, so it goes along.
            waits = [n for n, command in enumerate(commands) if command[0] == "WAIT"]
            places = turned_away + waits
            again = self._redirect(key, replies[places[0]], [commands[n] for n in places])
            for n, reply in zip(places, again, strict=True):
                both_counted = isinstance(reply, int) and isinstance(replies[n], int)
                replies[n] = min(reply, replies[n]) if both_counted else reply

    def _redirect(self, key: str, redirect: Any, commands: Sequence[Command]) -> list[Any]:
        if isinstance(redirect, exceptions.MovedError):
            self._map_is_stale = True
        elif isinstance(redirect, exceptions.AskError):
            # These keys have gone ahead of their slot. ASKING opens the way for one command.
            pool = self._importing_pool(redirect.host, redirect.port)
            asking = [each for command in commands for each in (_ASKING, command)]
            return _exchange(pool, pool.get_connection(), asking)[1::2]
        return _exchange(*self._borrow(key), commands)

    def _importing_pool(self, host: str, port: int) -> Any:
        """A node that is importing its first slot is not on redis-py's map."""
        if (host, port) not in self._importing_pools:
            pool = self._new_pool()
            pool.connection_kwargs.update(host=host, port=port)
            self._importing_pools.setdefault((host, port), pool)
        return self._importing_pools[host, port]

    def _new_pool(self) -> Any:
        retry = Retry(NoBackoff(), 0)
        return redis.ConnectionPool.from_url(self.address.url, retry=retry, **_SETTINGS)

    def _borrow(self, key: str) -> tuple[Any, Any]:
        pool = self._pool_for(key) if self._cluster else self._pool
        try:
            return pool, pool.get_connection()
        except exceptions.ConnectionError:
            if self._managed_server is None:
                raise
            self._managed_server.wait_until_ready()
            return pool, pool.get_connection()

    def _borrow_from(self, node: Any) -> tuple[Any, Any]:
        pool = self._cluster.get_redis_connection(node).connection_pool
        return pool, pool.get_connection()

    def _pool_for(self, key: str) -> Any:
        if self._map_is_stale:
            self._map_is_stale = False
            self._cluster.nodes_manager.initialize()
        node = self._cluster.get_node_from_key(key)
        return self._cluster.get_redis_connection(node).connection_pool

    def _explain(self, error: Exception) -> StoreError:
        where, why = self.address.shown, str(error).rstrip(". ")
        if isinstance(error, exceptions.OutOfMemoryError) or "No space left" in why:
            return StoreFull(
                f"Redis at {where} is out of memory or disk space, and nothing was stored "
                f"({why}). Delete a fight that you no longer need (affray delete NAME works "
                "even now), or raise maxmemory, and try again."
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
        elif isinstance(error, _REDIRECTS):
            way_out = "A slot is half moved. Try again when its migration has finished."
        else:
            way_out = "Check the address, and that Redis is running and well."
        return StoreUnreachable(f"Cannot use Redis at {where} ({why}). {way_out}")


def _reply_or_error(connection: Any) -> Any:
    try:
        return connection.read_response()
    except exceptions.ResponseError as error:
        return error


def _exchange(pool: Any, connection: Any, commands: Sequence[Command]) -> list[Any]:
    try:
        packed = b"".join(map(_pack, commands))
        connection.send_packed_command([packed], check_health=False)
        replies = [_reply_or_error(connection) for _ in commands]
        if any(isinstance(reply, exceptions.ReadOnlyError) for reply in replies):
            connection.disconnect()  # After a failover, the address may lead to the new primary.
        return replies
    except BaseException:
        connection.disconnect()  # Replies may be left unread.
        raise
    finally:
        pool.release(connection)
