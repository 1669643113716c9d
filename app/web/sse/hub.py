"""Every open stream of this process, and the news of commits that drives them."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NamedTuple

from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.events.store import Feed, Store, StoreError
from affray.web.auth.tokens import Tokens
from affray.web.sse.channels import Channel, ChannelKey, Reader, Subscriber
from affray.web.sse.start import Start
from affray.workers.repository import LogReplaced

KEEP_ALIVE_SECONDS = 15
_POLL_SECONDS = 0.25
_UNWATCHED_SECONDS = 0.05
_RECHECK_SECONDS = 2
# A channel outlasts its last subscriber, for a page that reloads or polls. A browser may let a tab
# in the background poll only once a minute.
_IDLE_SECONDS = 90
_MOST_IDLE = 32


class Subscription(NamedTuple):
    channel: Channel
    after: int
    """The seq after which its messages are to be sent."""
    snapshot: bytes
    """What to send before them."""


class StreamHub:
    """Use it from the event loop alone."""

    def __init__(self, store: Store, tokens: Tokens, max_connections: int) -> None:
        self.subscribers: set[Subscriber] = set()
        self._store = store
        self._tokens = tokens
        self._readers: dict[str, Reader] = {}
        self._idle: dict[tuple[Reader, ChannelKey], float] = {}
        """The channels that have no subscriber, and since when. The oldest is first."""
        self._stopping = threading.Event()
        # Players cannot crowd out the GM's streams, nor streams the commands.
        self._room_for_players = max_connections // 2
        self._room_for_gm = max_connections * 3 // 4

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        feed = await asyncio.to_thread(self._store.watch)
        relay = threading.Thread(
            target=self._relay, args=(feed, asyncio.get_running_loop()), daemon=True
        )
        relay.start()
        tasks = [
            asyncio.create_task(job()) for job in (self._keep_alive, self._evict, self._recheck)
        ]
        try:
            yield
        finally:
            self.stop()
            for task in tasks:
                task.cancel()
            for reader in self._readers.values():
                reader.close()
            await asyncio.to_thread(relay.join, 4 * _POLL_SECONDS)

    def stop(self) -> None:
        """End every stream, so that none holds up a shutdown."""
        self._stopping.set()
        for subscriber in self.subscribers:
            subscriber.end()

    def pass_on(self, encounter: str, commit: Commit, after: Commit) -> None:
        """Send a commit that has just been stored, sooner than the store's feed would bring it."""
        if reader := self._readers.get(encounter):
            reader.take(commit, after)

    def log_of(self, encounter: str) -> list[Commit]:
        """The commits that its streams have been sent, or none if nobody follows this fight."""
        reader = self._readers.get(encounter)
        return list(reader.commits) if reader and not reader.failure else []

    def end_streams_of(self, grants: set[str]) -> None:
        for subscriber in self.subscribers:
            if subscriber.grant in grants:
                subscriber.end()

    @asynccontextmanager
    async def subscribed(
        self, subscriber: Subscriber, key: ChannelKey, start: Start
    ) -> AsyncIterator[Subscription]:
        """The channel, caught up with the log. Raises a Refusal or a StoreError."""
        room = self._room_for_players if subscriber.grant else self._room_for_gm
        while len(self.subscribers) < room and not self._stopping.is_set():
            with self._joined(subscriber, key) as (reader, channel):
                try:
                    await reader.catch_up()
                    after = start.seq_in(reader.commits)
                    snapshot = await reader.prepare(channel, after, with_snapshot=start.is_recent)
                except LogReplaced:  # Nothing has been sent yet, so join a new reader.
                    subscriber.ended = False
                    continue
                yield Subscription(channel, after, snapshot)
                return
        problem = "This server has no room for another stream."
        raise Refusal("too_many_connections", problem, "Try again shortly.")

    @contextmanager
    def _joined(self, subscriber: Subscriber, key: ChannelKey) -> Iterator[tuple[Reader, Channel]]:
        reader = self._readers.get(key.encounter)
        if reader is None or reader.failure:
            reader = self._readers[key.encounter] = Reader(self._store, key.encounter)
        channel = reader.channels.get(key) or Channel(key.encoder, key.audience)
        reader.channels[key] = channel
        self._idle.pop((reader, key), None)
        channel.subscribers.add(subscriber)
        self.subscribers.add(subscriber)
        try:
            yield reader, channel
        finally:
            self.subscribers.remove(subscriber)
            channel.subscribers.remove(subscriber)
            if not channel.subscribers:
                self._idle[reader, key] = time.monotonic()
                self._drop_idle()

    def _drop_idle(self) -> None:
        long_ago = time.monotonic() - _IDLE_SECONDS
        for (reader, key), since in list(self._idle.items()):
            if reader.failure or since < long_ago or len(self._idle) > _MOST_IDLE:
                del self._idle[reader, key], reader.channels[key]
                if not reader.channels:
                    reader.close()
                    if self._readers.get(key.encounter) is reader:
                        del self._readers[key.encounter]

    def _relay(self, feed: Feed, loop: asyncio.AbstractEventLoop) -> None:
        while not self._stopping.is_set():
            try:
                news = feed.poll(_POLL_SECONDS)
            except StoreError:
                self._stopping.wait(_POLL_SECONDS)
                continue
            for encounter, seq in news.items():
                if reader := self._readers.get(encounter):
                    loop.call_soon_threadsafe(reader.notify, seq)
            if not self._readers:  # Nobody waits for the news, so let it gather.
                self._stopping.wait(_UNWATCHED_SECONDS)
        feed.close()

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEP_ALIVE_SECONDS)
            for subscriber in self.subscribers:
                subscriber.needs_keep_alive = True
                subscriber.woken.set()

    async def _recheck(self) -> None:
        """A log that was replaced must end its streams, though nobody writes to it."""
        while True:
            await asyncio.sleep(_RECHECK_SECONDS)
            self._drop_idle()
            for reader in self._readers.values():
                reader.recheck()

    async def _evict(self) -> None:
        """Another process may have revoked a token."""
        while True:
            await asyncio.sleep(1)
            if grants := {each.grant for each in self.subscribers if each.grant}:
                with suppress(StoreError):
                    self.end_streams_of(await asyncio.to_thread(self._tokens.revoked_among, grants))
