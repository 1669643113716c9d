"""The shapes of answers and of what is in Redis. They describe: the code sends plain data."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from affray.core.legal import Offer
from affray.events.outcomes import Event
from affray.events.refusal import Error
from affray.events.values import MAX_NAME
from affray.projections.view import StateView

_Digits = Annotated[str, Meta(pattern=r"^[0-9]+$")]
_Json = Annotated[str, Meta(extra_json_schema={"contentMediaType": "application/json"})]


class CommandAnswer(Struct):
    """What came of a command. Tell the two kinds apart by `ok`."""


class Accepted(CommandAnswer, kw_only=True):
    """The command was carried out, now or when its id was first sent."""

    ok: Annotated[bool, Meta(extra_json_schema={"const": True})]
    encounter: str
    seq: int
    events: tuple[Event, ...]
    state: StateView | UnsetType = UNSET
    """Left out of the GM's replies on the stream."""


class Refused(CommandAnswer, kw_only=True):
    """Nothing was stored."""

    ok: Annotated[bool, Meta(extra_json_schema={"const": False})]
    error: Error
    state: StateView | UnsetType | None = UNSET
    """Null if there is no such fight, and left out if the fight was not read."""


class StateKey(Struct):
    """The JSON in a fight's state key."""

    seq: int
    state: StateView
    legal: list[Offer]


class EventEntry(Struct):
    """An entry of an event stream. As everywhere in Redis, each value is text."""

    encounter: str
    seq: _Digits
    index: _Digits
    """The event's place in its commit, from 0."""
    action: _Digits
    """The seq at which its action began."""
    last: Annotated[str, Meta(extra_json_schema={"enum": ["0", "1"]})]
    """1 on an action's last event."""
    id: str
    """The command's."""
    time: str
    format: _Digits
    type: str
    """The event's type, or that of a notice such as `rebuilt`."""
    text: str
    """A sentence, or empty."""
    data: _Json
    """An Event, or on the table's stream a PlayerEvent. A notice holds only its type."""


class CommandEntry(Struct, kw_only=True, rename={"seat": "as"}):
    """An entry of the command stream."""

    encounter: str | UnsetType = UNSET
    """Only an `open` may leave it out."""
    id: Annotated[str, Meta(max_length=MAX_NAME)] | UnsetType = UNSET
    """It makes a repeat harmless, and comes back in the reply."""
    command: _Json
    """A Command."""
    seat: str | UnsetType = UNSET
    """A combatant's `who`. The command is judged, and its answer filtered, as for that seat."""


class ReplyEntry(Struct, rename={"seat": "as"}):
    """An entry of the reply stream."""

    encounter: str
    id: str
    answer: _Json
    """A CommandAnswer, or with `as` a PlayerCommandAnswer."""
    seat: str | UnsetType = UNSET
