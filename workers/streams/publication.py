"""What is published of a fight: the fields of its stream entries, and its state keys."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec.json import encode

from affray.events.commit import FORMAT, Commit
from affray.events.store.redis_connection import Argument
from affray.projections.offers import legal_for_each
from affray.projections.projection import Projection
from affray.projections.visibility.audience import GM, TABLE
from affray.workers.clock import timestamp

AUDIENCES = ("gm", "table")
FIELDS = (
    *("encounter", "seq", "index", "action", "last"),
    *("id", "time", "format", "type", "text", "data"),
)


class Publication:
    """Follows one fight for both audiences, from the end of `published`."""

    def __init__(
        self, encounter: str, published: Sequence[Commit], read: Callable[[], Sequence[Commit]]
    ) -> None:
        """`read` gives the whole log, which only an undo needs."""
        self.last = published[-1] if published else None
        self._encounter = encounter
        self._read = cache(read)
        self._followers = {
            name: Projection(audience, published, history=self._read)
            for name, audience in zip(AUDIENCES, (GM, TABLE), strict=True)
        }

    def add(self, commits: Sequence[Commit]) -> list[tuple[str, list[Argument]]]:
        """The entries for the next commits, each with its audience."""
        entries = [entry for commit in commits for entry in self._entries(commit)]
        self.last = commits[-1]
        self._read.cache_clear()  # All their undos shared one reading of the log.
        return entries

    def _entries(self, commit: Commit) -> Iterator[tuple[str, list[Argument]]]:
        for audience, follower in self._followers.items():
            seen = follower.follow(commit)
            for line in seen.lines:
                last = int(line is seen.lines[-1] and not seen.waits)
                place = (self._encounter, line.seq, line.index, line.action, last)
                event = (line.type, line.text, encode(line.event))
                yield audience, _entry(*place, seen.id, seen.time, FORMAT, *event)

    def states(self) -> list[bytes]:
        """The state key of each audience."""
        followers = list(self._followers.values())
        legal = legal_for_each(followers[0].state, [each.audience for each in followers])
        return [
            encode({"seq": follower.seq, "state": follower.view(), "legal": offers})
            for follower, offers in zip(followers, legal, strict=True)
        ]


def rebuild_notice() -> list[Argument]:
    """It has every field of an event, so that a reader who does not know it can pass it by."""
    now = timestamp()
    text = "This stream is being rebuilt: every event follows again."
    return _entry("", 0, 0, 0, 1, "", now, FORMAT, "rebuilt", text, encode({"type": "rebuilt"}))


def _entry(*values: Argument) -> list[Argument]:
    return [part for pair in zip(FIELDS, values, strict=True) for part in pair]
