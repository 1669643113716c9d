"""Read a fight: its state, what may be done, its rounds and its totals."""

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from affray.core.legal import Offer
from affray.projections.lines import Line, Shown
from affray.projections.offers import legal_for, offers_for
from affray.projections.rounds import Round
from affray.projections.totals import Totals
from affray.projections.visibility.audience_filter import view_for
from affray.web.auth.access import FIGHT, Injected, RequestedFight, gm_only
from affray.web.services import Services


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
    """Each one's Wounds at the end of each round, from round 0. Of namesakes, the last one's."""


class UndoPreview(Struct):
    """What a `rewind` would take back."""

    seq: int
    to: int
    text: str
    lines: list[Line]


@get(f"{FIGHT}/state", sync_to_thread=True)
def read_state(
    services: Injected[Services], fight: Injected[RequestedFight], at: FromQuery[int | None] = None
) -> StateAt:
    """The state now, or as it was at a seq. Follow the events from the seq that comes with it."""
    if at is None:
        now = services.current(fight.name)
        return StateAt(now.seq, view_for(now.state, fight.audience))
    with services.replay(fight.name, fight.audience) as replay:
        return StateAt(at, replay.replay(at).state)


@get(f"{FIGHT}/legal", sync_to_thread=True)
def read_legal(services: Injected[Services], fight: Injected[RequestedFight]) -> Legal:
    """The commands that would be accepted now."""
    now = services.current(fight.name)
    return Legal(now.seq, legal_for(now.state, fight.audience))


@get(f"{FIGHT}/offers", sync_to_thread=True)
def read_offers(services: Injected[Services], fight: Injected[RequestedFight]) -> Offers:
    """The legal commands, and with them those that are not allowed, each with its reason."""
    now = services.current(fight.name)
    return Offers(now.seq, offers_for(now.state, fight.audience))


@get(f"{FIGHT}/rounds", sync_to_thread=True)
def read_rounds(services: Injected[Services], fight: Injected[RequestedFight]) -> Rounds:
    """The narration, round by round, without what was undone."""
    with services.replay(fight.name, fight.audience) as replay:
        return Rounds(replay.seq, replay.recap(), replay.rounds())


@get(f"{FIGHT}/statistics", sync_to_thread=True)
def read_statistics(services: Injected[Services], fight: Injected[RequestedFight]) -> Statistics:
    """Each combatant's totals, and Wounds over the rounds."""
    with services.replay(fight.name, fight.audience) as replay:
        return Statistics(replay.seq, replay.totals(), replay.wounds_by_round())


@get(f"{FIGHT}/undo", guards=[gm_only], sync_to_thread=True)
def preview_undo(
    services: Injected[Services], fight: Injected[RequestedFight], to: FromQuery[int | None] = None
) -> UndoPreview:
    """What a `rewind` would take back. Send this `seq` as its `expect_seq`."""
    with services.replay(fight.name, fight.audience) as replay:
        undo = replay.undo_preview(to)
        return UndoPreview(replay.seq, undo.to, undo.text, list(undo.lines))


ROUTES = (
    *(read_state, read_legal, read_offers),
    *(read_rounds, read_statistics, preview_undo),
)
