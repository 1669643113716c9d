"""What every door does for a player: his own command ids, and an answer that keeps secrets."""

from hashlib import sha256

from msgspec.structs import replace

from affray.core.history import is_rewind
from affray.events.commands import Command
from affray.events.store import Store
from affray.events.values import MAX_NAME
from affray.projections.lines import CommitView, Shown
from affray.projections.projection import Projection, view_commit
from affray.projections.visibility.audience import GM, Audience
from affray.projections.visibility.audience_filter import answer_for
from affray.workers.handler.request import unknown_encounter
from affray.workers.handler.result import CommandResult
from affray.workers.repository import detecting_damage

STORE_TROUBLE = (
    "The store cannot be used just now. Try again, under the same id if it was a command."
)
"""For a player. The whole message tells where the store is, and may quote what it holds."""


def under_own_id(command: Command, sender: str) -> Command:
    """Each sender has ids of his own, so a player can neither repeat nor use up another's."""
    if command.id is None:
        return command
    own = f"{sender}:{command.id}"
    if len(own) > MAX_NAME:
        own = f"{sender}#{sha256(command.id.encode()).hexdigest()}"
    return replace(command, id=own)


def players_answer(store: Store, result: CommandResult, audience: Audience) -> Shown:
    """The answer to a command that was handled with this audience's authorization."""
    if result.error:
        return answer_for(audience, result.state, result.error)
    seen = view_result(store, result, audience)
    return {"ok": True, "encounter": result.encounter} | answer_for(audience, result.state, seen)


def view_result(store: Store, result: CommandResult, audience: Audience = GM) -> CommitView:
    """What an audience sees of an accepted command. Only an undo or a repeat reads the log."""
    encounter, commit = result.encounter, result.commit
    assert encounter and commit and result.state, "it was accepted"
    if result.before and not is_rewind(commit):
        return view_commit(result.before.state, result.state, commit, audience)
    earlier = store.read(encounter, until=commit.seq - 1) if commit.seq > 1 else []
    if len(earlier) < commit.seq - 1:
        raise unknown_encounter(encounter)
    with detecting_damage(encounter, lambda: earlier):
        return Projection(audience, earlier).follow(commit)
