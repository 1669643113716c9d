"""Other processes for heavy sums. They start when first needed, and never outlive their owner."""

import math
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread
from typing import ParamSpec, Self, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_SPAWN = get_context("spawn")  # A fork would copy a server's locks in whatever state they are.
_REMEMBERED = 256

_ended_jobs: list[Sequence[int]] = []
"""In a pool's process: the memory in which its owner writes the jobs that have ended."""


class Abandoned(Exception):
    """Nobody waits for this work any more."""


def check_wanted(job: int) -> None:
    """For long work in a pool's process to call often."""
    if any(ended[job % _REMEMBERED] == job for ended in _ended_jobs):
        raise Abandoned


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *cpu_quotas()])


def cpu_quotas(root: Path = Path("/")) -> Iterator[int]:
    """Each limit that Linux's control groups put on this process, as in a container, in cores."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        group = Path(path.lstrip("/"))
        for each in (group, *group.parents):
            folder = root / "sys/fs/cgroup" / controllers / each
            with suppress(OSError, ValueError):  # With no limit, the quota is `max` or -1.
                text = " ".join((folder / file).read_text() for file in files)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield math.ceil(quota / period)


class ProcessPool:
    def __init__(self, size: int, *, niceness: int = 0) -> None:
        self.size = size
        self._niceness = niceness
        self._lifeline, self._our_end = _SPAWN.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()
        self._jobs = count(1)
        self._ended = _SPAWN.RawArray("q", _REMEMBERED)

    @contextmanager
    def job(self) -> Iterator[int]:
        """A number for `check_wanted`, which stops the work once this block is left."""
        job = next(self._jobs)
        try:
            yield job
        finally:
            self._ended[job % _REMEMBERED] = job

    def submit(self, work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        """If a process dies, work under way raises BrokenProcessPool. Later work is fine."""
        with self._lock:
            if self._our_end.closed:
                raise BrokenProcessPool("The processes have been stopped.")
            if self._pool:
                with suppress(BrokenProcessPool):
                    return _submit(self._pool, work, *args, **kwargs)
            settling = (self._lifeline, self._niceness, self._ended)
            self._pool = ProcessPoolExecutor(self.size, _SPAWN, _settle_in, settling)
            return _submit(self._pool, work, *args, **kwargs)

    def close(self) -> None:
        """Stop at once, even in the middle of a sum."""
        with self._lock:
            self._our_end.close()
            if self._pool:
                self._pool.shutdown()
            self._lifeline.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _submit(
    pool: ProcessPoolExecutor, work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs
) -> Future[R]:
    """A process that this starts inherits the mask, so Ctrl-C reaches the owner alone."""
    if sys.platform == "win32":
        return pool.submit(work, *args, **kwargs)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return pool.submit(work, *args, **kwargs)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(lifeline: Connection, niceness: int, ended: Sequence[int]) -> None:
    def follow_the_owner() -> None:
        lifeline.poll(None)  # Nothing is ever sent: this waits for the other end to close.
        os._exit(0)

    _ended_jobs.append(ended)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    Thread(target=follow_the_owner, daemon=True).start()
