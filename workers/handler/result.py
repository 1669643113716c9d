"""What came of a command."""

from typing import Any

from msgspec import Struct

from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import Event
from affray.events.refusal import Error
from affray.projections.view import state_view
from affray.workers.handler.aggregate import Aggregate


class CommandResult(Struct, frozen=True, kw_only=True):
    """Either a commit or an error. All of it is the GM's view."""

    encounter: str | None
    state: State | None = None
    """The fight as it stands now, if there is such a fight."""
    commit: Commit | None = None
    before: Aggregate | None = None
    """The fight that a new commit was added to. An `open` and a repeat have none."""
    error: Error | None = None
    repeat: bool = False
    """The command had been accepted before, and `commit` is the one that it made then."""

    @property
    def ok(self) -> bool:
        return self.error is None

    @property
    def seq(self) -> int | None:
        return self.commit.seq if self.commit else None

    @property
    def events(self) -> tuple[Event, ...]:
        return self.commit.events if self.commit else ()

    def answer(self, *, with_state: bool = True) -> dict[str, Any]:
        """The answer on the wire, ready for `msgspec.json.encode`."""
        answer: dict[str, Any]
        if self.error:
            answer = {"ok": False, "error": self.error}
        else:
            answer = {"ok": True, "encounter": self.encounter, "seq": self.seq}
            answer["events"] = self.events
        if with_state:
            answer["state"] = state_view(self.state) if self.state else None
        return answer
