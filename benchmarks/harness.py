"""What every measure shares: fresh stores, and rounds in which the sides take turns."""

import gc
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from benchmarks.installs import HERE, Install, install
from tests.servers import RedisServer
from tests.serving import Server

K = TypeVar("K")

STORES = ("SQLite", "Redis")
SERVER_ENV = {"AFFRAY_TOKEN": "for-the-benchmark"}
_ROUNDS = 3


class Failed(Exception):
    """A side did not do the work that it was timed for."""


def require(holds: object, problem: object) -> None:
    if not holds:
        raise Failed(problem)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


class Bench:
    """The files and servers of one measure, which end with it."""

    def __init__(self, *, quick: bool, against: str | None = None) -> None:
        self._against = against
        self.quick = quick
        self.rounds = 1 if quick else _ROUNDS
        self.stack = ExitStack()
        self._folder = Path(self.stack.enter_context(TemporaryDirectory(prefix="affray-bench-")))
        self._numbers = count()

    def size(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    def path(self) -> Path:
        """A name that is not in use."""
        return self._folder / str(next(self._numbers))

    def redis(self) -> RedisServer:
        """An empty server that fsyncs each write before it answers."""
        return self.stack.enter_context(RedisServer(self.path()))

    def store_url(self, kind: str) -> str:
        return self.redis().url if kind == "Redis" else f"sqlite:{self.path()}"

    def other(self) -> Install:
        """The commit to stand beside. With none, this checkout stands beside itself."""
        return install(self._against) if self._against else HERE

    def serve(self, store_url: str, release: Install = HERE) -> Server:
        server = Server(store_url, env=SERVER_ENV, python=release.python)
        self.stack.enter_context(server)
        return server

    def interleave(
        self, sides: Mapping[K, Callable[[], float]], *, rounds: int = 0, warm_up: bool = True
    ) -> dict[K, list[float]]:
        """Each side's figure in each round. The order is reversed every round."""
        figures: dict[K, list[float]] = {name: [] for name in sides}
        order = list(sides)
        unrecorded = warm_up and not self.quick
        for _ in range(unrecorded + (rounds if rounds and not self.quick else self.rounds)):
            for name in order:
                gc.collect()
                figures[name].append(sides[name]())
            order.reverse()
        return {name: each[unrecorded:] for name, each in figures.items()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stack.close()
