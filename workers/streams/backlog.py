"""Publishes the long jobs on a thread of their own, so that other fights do not wait for them."""

from collections.abc import Callable
from threading import Lock, Thread

from affray.workers.streams.publisher import Publisher


class Backlog:
    """Its fights take turns, a batch each. The thread ends when they have all caught up."""

    def __init__(self, publisher: Publisher, may_work: Callable[[], bool]) -> None:
        self.is_busy = False
        self._publisher = publisher
        self._may_work = may_work
        self._due: dict[str, int] = {}
        self._in_hand: str | None = None
        self._failure: Exception | None = None
        self._lock = Lock()

    def add(self, name: str, seq: int) -> None:
        with self._lock:
            self._due[name] = seq
            if not self.is_busy:
                self.is_busy = True
                Thread(target=self._work, name="affray-backlog", daemon=True).start()

    def extend(self, name: str, seq: int) -> bool:
        """Take a fight's news too, if that fight is here already."""
        with self._lock:
            if is_here := name in self._due or name == self._in_hand:
                self._due[name] = seq
            return is_here

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def _work(self) -> None:
        try:
            while self._may_work() and (batch := self._take_next()):
                [(name, progress)] = self._publisher.publish(batch).items()
                if not progress.done:
                    with self._lock:
                        self._due.setdefault(name, batch[name])
        except Exception as error:
            self._failure = error

    def _take_next(self) -> dict[str, int]:
        with self._lock:
            self._in_hand = name = next(iter(self._due), None)
            self.is_busy = name is not None
            return {} if name is None else {name: self._due.pop(name)}
