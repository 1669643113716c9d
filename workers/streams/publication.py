"""What is published of a fight: what each audience sees of its commits, and its state keys."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Self

from msgspec.json import encode

from affray.events.commit import Commit
from affray.events.outcomes import Opened
from affray.events.store.redis_published import AUDIENCES
from affray.projections.lines import CommitView
from affray.projections.offers import legal_for_each
from affray.projections.projection import Projection
from affray.projections.visibility.audience import GM, TABLE


class Publication:
    """Follows one fight for both audiences, from the end of `published`.

    A what-if did not happen, so the table is told nothing of it.
    """

    def __init__(
        self, encounter: str, published: Sequence[Commit], read: Callable[[], Sequence[Commit]]
    ) -> None:
        """`read` gives the whole log, which only an undo needs."""
        self.last = published[-1] if published else None
        self._encounter = encounter
        self._unsent: list[tuple[str, CommitView]] = []
        self._read = cache(read)
        self._projections = {
            name: Projection(audience, published, history=self._read)
            for name, audience in zip(AUDIENCES, (GM, TABLE), strict=True)
        }
        self._hide_if_what_if(published)

    @property
    def size(self) -> int:
        state = self._projections["gm"].state
        return 1 + len(state.combatants) + len(state.departed)

    def extended(self, commits: Sequence[Commit]) -> Self:
        self._hide_if_what_if(commits)
        self._unsent = []
        for commit in commits:
            after = None
            for audience, projection in self._projections.items():
                self._unsent.append((audience, projection.follow(commit, after)))
                after = projection.state
        self.last = commits[-1]
        self._read.cache_clear()  # All their undos shared one reading of the log.
        return self

    def take_views(self) -> list[tuple[str, CommitView]]:
        """What each audience sees of the commits that it was last extended with."""
        views, self._unsent = self._unsent, []
        return views

    def _hide_if_what_if(self, commits: Sequence[Commit]) -> None:
        opened = commits[0].events[0] if commits else None
        if isinstance(opened, Opened) and opened.branched_from is not None:
            del self._projections["table"]

    def states(self) -> list[bytes]:
        """The state key of each audience, which is empty if the fight is kept from it."""
        projections = list(self._projections.values())
        legal = legal_for_each(projections[0].state, [each.audience for each in projections])
        states = {
            name: encode({"seq": projection.seq, "state": projection.view(), "legal": offers})
            for (name, projection), offers in zip(self._projections.items(), legal, strict=True)
        }
        return [states.get(audience, b"") for audience in AUDIENCES]
