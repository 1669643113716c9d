"""Read a stored fight back, for one audience. This needs no rules, so it starts quickly."""

from collections.abc import Sequence
from functools import partial
from threading import Lock

from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import Joined
from affray.events.refusal import Refusal, suggest
from affray.events.store import Store
from affray.projections.lines import CommitView
from affray.projections.projection import Projection
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, Audience
from affray.workers.repository import folding


def read_log(store: Store, encounter: str) -> list[Commit]:
    """The whole log of a fight, or a refusal that names the nearest one."""
    if commits := store.read(encounter):
        return commits
    raise no_such_fight(store, encounter)


def no_such_fight(store: Store, encounter: str) -> Refusal:
    nearest = suggest(encounter, (fight.encounter for fight in store.encounters()))
    return Refusal(
        "unknown_encounter",
        f"There is no fight named {shown(encounter)}.",
        nearest or f"None is stored in {store.address}.",
    )


def audience_in(commits: Sequence[Commit], name: str) -> Audience:
    """The GM, the table, or the player of someone who has joined this fight."""
    if name in ("gm", "table"):
        return Audience.named(name)
    joined = [event for commit in commits for event in commit.events if type(event) is Joined]
    if any(event.who == name for event in joined):
        return Audience.seat(name)
    if name.lower() in ("gm", "table"):
        return Audience.named(name.lower())
    known = ["gm", "table", *(event.who for event in joined if not event.hidden)]
    raise Refusal(
        "unknown_audience", f"Nobody in this fight is {shown(name)}.", suggest(name, known)
    )


def read_chronicle(store: Store, encounter: str, audience: str = "gm") -> Replay:
    commits = read_log(store, encounter)
    with folding(encounter):
        return Replay(audience_in(commits, audience), commits)


class Narrator:
    """Tells the GM of commits as a door makes them, whatever other writers add in between."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._following: tuple[str, Projection] | None = None
        self._lock = Lock()

    def tell(self, encounter: str, commit: Commit) -> CommitView:
        with self._lock, folding(encounter):
            return self._follower_at(encounter, commit.seq - 1).follow(commit)

    def _follower_at(self, encounter: str, seq: int) -> Projection:
        read = partial(self._store.read, encounter)
        name, follower = self._following or (None, None)
        if follower is None or name != encounter or follower.seq > seq:
            follower = Projection(GM, read(until=seq) if seq else [], history=read)
            self._following = encounter, follower
        for missed in read(after=follower.seq, until=seq) if follower.seq < seq else ():
            follower.follow(missed)
        return follower
