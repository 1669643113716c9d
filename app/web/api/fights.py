"""Read a fight: its state, what may be done, its rounds and its totals."""

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from affray.core.legal import Offer
from affray.events.store import Listing
from affray.projections.lines import Line, Shown
from affray.projections.offers import legal_for, offers_for
from affray.projections.rounds import Round
from affray.projections.totals import Totals
from affray.projections.visibility.audience_filter import view_for
from affray.web.auth.access import FIGHT, Caller, Fight, Given, gm_only
from affray.web.service import Service


class StateAt(Struct):
    """A fight's state, as the caller may see it."""

    seq: int
    state: Shown


class Legal(Struct):
    """The commands that would be accepted now, as they stand."""

    seq: int
    legal: list[Offer]


class Offers(Struct):
    """What is allowed now, and what is not, with the reason."""

    seq: int
    offers: list[Offer]


class Rounds(Struct):
    """All that stands of a fight, round by round."""

    seq: int
    recap: list[str]
    """A few sentences for a table that is coming back to the fight."""
    rounds: list[Round]


class Statistics(Struct):
    """A fight in numbers. One that the caller may not know is null."""

    seq: int
    totals: list[Totals]
    wounds_by_round: dict[str, list[int | None]]
    """Each one's Wounds at the end of each round, from round 0."""


class UndoPreview(Struct):
    """What a `rewind` would take back."""

    seq: int
    to: int
    text: str
    lines: list[Line]


@get("/api/encounters", sync_to_thread=True)
def list_fights(service: Given[Service], caller: Given[Caller]) -> list[Listing]:
    """The fights that this token opens, by name."""
    if caller.grant is None:
        return service.store.encounters()
    name = caller.grant.encounter
    with service.chronicles.of(name, caller.audience) as chronicle:
        last = next(seen for seen in reversed(chronicle.seen) if seen.lines)
        return [Listing(name, chronicle.seq, last.time)]


@get(f"{FIGHT}/state", sync_to_thread=True)
def read_state(
    service: Given[Service], fight: Given[Fight], at: FromQuery[int | None] = None
) -> StateAt:
    """The state now, or as it was at a seq. Follow the events from the seq that comes with it."""
    if at is None:
        folded = service.current(fight.name)
        return StateAt(folded.seq, view_for(folded.state, fight.audience))
    with service.chronicles.of(fight.name, fight.audience) as chronicle:
        return StateAt(at, chronicle.replay(at).state)


@get(f"{FIGHT}/legal", sync_to_thread=True)
def read_legal(service: Given[Service], fight: Given[Fight]) -> Legal:
    """The commands that would be accepted now."""
    folded = service.current(fight.name)
    return Legal(folded.seq, legal_for(folded.state, fight.audience))


@get(f"{FIGHT}/offers", sync_to_thread=True)
def read_offers(service: Given[Service], fight: Given[Fight]) -> Offers:
    """The legal commands, and with them those that are not allowed, each with its reason."""
    folded = service.current(fight.name)
    return Offers(folded.seq, offers_for(folded.state, fight.audience))


@get(f"{FIGHT}/rounds", sync_to_thread=True)
def read_rounds(service: Given[Service], fight: Given[Fight]) -> Rounds:
    """The narration, round by round, without what was undone."""
    with service.chronicles.of(fight.name, fight.audience) as chronicle:
        return Rounds(chronicle.seq, chronicle.recap(), chronicle.rounds())


@get(f"{FIGHT}/statistics", sync_to_thread=True)
def read_statistics(service: Given[Service], fight: Given[Fight]) -> Statistics:
    """Each combatant's totals, and Wounds over the rounds."""
    with service.chronicles.of(fight.name, fight.audience) as chronicle:
        return Statistics(chronicle.seq, chronicle.totals(), chronicle.wounds_by_round())


@get(f"{FIGHT}/undo", guards=[gm_only], sync_to_thread=True)
def preview_undo(
    service: Given[Service], fight: Given[Fight], to: FromQuery[int | None] = None
) -> UndoPreview:
    """What a `rewind` would take back. Send this `seq` as its `expect_seq`."""
    with service.chronicles.of(fight.name, fight.audience) as chronicle:
        undo = chronicle.undo_preview(to)
        return UndoPreview(chronicle.seq, undo.to, undo.text, list(undo.lines))


ROUTES = (
    *(list_fights, read_state, read_legal, read_offers),
    *(read_rounds, read_statistics, preview_undo),
)
