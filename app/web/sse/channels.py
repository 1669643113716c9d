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
from affray.events.store import DamagedLog, Store, StoreError, StoreUnreachable
from affray.projections.visibility.audience import Audience
from affray.workers.handler.request import unknown_encounter
from affray.workers.repository import ends_with, folding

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
    """One fight as one teller tells it to one audience."""

    def __init__(self, teller: EncoderFactory, audience: Audience) -> None:
        self.messages: list[bytes] = []
        """One for each commit, and empty where there was nothing to tell."""
        self.subscribers: set[Subscriber] = set()
        self._tell = teller(audience)

    def catch_up(self, commits: list[Commit]) -> None:
        for commit in commits[len(self.messages) :]:
            told = self._tell(commit)
            message = b"" if told is None else b"id: %d\ndata: %b\n\n" % (commit.seq, encode(told))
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
        self._turn = asyncio.Lock()
        self._task = asyncio.create_task(self._follow())

    def close(self) -> None:
        self._task.cancel()

    def hear_of(self, seq: int) -> None:
        """The store says that the log has reached this seq."""
        if seq != self._taken:
            self._grown.set()

    def take(self, commit: Commit) -> None:
        """A short cut for a commit that this process has just stored. It may be passed over."""
        known = self._commits
        in_step = all(len(each.messages) == len(known) for each in self.channels.values())
        # An undo is slow to tell, so it is left to a thread.
        if self._turn.locked() or not in_step or commit.seq != len(known) + 1 or is_rewind(commit):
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
        async with self._turn:
            if self.failure:
                raise self.failure
            told = {channel: len(channel.messages) for channel in self.channels.values()}
            try:
                await asyncio.to_thread(self._read_for, list(told))
            except StoreUnreachable:
                raise
            except Exception as error:
                self._fail(error)
                raise
        for channel, before in told.items():
            if len(channel.messages) > before:
                channel.wake()

    def _read_for(self, channels: list[Channel]) -> None:
        known = self._commits
        commits = self._store.read(self._encounter, after=max(len(known) - 1, 0))
        if known and not ends_with(commits[:1], known[-1]):
            raise DamagedLog(f"The log of {self._encounter!r} has lost its end. Follow it afresh.")
        if not commits:
            raise unknown_encounter(self._encounter)
        known += commits[1:] if known else commits
        with folding(self._encounter):
            for channel in channels:
                channel.catch_up(known)

    def _fail(self, error: Exception) -> None:
        self.failure = error
        if not isinstance(error, Refusal):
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
