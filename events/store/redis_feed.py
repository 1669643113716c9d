"""News of commits in Redis, from the feed that each partition's appends add to."""

import time
from collections.abc import Iterator
from queue import Empty, Full, Queue
from threading import Event, Thread

from affray.events.store.errors import StoreError
from affray.events.store.protocol import Feed, Listing
from affray.events.store.redis_connection import LONGEST_BLOCK_SECONDS, RedisConnection
from affray.events.store.redis_partitions import Partitions, key

FEED_LENGTH = 10_000
_BATCH = 1000
_RECHECK_SECONDS = 1.0


def list_partition(connection: RedisConnection, partition: int) -> Iterator[Listing]:
    """The fights of one partition, in no order, and now and then one twice."""
    registry, cursor = key(partition, "encounters"), b"0"
    while True:
        cursor, found = connection.call("HSCAN", registry, cursor, "COUNT", _BATCH)
        names = [name.decode() for name in found[::2]]
        lengths = connection.send(
            registry, [("XLEN", key(partition, "log", name)) for name in names]
        )
        for name, seq, latest in zip(names, lengths, found[1::2], strict=True):
            if seq:
                yield Listing(name, seq, latest.decode())
        if cursor == b"0":
            return


class PartitionFeed(Feed):
    """One partition's feed. A reader that falls behind its trimmed end is told of every fight."""

    def __init__(
        self, connection: RedisConnection, partition: int, *, from_start: bool = False
    ) -> None:
        self._connection = connection
        self._partition = partition
        self._key = key(partition, "feed")
        last = [] if from_start else connection.call("XREVRANGE", self._key, "+", "-", "COUNT", 1)
        self._position = last[0][0] if last else b"0-0"

    def poll(self, timeout: float) -> dict[str, int]:
        block = max(1, int(min(timeout, LONGEST_BLOCK_SECONDS) * 1000))
        # An idle Redis may take 100 ms to notice that even the shortest block is over.
        waiting = ("BLOCK", block) if timeout else ()
        read = ("XREAD", "COUNT", _BATCH, *waiting, "STREAMS", self._key, self._position)
        reply = self._connection.send(self._key, [read])[0]
        if not reply:
            return {}
        entries = reply[0][1]
        if len(entries) == _BATCH and self._fell_behind():
            return self._everything()
        self._position = entries[-1][0]
        return {fields[1].decode(): int(fields[3]) for _, fields in entries}

    def close(self) -> None:
        """It holds nothing of its own."""

    def _fell_behind(self) -> bool:
        return not self._connection.call("XRANGE", self._key, self._position, self._position)

    def _everything(self) -> dict[str, int]:
        position = self._connection.call("XREVRANGE", self._key, "+", "-", "COUNT", 1)[0][0]
        news = {
            each.encounter: each.seq for each in list_partition(self._connection, self._partition)
        }
        self._position = position
        return news


class StoreFeed(Feed):
    """Every partition's feed. A Cluster cannot block on several at once, so each gets a thread."""

    def __init__(self, connection: RedisConnection, partitions: Partitions) -> None:
        self._connection = connection
        self._partitions = partitions
        self._feeds = [PartitionFeed(connection, number) for number in range(partitions.count())]
        self._relayed = 0
        self._news: Queue[dict[str, int] | StoreError] = Queue(maxsize=1)
        self._closed = Event()

    def poll(self, timeout: float) -> dict[str, int]:
        deadline = time.monotonic() + timeout
        while True:
            news = self._poll_once(max(0, min(deadline - time.monotonic(), _RECHECK_SECONDS)))
            if news or time.monotonic() >= deadline:
                return news

    def close(self) -> None:
        self._closed.set()

    def _poll_once(self, timeout: float) -> dict[str, int]:
        for added in range(len(self._feeds), self._partitions.count()):
            self._feeds.append(PartitionFeed(self._connection, added, from_start=True))
        if len(self._feeds) == 1:
            return self._feeds[0].poll(timeout)
        for feed in self._feeds[self._relayed :]:
            Thread(target=self._relay, args=(feed,), name="affray-feed", daemon=True).start()
            self._relayed += 1
        try:
            news = self._news.get(timeout=timeout)
        except Empty:
            return {}
        if isinstance(news, StoreError):
            raise news
        return news

    def _relay(self, feed: Feed) -> None:
        while not self._closed.is_set():
            try:
                if news := feed.poll(_RECHECK_SECONDS):
                    self._hand_over(news)
            except StoreError as error:
                self._hand_over(error)
                self._closed.wait(_RECHECK_SECONDS)

    def _hand_over(self, news: dict[str, int] | StoreError) -> None:
        while not self._closed.is_set():
            try:
                return self._news.put(news, timeout=_RECHECK_SECONDS)
            except Full:
                continue
        return None
