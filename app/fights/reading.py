"""Read a stored fight back, for one audience. This needs no rules, so it starts quickly."""

from collections.abc import Sequence

from affray.core.history import state_at
from affray.core.state import State
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import Joined
from affray.events.refusal import Refusal, suggest
from affray.events.store import Store
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.seats import seat_in
from affray.workers.repository import detecting_damage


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
    if seat := seat_in(commits, name):
        return seat
    if name.lower() in ("gm", "table"):
        return Audience.named(name.lower())
    joins = [event for commit in commits for event in commit.events if type(event) is Joined]
    known = ["gm", "table", *(event.who for event in joins if not event.hidden)]
    raise Refusal(
        "unknown_audience", f"Nobody in this fight is {shown(name)}.", suggest(name, known)
    )


def read_state(store: Store, encounter: str) -> State:
    commits = read_log(store, encounter)
    with detecting_damage(encounter, lambda: commits):
        return state_at(commits)


def read_replay(store: Store, encounter: str, audience: str = "gm") -> Replay:
    commits = read_log(store, encounter)
    with detecting_damage(encounter, lambda: commits):
        return Replay(audience_in(commits, audience), commits)
