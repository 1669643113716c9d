"""Fights as their audiences have seen them, kept so that each commit is narrated once."""

from collections.abc import Iterator
from contextlib import contextmanager

from affray.events.commit import Commit
from affray.events.store import Store
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.workers.cache import FightCache
from affray.workers.handler.request import unknown_encounter
from affray.workers.repository import ends_with, folding

_CACHED = 64


class Chronicles:
    """A bounded cache, safe to use from any thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache = FightCache[tuple[Replay, Commit]](_CACHED)

    @contextmanager
    def of(self, encounter: str, audience: Audience) -> Iterator[Replay]:
        """Caught up with the log, and this thread's alone until the block ends."""
        key = repr((encounter, audience.is_gm, sorted(audience.seats)))
        with self._cache.locked(key) as slot:
            known, slot.value = slot.value, None  # One that fails halfway is not kept.
            slot.value = self._caught_up(encounter, audience, known)
            yield slot.value[0]

    def _caught_up(
        self, encounter: str, audience: Audience, known: tuple[Replay, Commit] | None
    ) -> tuple[Replay, Commit]:
        with folding(encounter):
            if known:
                chronicle, last = known
                commits = self._store.read(encounter, after=last.seq - 1)
                if ends_with(commits[:1], last):
                    for commit in commits[1:]:
                        chronicle.follow(commit)
                    return chronicle, commits[-1]
            if commits := self._store.read(encounter):
                return Replay(audience, commits), commits[-1]
        raise unknown_encounter(encounter)
