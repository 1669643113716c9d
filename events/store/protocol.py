"""What every store promises. All of it is synchronous, and safe to call from any thread."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

from msgspec import Struct

from affray.events.commit import Commit
from affray.events.store.blobs import Blobs
from affray.events.store.errors import DamagedLog, NewerFormat


class Listing(Struct, frozen=True):
    """One stored fight."""

    encounter: str
    seq: int
    time: str
    """Of its last commit."""


class Append(NamedTuple):
    """The arguments of `Store.append`."""

    encounter: str
    commits: Sequence[Commit]
    after: Commit | None
    opening: bytes | None = None


class Span(NamedTuple):
    """The arguments of `Store.read`."""

    encounter: str
    after: int
    until: int


class Change(Struct, kw_only=True):
    """Several writes that stand or fall together. A record or a blob of None is removed."""

    deletions: dict[str, int | None] = {}
    """Fights to delete, each with the seq that it must still be at, if that matters."""
    appends: list[Append] = []
    """At most one for each fight. It may begin anew a fight that is among the deletions."""
    records: dict[tuple[str, str], str | None] = {}
    """By table and key."""
    blobs: dict[str, bytes | None] = {}
    seen: dict[str, dict[str, str]] = {}
    """For tables that it writes to: the records that each must still hold, and no others."""

    @property
    def adds(self) -> bool:
        """Whether it needs room."""
        values = (*self.records.values(), *self.blobs.values())
        return bool(self.appends) or any(value is not None for value in values)


class Feed(Protocol):
    """News of commits from any process. For one thread at a time."""

    def poll(self, timeout: float) -> dict[str, int]:
        """Wait for fights to grow, and give the seq that each has reached; empty on a timeout.

        A fight that was deleted has the seq 0.
        No growth is missed, even across a StoreError, but a fight may be named needlessly.
        """

    def close(self) -> None: ...


class Records(Protocol):
    """A small table of text kept beside the logs, for such things as access tokens."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, value: str) -> None: ...

    def setdefault(self, key: str, value: str) -> str:
        """Keep this value unless there is one already, and return the one that is kept."""

    def delete(self, key: str) -> bool:
        """Return whether it was there."""

    def all(self) -> dict[str, str]: ...


class Store(Protocol):
    """The logs of many fights. Any method may raise a StoreError."""

    address: str
    """Fit to show: it holds no password."""

    def append(
        self,
        encounter: str,
        commits: Sequence[Commit],
        after: Commit | None,
        opening: bytes | None = None,
    ) -> None:
        """Durably add all of these commits, or none.

        `after` is the last commit that the writer saw, or None to create the log. If the log
        ends otherwise, or holds one of the ids, this raises Conflict. A commit that could not be
        read back raises InvalidCommit.

        `opening` is the command of the first commit that the writer saw. A branch that was deleted
        and made again ends as it did before, and only that tells the two apart.
        """

    def append_each(self, appends: Sequence[Append]) -> Sequence[Exception | None]:
        """Append to several fights with as few fsyncs as may be.

        Each stands or fails alone: the answer has, for each, what `append` would raise, or None.
        Only InvalidCommit is raised, and then none is stored.
        """

    def apply(self, change: Change) -> None:
        """Durably make all of a change, or none. One that only removes works in a full Redis.

        If a log's length or a table is not as the change expects, this raises Conflict.
        """

    def read(self, encounter: str, after: int = 0, until: int | None = None) -> list[Commit]:
        """The commits with `after < seq <= until`. An unknown fight has none."""

    def read_each(self, spans: Sequence[Span]) -> list[list[Commit] | None]:
        """Read short spans of many logs in as few trips as may be. An unreadable one is None."""
        found: list[list[Commit] | None] = []
        for span in spans:
            try:
                found.append(self.read(*span))
            except (DamagedLog, NewerFormat):
                found.append(None)
        return found

    def length(self, encounter: str) -> int:
        """The fight's last seq, or 0 if there is no such fight."""

    def find(self, encounter: str, command_id: str) -> Commit | None:
        """The commit that a command made, if it was accepted."""

    def encounters(self) -> list[Listing]:
        """Every fight, by name."""

    def watch(self) -> Feed:
        """Follow the commits made from now on."""

    def records(self, table: str) -> Records: ...

    def tables(self) -> list[str]:
        """Every table of records that holds any, in order."""

    def blobs(self) -> Blobs: ...

    def ping(self) -> None:
        """Raise a StoreError unless the store answers."""

    def check_writable(self) -> None:
        """Raise a StoreError unless an append would be taken now. This stores nothing."""

    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def storable(text: str) -> str:
    """Spell out lone surrogates, which an undecodable shell argument brings and UTF-8 lacks."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def check_follows(encounter: str, commits: Sequence[Commit], after: Commit | None) -> None:
    """Raise ValueError unless these commits could continue a log that ends with `after`."""
    first = after.seq + 1 if after else 1
    if not commits or any(commit.seq != seq for seq, commit in enumerate(commits, first)):
        raise ValueError(f"The commits for {encounter!r} must count up from seq {first}.")
    if len({commit.id for commit in commits}) < len(commits):
        raise ValueError(f"Two of the commits for {encounter!r} have the same id.")
