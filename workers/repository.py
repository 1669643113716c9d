"""A fight's state, folded from its log and kept up with it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from affray.core.history import advance, is_rewind, state_at
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.store import DamagedLog, Store


class Folded(Struct, frozen=True):
    """The state after a commit."""

    state: State
    last: Commit
    undos: int
    """How many rewinds the log holds."""

    @property
    def seq(self) -> int:
        return self.last.seq


def ends_with(commits: Sequence[Commit], last: Commit) -> bool:
    """The seq alone would not do: after a failover, another commit may have taken it."""
    return bool(commits) and (commits[-1].id, commits[-1].time) == (last.id, last.time)


@contextmanager
def folding(encounter: str) -> Iterator[None]:
    """Entries can be well formed and still tell of someone who never joined."""
    try:
        yield
    except (LookupError, ValueError) as error:
        raise DamagedLog(
            f"The events of {encounter!r} do not fit together ({error!r}). Restore the fight "
            "from a backup or an export; other fights are not affected."
        ) from error


def catch_up(store: Store, encounter: str, known: Folded | None) -> Folded | None:
    """Return `known` itself if it is still current, and None if there is no such fight."""
    with folding(encounter):
        if known:
            commits = store.read(encounter, after=known.seq - 1)
            if ends_with(commits[:1], known.last) and not any(map(is_rewind, commits[1:])):
                for commit in commits[1:]:
                    known = Folded(advance(known.state, commit), commit, known.undos)
                return known
        if commits := store.read(encounter):
            return Folded(state_at(commits), commits[-1], sum(map(is_rewind, commits)))
        return None
