"""Read a stored fight back, for one audience. This needs no rules, so it starts quickly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from affray.core.history import is_rewind, state_at
from affray.core.state import State
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import Joined
from affray.events.refusal import Refusal, suggest
from affray.events.store import Store
from affray.projections.lines import CommitView
from affray.projections.projection import Projection, view_commit
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, Audience
from affray.workers.repository import detecting_damage

if TYPE_CHECKING:
    from affray.workers.handler.result import CommandResult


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
    """The GM, the table, or the player of someone who has joined this fight.

    Of several who have had one name, it is the last player's character, or else the last.
    """
    if name in ("gm", "table"):
        return Audience.named(name)
    joins = [(c.seq, event) for c in commits for event in c.events if type(event) is Joined]
    if bearers := [(event.player, seq) for seq, event in joins if event.who == name]:
        _, seq = max(bearers)
        return Audience.seat(name, identities=[state_at(commits, seq).anyone(name).identity])
    if name.lower() in ("gm", "table"):
        return Audience.named(name.lower())
    known = ["gm", "table", *(event.who for _, event in joins if not event.hidden)]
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


def view_result(store: Store, result: "CommandResult", audience: Audience = GM) -> CommitView:
    """What an audience sees of an accepted command. Only an undo or a repeat reads the log."""
    encounter, commit = result.encounter, result.commit
    assert encounter and commit and result.state, "it was accepted"
    if result.before and not is_rewind(commit):
        return view_commit(result.before.state, result.state, commit, audience)
    earlier = store.read(encounter, until=commit.seq - 1) if commit.seq > 1 else []
    if len(earlier) < commit.seq - 1:
        raise no_such_fight(store, encounter)
    with detecting_damage(encounter, lambda: earlier):
        return Projection(audience, earlier).follow(commit)
