"""One reader for each watched fight, and one encoding of each commit for each audience.

A subscriber is only a position in its channel's list. So it has no queue to fill, and what it
missed and what is new reach it by the same path, with no gap or repeat between them.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from msgspec.json import encode

from affray.core.history import is_rewind
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.events.store import Store, StoreError, StoreUnreachable
from affray.projections.visibility.audience import Audience
from affray.workers.handler.request import unknown_encounter
from affray.workers.repository import (
    LogReplaced,
    detecting_damage,
    is_same_commit,
    opening_of,
    read_after,
)

_RETRY_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Encoder(Protocol):
    """Is given each commit in turn, and says what to send for it."""

    def __call__(self, commit: Commit) -> object | None:
        """None if there is nothing to send."""

    def snapshot(self) -> object | None:
        """What a client that starts from here needs to know of all that came before."""


EncoderFactory = Callable[[Audience, Sequence[Commit]], Encoder]
"""Makes an encoder that starts after these commits."""


class ChannelKey(NamedTuple):
    encounter: str
    encoder: EncoderFactory
    audience: Audience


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
    """One fight's messages, in one encoding, for one audience.

    It encodes nothing before the earliest point that a subscriber has asked for, so following a
    long fight from its present costs one fold of the log.
    """

    def __init__(self, encoder: EncoderFactory, audience: Audience) -> None:
        self.messages: list[bytes] = []
        """One for each commit, and empty where there was nothing to send."""
        self.start: int | None = None
        """The seq after which it has the messages. None until someone has asked for any."""
        self.subscribers: set[Subscriber] = set()
        self.lock = asyncio.Lock()
        """Held while `start` is moved."""
        self._make_encoder, self._audience = encoder, audience
        self._encoder: Encoder | None = None

    def has_all_after(self, seq: int) -> bool:
        return self.start is not None and self.start <= seq

    def encode_after(
        self, commits: Sequence[Commit], seq: int
    ) -> tuple[Encoder, bytes, list[bytes]]:
        """A new encoder, its snapshot at `seq`, and the messages that are lacking after that."""
        encoder = self._make_encoder(self._audience, commits[:seq])
        snapshot = _message(seq, encoder.snapshot()) if seq else b""
        lacking = commits[seq : self.start]
        return encoder, snapshot, [_message(commit.seq, encoder(commit)) for commit in lacking]

    def reach_back(self, seq: int, encoder: Encoder, messages: list[bytes]) -> None:
        """Take in what `encode_after` has made."""
        if self.start is None:
            self._encoder = encoder
            self.messages += [b""] * seq
        if not self.has_all_after(seq):
            self.messages[seq : seq + len(messages)] = messages
            self.start = seq

    def is_behind(self, commits: Sequence[Commit]) -> bool:
        return self._encoder is not None and len(self.messages) < len(commits)

    def catch_up(self, commits: list[Commit]) -> None:
        if self._encoder:
            for commit in commits[len(self.messages) :]:
                self.messages.append(_message(commit.seq, self._encoder(commit)))

    def wake(self) -> None:
        for subscriber in self.subscribers:
            subscriber.woken.set()


def _message(seq: int, data: object | None) -> bytes:
    return b"" if data is None else b"id: %d\ndata: %b\n\n" % (seq, encode(data))


class Reader:
    """Follows one fight's log for all of its channels."""

    def __init__(self, store: Store, encounter: str) -> None:
        self.channels: dict[ChannelKey, Channel] = {}
        self.failure: Exception | None = None
        """Once this is set the reader is of no more use, and its streams have been ended."""
        self.commits: list[Commit] = []
        self._store = store
        self._encounter = encounter
        self._taken = 0
        self._grown = asyncio.Event()
        self._lock = asyncio.Lock()
        self._task = asyncio.create_task(self._follow())

    def close(self) -> None:
        self._task.cancel()

    def notify(self, seq: int) -> None:
        """The store says that the log has reached this seq, or with 0 that it is gone."""
        if not seq or seq != self._taken:
            self._grown.set()

    def recheck(self) -> None:
        """Look at the log again. The store's feed tells of growth, but not of a restored backup."""
        self._grown.set()

    def take(self, commit: Commit, after: Commit) -> None:
        """A short cut for a commit that this process has just stored. It may be passed over."""
        known = self.commits
        in_step = not any(each.is_behind(known) for each in self.channels.values())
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

    async def prepare(self, channel: Channel, after: int, *, with_snapshot: bool) -> bytes:
        """See that the channel has every message after a seq. Returns the snapshot, if wanted."""
        if channel.has_all_after(after) and not with_snapshot:
            return b""
        async with channel.lock:
            if channel.has_all_after(after) and not with_snapshot:
                return b""
            # Outside the reader's lock, so that a long backlog holds up no live stream.
            encoder, snapshot, messages = await asyncio.to_thread(self._encode, channel, after)
            async with self._lock:
                channel.reach_back(after, encoder, messages)
        if channel.is_behind(self.commits):
            await self.catch_up()
        return snapshot if with_snapshot else b""

    def _encode(self, channel: Channel, after: int) -> tuple[Encoder, bytes, list[bytes]]:
        with detecting_damage(self._encounter, lambda: self.commits):
            return channel.encode_after(self.commits, after)

    def _read_for(self, channels: list[Channel]) -> None:
        known = self.commits
        last = known[-1] if known else None
        known += read_after(self._store, self._encounter, last, opening=opening_of(known))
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
