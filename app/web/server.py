"""Run the application on uvicorn until told to stop."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import cast

import uvicorn
from litestar.types import ASGIApp

from affray.web.connections import Connection, counting_responses
from affray.web.services import Services
from affray.workers.runtime import tune_for_serving

_THREADS = 64  # Most wait for the disk, and the more that wait together, the fewer the writes.
_GRACE_SECONDS = 5
_SPARE_FILES = 2 * _THREADS + 64


def connections_possible(wanted: int) -> int:
    """Raise the limit on open files to fit these connections, or say how many do fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * wanted + _SPARE_FILES  # Those being turned away need one too, for a moment.
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(ValueError, OSError):
            raised = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return min(wanted, max(soft - _SPARE_FILES, soft // 4))
    return wanted


class Server(uvicorn.Server):
    """Stops when `stop` is set, without waiting for event streams."""

    def __init__(
        self, app: ASGIApp, services: Services, stop: Event, on_ready: Callable[[], None]
    ) -> None:
        self._connections: set[Connection] = set()
        protocol = partial(Connection, self._connections, services.max_connections)
        config = uvicorn.Config(
            counting_responses(app),
            interface="asgi3",
            http=cast(type[asyncio.Protocol], protocol),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        logging.getLogger("uvicorn").setLevel(logging.ERROR)
        super().__init__(config)
        self._services = services
        self._stop = stop
        self._on_ready = on_ready

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        async with self._services.streams.running():
            await super().serve(sockets)

    async def main_loop(self) -> None:
        tune_for_serving()
        self._on_ready()
        await super().main_loop()
        self._services.streams.stop()
        self._services.odds.close()
        for connection in list(self._connections):
            connection.abort_if_unread()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_set()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again, and end the process before the store is closed."""
        yield
