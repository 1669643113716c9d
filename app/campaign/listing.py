"""The list of fights, searched and paged. It reads the two ends of a log, and folds none."""

import unicodedata
from typing import Literal, NamedTuple, get_args

from msgspec.structs import astuple, replace

from affray.campaign.labels import ARCHIVED, BRANCHED, TITLES
from affray.events.commit import Commit
from affray.events.outcomes import EncounterEnded, Opened, Rewound, TurnStarted
from affray.events.refusal import Refusal
from affray.events.store import Listing, Span, Store
from affray.events.store.protocol import storable
from affray.fights.reading import no_such_fight

Order = Literal["name", "latest"]
_FIRST_SPAN, _LONGEST_SPAN = 2, 128


class ListedFight(Listing, frozen=True):
    """One stored fight. A branch that has not been played on has the time when it was made."""

    title: str | None = None
    archived: bool = False
    ended: bool | None = None
    """Null if its log cannot be read."""
    branched_from: str | None = None
    """For a what-if: the fight that it was copied from, which may since have been deleted."""
    branched_at: int | None = None


class Page(NamedTuple):
    fights: list[ListedFight]
    total: int
    """How many match, on all pages."""


def list_fights(
    store: Store,
    *,
    search: str = "",
    archived: bool | None = None,
    order: Order = "name",
    offset: int = 0,
    limit: int | None = None,
) -> Page:
    """Those whose name and title hold every word of `search`, whatever its case and accents."""
    if offset < 0 or (limit or 0) < 0 or order not in get_args(Order):
        way_out = "The offset and the limit are 0 or more, and the order is name or latest."
        raise Refusal("bad_request", "There is no such page of the list.", way_out)
    words = _plain(search).split()
    found = []
    for fight in _labelled(store):
        text = _plain(f"{fight.encounter} {fight.title or ''}") if words else ""
        if archived in (None, fight.archived) and all(word in text for word in words):
            found.append(fight)
    if order == "latest":
        found.sort(key=lambda fight: fight.time, reverse=True)
    return Page(_read_ends(store, found[offset:][:limit]), len(found))


def listed(store: Store, encounter: str) -> ListedFight:
    """One fight, as the list shows it."""
    if found := [fight for fight in _labelled(store) if fight.encounter == storable(encounter)]:
        return _read_ends(store, found)[0]
    raise no_such_fight(store, encounter)


def _labelled(store: Store) -> list[ListedFight]:
    titles, archived, made = (store.records(t).all() for t in (TITLES, ARCHIVED, BRANCHED))
    return [
        ListedFight(name, seq, max(time, made.get(name, "")), titles.get(name), name in archived)
        for name, seq, time in map(astuple, store.encounters())
    ]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _read_ends(store: Store, fights: list[ListedFight]) -> list[ListedFight]:
    """One damaged fight must not hide the others."""
    openings = store.read_each([Span(fight.encounter, 0, 1) for fight in fights])
    ended = _which_have_ended(store, fights)
    listed = []
    for fight, opening in zip(fights, openings, strict=True):
        if opening is not None:
            fight = replace(fight, ended=ended[fight.encounter])
        if opening and isinstance(opened := opening[0].events[0], Opened):
            fight = replace(
                fight, branched_from=opened.branched_from, branched_at=opened.branched_at
            )
        listed.append(fight)
    return listed


def _which_have_ended(store: Store, fights: list[ListedFight]) -> dict[str, bool | None]:
    """Reads all their logs backwards together, in ever longer spans."""
    ended: dict[str, bool | None] = {}
    unread, size = {fight.encounter: fight.seq for fight in fights}, _FIRST_SPAN
    while unread:
        spans = [Span(name, max(0, seq - size), seq) for name, seq in unread.items()]
        unread, size = {}, min(2 * size, _LONGEST_SPAN)
        for (name, _, _), commits in zip(spans, store.read_each(spans), strict=True):
            ended[name], seq = (None, 0) if commits is None else _search_backwards(commits)
            if seq:
                unread[name] = seq
    return ended


def _search_backwards(commits: list[Commit]) -> tuple[bool, int]:
    """Whether the fight has ended, and the seq to search on from, or 0 if that is settled.

    No turn starts after the end, so the search goes back no further than the present turn.
    """
    for commit in reversed(commits):
        if isinstance(undo := commit.events[0], Rewound):
            return False, min(undo.to, commit.seq - 1)
        kinds = set(map(type, commit.events))
        if EncounterEnded in kinds or TurnStarted in kinds:
            return EncounterEnded in kinds, 0
    return False, commits[0].seq - 1 if commits else 0
