"""A commit: one accepted command with its events, which is one entry of a log."""

from typing import TYPE_CHECKING

from msgspec import UNSET, Raw, Struct, UnsetType

from affray.events.catalogue import ANY_EVENT
from affray.events.outcomes import Event, Prompted

FORMAT = 2
"""Of the commits that this version writes. docs/compatibility.md says when it must be raised."""

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = ANY_EVENT  # The decoder needs the union; readers need only the base.


class Commit(Struct, frozen=True, kw_only=True, gc=False):
    """One accepted command and all that came of it."""

    format: int = FORMAT
    seq: int
    time: str
    """ISO 8601, in UTC."""
    id: str
    action: int
    """The seq at which its action began: its own, unless it is an answer."""
    run: int | UnsetType = UNSET
    """If the bot played it in a run of turns: the seq at which that run began."""
    command: Raw
    """As JSON, and left undecoded: only an action that waits needs it again."""
    events: tuple[AnyEvent, ...]

    @property
    def waits(self) -> bool:
        """Whether its action goes on in a later commit."""
        return type(self.events[-1]) is Prompted
