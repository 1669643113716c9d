"""Run the workers on threads, in a process of their own or inside another."""

import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from typing import Literal, Protocol, Self

from affray.events.store import BadAddress, Store, StoreError
from affray.events.store.redis_store import RedisStore
from affray.workers.handler import Handler
from affray.workers.streams.command_worker import CommandWorker
from affray.workers.streams.leases import Lease, Membership
from affray.workers.streams.projector import Projector
from affray.workers.streams.status import WorkerStatus

Role = Literal["commands", "projector"]
ROLES: tuple[Role, ...] = ("commands", "projector")
LEASE_SECONDS = 5.0
_STEP_SECONDS = 0.25

_log = logging.getLogger(__name__)


def as_redis(store: Store) -> RedisStore:
    if not isinstance(store, RedisStore):
        private = ", or move to a private one with `affray serve --redis`"
        raise BadAddress(
            f"The streams need Redis, and the store is {store.address}. "
            f"Name a Redis with --store{'' if sys.platform == 'win32' else private}."
        )
    return store


class _Job(Protocol):
    def step(self, wait: float) -> None: ...


class _PartitionThread(Thread):
    """One spell of work on one partition. It ends with its lease, or at the first error."""

    def __init__(self, lease: Lease, begin: Callable[[Callable[[], bool]], _Job]) -> None:
        super().__init__(name="affray-partition", daemon=True)
        self.lease = lease
        self.wanted = True
        self.failure: Exception | None = None
        self._begin = begin

    def run(self) -> None:
        try:
            job = self._begin(self._may_work)
            while self._may_work():
                job.step(_STEP_SECONDS)
        except Exception as error:
            self.failure = error

    def _may_work(self) -> bool:
        return self.wanted and self.lease.is_held()


class Workers:
    """This process's share of the command workers and projectors. It rides out a Redis outage."""

    def __init__(
        self,
        store: Store,
        *,
        handler: Handler | None = None,
        roles: Sequence[Role] = ROLES,
        lease_seconds: float = LEASE_SECONDS,
    ) -> None:
        self._store = as_redis(store)
        self.status = WorkerStatus()
        self._handler = handler or Handler(store)
        self._seconds = lease_seconds
        self._name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(3)}"
        self._memberships = {
            role: Membership(self._store.connection, role, self._name, lease_seconds)
            for role in roles
        }
        self._threads: dict[Role, dict[int, _PartitionThread]] = {role: {} for role in roles}
        self._stopping = Event()
        self._supervisor = Thread(target=self._supervise, name="affray-workers", daemon=True)

    def start(self) -> None:
        self._supervisor.start()

    def stop(self) -> None:
        """Finish the commands in hand, and hand the partitions over at once."""
        self._stopping.set()
        self._supervisor.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _supervise(self) -> None:
        _log.info("workers started", extra={"worker": self._name, "store": self._store.address})
        was_down = False
        while not self._stopping.is_set():
            try:
                for role in self._memberships:
                    self._balance(role)
            except StoreError as error:
                if not was_down:
                    _log.warning("waiting for the store", extra={"error": str(error)})
                was_down = True
            else:
                if was_down:
                    _log.info("the store is back")
                was_down = False
            self._stopping.wait(self._seconds / 5)
        self._wind_down()
        _log.info("workers stopped", extra={"worker": self._name})

    def _balance(self, role: Role) -> None:
        threads = self._threads[role]
        share = self._memberships[role].check_in(self._store.partitions.count())
        for partition, thread in list(threads.items()):
            if thread.is_alive():
                thread.wanted = thread.lease.take() and thread.wanted and partition in share
            else:
                self._end(role, partition)
        for partition in share:
            if partition not in threads:
                self._try_to_begin(role, partition)
        self.status.leases[role] = len(threads)

    def _try_to_begin(self, role: Role, partition: int) -> None:
        lease = Lease(self._store.connection, partition, role, self._name, self._seconds)
        if lease.take():
            _log.info("took a partition", extra={"role": role, "partition": partition})
            thread = _PartitionThread(lease, partial(self._job, role, partition))
            self._threads[role][partition] = thread
            thread.start()

    def _job(self, role: Role, partition: int, may_work: Callable[[], bool]) -> _Job:
        if role == "commands":
            return CommandWorker(self._store.connection, partition, self._handler, may_work)
        report_lag = partial(self.status.lag.__setitem__, partition)
        report_lag(0)
        return Projector(self._store, partition, report_lag, may_work)

    def _end(self, role: Role, partition: int) -> None:
        thread = self._threads[role].pop(partition)
        about = {"role": role, "partition": partition}
        if failure := thread.failure:
            self.status.failures[role] = self.status.failures.get(role, 0) + 1
            bug = None if isinstance(failure, StoreError) else failure
            _log.warning("work was cut short", extra=about | {"error": failure}, exc_info=bug)
        else:
            _log.info("left a partition", extra=about)
        if role == "projector":
            self.status.lag.pop(partition, None)
        thread.lease.give_up()

    def _wind_down(self) -> None:
        everyone = [thread for threads in self._threads.values() for thread in threads.values()]
        for thread in everyone:
            thread.wanted = False
        for thread in everyone:
            thread.join()
        with suppress(StoreError):  # Then the leases simply run out.
            for role, membership in self._memberships.items():
                for partition in list(self._threads[role]):
                    self._end(role, partition)
                membership.leave()
