"""Follows one partition's feed, and chooses which fights to publish next."""

from collections.abc import Callable
from itertools import islice

from affray.events.store.redis_feed import PartitionFeed, list_partition
from affray.events.store.redis_partitions import key
from affray.events.store.redis_published import purge_deleted
from affray.events.store.redis_store import RedisStore
from affray.workers.streams.backlog import Backlog
from affray.workers.streams.publisher import Publisher

_FIGHTS_AT_ONCE = 8  # Redis answers no command while it publishes them.


class Projector:
    """It begins, and follows a rebuild, by comparing logs with checkpoints.

    A state key costs as much as the events of several commits, and is written once for all that
    are published together. So the further behind it is, the faster it goes.
    """

    def __init__(
        self,
        store: RedisStore,
        partition: int,
        report_lag: Callable[[float], None] | None = None,
        may_work: Callable[[], bool] | None = None,
    ) -> None:
        """With `may_work`, long jobs go on in the background for as long as that is true."""
        self._connection = store.connection
        self._partition = partition
        self._report_lag = report_lag or (lambda _: None)
        self._feed = PartitionFeed(store.connection, partition)
        self._publisher = Publisher(store, partition, self._report_lag)
        self._backlog = Backlog(self._publisher, may_work) if may_work else None
        self._due: dict[str, int] = {}
        self._rebuilds: object = object()

    @property
    def skipped(self) -> dict[str, str]:
        """The fights that could not be published, and why. Their next commit tries again."""
        return self._publisher.skipped

    def step(self, wait: float) -> None:
        """Publish one batch, waiting up to `wait` seconds for it."""
        if self._backlog:
            self._backlog.raise_failure()
        self._sweep_if_rebuilt()
        self._take_news(wait)
        if self._due:
            self._publish_some()
        elif not (self._backlog and self._backlog.is_busy):
            self._report_lag(0)

    def catch_up(self) -> None:
        """Publish all that the logs hold now."""
        self._sweep_if_rebuilt()
        while self._due:
            self._publish_some()

    def _sweep_if_rebuilt(self) -> None:
        rebuilds = self._connection.call("GET", key(self._partition, "rebuilds"))
        if rebuilds != self._rebuilds:
            purge_deleted(self._connection, self._partition)  # If a deletion was cut short.
            self._rebuilds = rebuilds
            fights = sorted(list_partition(self._connection, self._partition), key=lambda f: f.time)
            self._due = {fight.encounter: fight.seq for fight in fights}

    def _take_news(self, wait: float) -> None:
        news = self._feed.poll(0 if self._due else wait)
        if 0 in news.values():
            purge_deleted(self._connection, self._partition)
        self._due |= news

    def _publish_some(self) -> None:
        batch = {name: self._due.pop(name) for name in list(islice(self._due, _FIGHTS_AT_ONCE))}
        if self._backlog:
            batch = {
                name: seq for name, seq in batch.items() if not self._backlog.extend(name, seq)
            }
        for name, progress in self._publisher.publish(batch, quickly=bool(self._backlog)).items():
            if progress.put_off and self._backlog:
                self._backlog.add(name, batch[name])
            elif not progress.done:
                self._due[name] = batch[name]
