"""The one way to read a log: check its tail, read what is new, and cache what is made of it."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from affray.events.commit import Commit
from affray.events.store import DamagedLog, Store
from affray.projections.snapshots import Snapshots
from affray.projections.visibility.audience import GM, Audience


class LogReplaced(Exception):
    """The log no longer holds what was read of it: it is gone, or another has taken its place.

    A deletion, a restored backup or a failover does this. Drop all that was made of the old log.
    """


class Checkpoint(NamedTuple):
    """A commit that is known only by its seq and time."""

    seq: int
    time: str


def is_same_commit(stored: Commit, seen: Commit | Checkpoint) -> bool:
    """The seq alone would not do: after a failover, another commit may have taken it."""
    same_id = isinstance(seen, Checkpoint) or stored.id == seen.id
    return same_id and (stored.seq, stored.time) == (seen.seq, seen.time)


def opening_of(commits: Sequence[Commit]) -> bytes | None:
    """The command that opened a log. It tells apart two branches that end alike."""
    return bytes(commits[0].command) if commits else None


def read_after(
    store: Store,
    encounter: str,
    last: Commit | Checkpoint | None,
    until: int | None = None,
    *,
    opening: bytes | None = None,
) -> list[Commit]:
    """The commits after `last`, which is read again in the same trip. Raises LogReplaced."""
    if last is None:
        return store.read(encounter, until=until)
    commits = store.read(encounter, last.seq - 1, until)
    if not commits or not is_same_commit(commits[0], last):
        raise LogReplaced(encounter)
    if opening and opening != opening_of(store.read(encounter, until=1)):
        raise LogReplaced(encounter)
    return commits[1:]


@contextmanager
def detecting_damage(encounter: str, read_log: Callable[[], Sequence[Commit]]) -> Iterator[None]:
    """Blame a failure on the log only if its events do not fold. Any other is our own bug."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError):
        commits, snapshots = read_log(), Snapshots()
        try:
            for commit in commits:
                snapshots.fold(commit)
        except (LookupError, ValueError) as error:
            raise DamagedLog(
                f"The events of {encounter!r} do not fit together ({error!r}). Restore the fight "
                "from a backup or an export; other fights are not affected."
            ) from error
        raise


class Cacheable(Protocol):
    """A projection that a repository can keep."""

    @property
    def last(self) -> Commit | None:
        """The last commit that it has taken in."""

    @property
    def size(self) -> int:
        """How many commits or combatants it holds."""

    def extended(self, commits: Sequence[Commit]) -> Self | None:
        """Itself or its successor after these commits, or None if it must be built anew."""


class Key(NamedTuple):
    encounter: str
    audience: Audience


P = TypeVar("P", bound=Cacheable)
Build = Callable[[Key, list[Commit]], P]


class Entry(Generic[P]):
    """One cached projection. It may be behind its log until `catch_up` is called."""

    __slots__ = ("_build", "_store", "key", "lock", "opening", "size", "users", "value")

    def __init__(self, store: Store, key: Key, build: Build[P]) -> None:
        self.value: P | None = None
        self.opening: bytes | None = None
        """Of the log that `value` was made from."""
        self.lock = Lock()
        self.users = self.size = 0
        self._store, self.key, self._build = store, key, build

    def catch_up(self) -> P | None:
        """The projection at the end of the log, or None if there is no such fight."""
        store, encounter = self._store, self.key.encounter
        with detecting_damage(encounter, lambda: store.read(encounter)):
            try:
                last = self.value and self.value.last
                news = read_after(store, encounter, last, opening=self.opening) if last else []
            except LogReplaced:
                self.value, news = None, []
            if news:
                self.extend(news)
            if self.value is None and (commits := store.read(encounter)):
                self.value, self.opening = self._build(self.key, commits), opening_of(commits)
        return self.value

    def load(self, until: int) -> P:
        """Build it anew, as it stood at a seq."""
        commits = self._store.read(self.key.encounter, until=until)
        self.value, self.opening = self._build(self.key, commits), opening_of(commits)
        return self.value

    def keep(self, value: P | None, commits: Sequence[Commit]) -> None:
        """Take the projection that follows from these commits, which are now in the log."""
        self.value = value
        if commits[0].seq == 1:
            self.opening = opening_of(commits)

    def extend(self, commits: Sequence[Commit]) -> None:
        known, self.value = self.value, None  # One that fails halfway is not kept.
        self.keep(known and known.extended(commits), commits)


class Repository(Generic[P]):
    """One kind of projection, cached for each fight and audience. Threads may share it.

    It keeps those in use, and those used last up to a total `size` of `capacity`. The very last is
    kept however large it is.
    """

    def __init__(self, store: Store, build: Build[P], capacity: int) -> None:
        self._store = store
        self._build = build
        self._capacity = capacity
        self._busy: dict[Key, Entry[P]] = {}
        self._idle: OrderedDict[Key, Entry[P]] = OrderedDict()
        self._idle_size = 0
        self._lock = Lock()

    @contextmanager
    def locked(self, encounter: str, audience: Audience = GM) -> Iterator[Entry[P]]:
        """The entry, which is this thread's alone until the block ends."""
        entry = self._take(Key(encounter, audience))
        try:
            with entry.lock:
                yield entry
        finally:
            self._give_back(entry)

    @contextmanager
    def locked_if_ready(self, encounter: str) -> Iterator[Entry[P] | None]:
        """As `locked`, but None if that would mean waiting for another thread or for the log."""
        entry = self._take(Key(encounter, GM))
        is_locked = entry.lock.acquire(blocking=False)
        try:
            yield entry if is_locked and entry.value else None
        finally:
            if is_locked:
                entry.lock.release()
            self._give_back(entry)

    def _take(self, key: Key) -> Entry[P]:
        with self._lock:
            entry = self._busy.get(key) or self._check_out(key)
            entry.users += 1
        return entry

    def _give_back(self, entry: Entry[P]) -> None:
        with self._lock:
            entry.users -= 1
            if not entry.users:
                self._check_in(entry.key)

    def _check_out(self, key: Key) -> Entry[P]:
        entry = self._idle.pop(key, None) or Entry(self._store, key, self._build)
        self._idle_size -= entry.size
        self._busy[key] = entry
        return entry

    def _check_in(self, key: Key) -> None:
        entry = self._busy.pop(key)
        if entry.value is None:  # Asking for unknown fights must not push real ones out.
            return
        entry.size = entry.value.size
        self._idle[key] = entry
        self._idle_size += entry.size
        while self._idle_size > self._capacity and len(self._idle) > 1:
            self._idle_size -= self._idle.popitem(last=False)[1].size
