"""One reader for each watched fight, and one encoding of each commit for each audience.

A subscriber is only a position in its channel's list. So it has no queue to fill, and what it
missed and what is new reach it by the same path, with no gap or repeat between them.
"""

import asyncio
import logging
from collections.abc import Callable

from msgspec.json import encode

from affray.core.history import is_rewind
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.events.store import Store, StoreError, StoreUnreachable
from affray.projections.visibility.audience import Audience
from affray.workers.handler.request import unknown_encounter
from affray.workers.repository import LogReplaced, detecting_damage, is_same_commit, read_after

EncoderFactory = Callable[[Audience], Callable[[Commit], object | None]]
"""Makes a function that is given each commit from the first, and returns what to send, if any."""

_RETRY_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Subscriber:
    """One open stream."""

    def __init__(self, grant: str | None) -> None:
        self.grant = grant
        """The id of its token, unless that is the GM's."""
        self.woken = asyncio.Event()
        self.ended = False
        self.needs_keep_alive = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Channel:
    """One fight's messages, in one encoding, for one audience."""

    def __init__(self, encoder: EncoderFactory, audience: Audience) -> None:
        self.messages: list[bytes] = []
        """One for each commit, and empty where there was nothing to send."""
        self.subscribers: set[Subscriber] = set()
        self._encode = encoder(audience)

    def catch_up(self, commits: list[Commit]) -> None:
        for commit in commits[len(self.messages) :]:
            data = self._encode(commit)
            message = b"" if data is None else b"id: %d\ndata: %b\n\n" % (commit.seq, encode(data))
            self.messages.append(message)

    def wake(self) -> None:
        for subscriber in self.subscribers:
            subscriber.woken.set()


class Reader:
    """Follows one fight's log for all of its channels."""

    def __init__(self, store: Store, encounter: str) -> None:
        self.channels: dict[tuple[EncoderFactory, Audience], Channel] = {}
        self.failure: Exception | None = None
        """Once this is set the reader is of no more use, and its streams have been ended."""
        self._store = store
        self._encounter = encounter
        self._commits: list[Commit] = []
        self._taken = 0
        self._grown = asyncio.Event()
        self._lock = asyncio.Lock()
        self._task = asyncio.create_task(self._follow())

    def close(self) -> None:
        self._task.cancel()

    def notify(self, seq: int) -> None:
        """The store says that the log has reached this seq."""
        if seq != self._taken:
            self._grown.set()

    def take(self, commit: Commit, after: Commit) -> None:
        """A short cut for a commit that this process has just stored. It may be passed over."""
        known = self._commits
        in_step = all(len(each.messages) == len(known) for each in self.channels.values())
        is_next = bool(known) and is_same_commit(known[-1], after)
        # An undo is slow to narrate, so it is left to a thread.
        if self._lock.locked() or not in_step or not is_next or is_rewind(commit):
            return
        known.append(commit)
        self._taken = commit.seq
        try:
            for channel in self.channels.values():
                channel.catch_up(known)
                channel.wake()
        except Exception as error:
            self._fail(error)

    async def catch_up(self) -> None:
        """Bring every channel up to the end of the log, and wake those who have news."""
        async with self._lock:
            if self.failure:
                raise self.failure
            lengths = {channel: len(channel.messages) for channel in self.channels.values()}
            try:
                await asyncio.to_thread(self._read_for, list(lengths))
            except StoreUnreachable:
                raise
            except Exception as error:
                self._fail(error)
                raise
        for channel, before in lengths.items():
            if len(channel.messages) > before:
                channel.wake()

    def _read_for(self, channels: list[Channel]) -> None:
        known = self._commits
        known += read_after(self._store, self._encounter, known[-1] if known else None)
        if not known:
            raise unknown_encounter(self._encounter)
        with detecting_damage(self._encounter, lambda: known):
            for channel in channels:
                channel.catch_up(known)

    def _fail(self, error: Exception) -> None:
        self.failure = error
        if not isinstance(error, Refusal | LogReplaced):
            about = {"encounter": self._encounter, "error": str(error)}
            bug = None if isinstance(error, StoreError) else error
            _log.error("cannot follow a fight", extra=about, exc_info=bug)
        for channel in self.channels.values():
            for subscriber in channel.subscribers:
                subscriber.end()

    async def _follow(self) -> None:
        while not self.failure:
            await self._grown.wait()
            self._grown.clear()
            try:
                await self.catch_up()
            except Exception:  # Either the store is down, or `failure` now ends this loop.
                await asyncio.sleep(_RETRY_SECONDS)
                self._grown.set()
