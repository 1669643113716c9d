"""Group commit: writes that arrive while one is under way share the next trip to the disk."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Generic, TypeVar

Write = TypeVar("Write")


class _Group(Generic[Write]):
    def __init__(self) -> None:
        self.writes: list[Write] = []
        self.failures: Sequence[BaseException | None] = ()
        # A lock wakes those who wait one by one. An Event would set them all fighting for the GIL.
        self.unfinished = Lock()
        self.unfinished.acquire()


class GroupCommit(Generic[Write]):
    """Runs `flush` on one group of writes at a time, in the thread of the group's first writer.

    `flush` returns, for each write, the error to raise in its writer or None.
    """

    def __init__(self, flush: Callable[[list[Write]], Sequence[Exception | None]]) -> None:
        self._flush = flush
        self._gathering = _Group[Write]()
        self._joining = Lock()
        self._flushing = Lock()

    def submit(self, write: Write) -> None:
        with self._joining:
            group = self._gathering
            place = len(group.writes)
            group.writes.append(write)
        if place == 0:
            self._lead(group)
        with group.unfinished:
            failure = group.failures[place]
        if failure:
            raise failure

    def _lead(self, group: _Group[Write]) -> None:
        try:
            with self._flushing:
                group.failures = self._flush(self._close(group))
        except BaseException as error:  # Even on Ctrl-C, the others must not wait for ever.
            group.failures = [error] * len(self._close(group))
        finally:
            group.unfinished.release()

    def _close(self, group: _Group[Write]) -> list[Write]:
        with self._joining:
            if self._gathering is group:
                self._gathering = _Group()
        return group.writes
