"""The list of fights, searched and paged. It reads the two ends of a log, and folds none."""

import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from affray.campaign.labels import ARCHIVED, TITLES
from affray.events.commit import Commit
from affray.events.outcomes import EncounterEnded, Opened, Rewound, TurnStarted
from affray.events.refusal import Refusal
from affray.events.store import DamagedLog, Listing, NewerFormat, Store
from affray.events.store.protocol import storable
from affray.fights.reading import no_such_fight

Order = Literal["name", "latest"]
_FIRST_PAGE = 4


class ListedFight(Listing, frozen=True):
    """One stored fight."""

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
    titles, put_away = store.records(TITLES).all(), store.records(ARCHIVED).all()
    words = _plain(search).split()
    found = []
    for each in store.encounters():
        name = each.encounter
        fight = ListedFight(name, each.seq, each.time, titles.get(name), name in put_away)
        text = _plain(f"{name} {fight.title or ''}") if words else ""
        if archived in (None, fight.archived) and all(word in text for word in words):
            found.append(fight)
    if order == "latest":
        found.sort(key=lambda fight: fight.time, reverse=True)
    return Page([_read_ends(store, fight) for fight in found[offset:][:limit]], len(found))


def listed(store: Store, encounter: str) -> ListedFight:
    """One fight, as the list shows it."""
    name = storable(encounter)
    for each in store.encounters():
        if each.encounter == name:
            title, archived = (store.records(table).get(name) for table in (TITLES, ARCHIVED))
            return _read_ends(store, ListedFight(name, each.seq, each.time, title, bool(archived)))
    raise no_such_fight(store, encounter)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _read_ends(store: Store, fight: ListedFight) -> ListedFight:
    try:
        first = store.read(fight.encounter, until=1)
        fight = replace(fight, ended=_has_ended(store, fight))
    except (DamagedLog, NewerFormat):
        return fight  # One damaged fight must not hide the others.
    if first and isinstance(opened := first[0].events[0], Opened):
        return replace(fight, branched_from=opened.branched_from, branched_at=opened.branched_at)
    return fight


def _has_ended(store: Store, fight: Listing) -> bool:
    """No turn starts after the end, so the search goes back no further than the present turn."""
    for commit in _standing_backwards(store, fight):
        kinds = set(map(type, commit.events))
        if EncounterEnded in kinds or TurnStarted in kinds:
            return EncounterEnded in kinds
    return False


def _standing_backwards(store: Store, fight: Listing) -> Iterator[Commit]:
    seq, size = fight.seq, _FIRST_PAGE
    while seq > 0 and (page := store.read(fight.encounter, max(0, seq - size), seq)):
        for commit in reversed(page):
            if isinstance(undo := commit.events[0], Rewound):
                seq = min(undo.to, commit.seq - 1)
                break
            yield commit
            seq, size = commit.seq - 1, size + 1
