"""Delete a fight with all that belongs to it, after saying what that is."""

from collections.abc import Collection

from msgspec import Struct

from affray.campaign.labels import ARCHIVED, BRANCHED, TITLES
from affray.campaign.listing import ListedFight, list_fights, listed
from affray.events.commands.validation_errors import shown
from affray.events.refusal import Refusal
from affray.events.store import Change, Conflict, DamagedLog, NewerFormat, Store
from affray.events.store.protocol import storable
from affray.fights.reading import read_log
from affray.maps.pictures import Pictures, pictures_in
from affray.web.auth import tokens

FIGHT_TABLES = (tokens.TABLE_NAME, TITLES, ARCHIVED, BRANCHED)
"""The tables whose records each belong to one fight."""


class Deletion(Struct, frozen=True, kw_only=True):
    """What goes with a fight."""

    fight: ListedFight
    tokens: int
    pictures: int
    """Those that no other fight, kept map or prepared encounter uses."""
    branches: list[str]
    """These stay, and are whole."""
    text: list[str]
    """The same in sentences, to show before asking."""


def fight_of(table: str, key: str, value: str) -> str | None:
    """The fight that a record belongs to, if any."""
    if table == tokens.TABLE_NAME:
        return tokens.fight_of(value)
    return key if table in FIGHT_TABLES else None


def records_of(store: Store, encounters: Collection[str]) -> dict[tuple[str, str], str]:
    return {
        (table, key): value
        for table in FIGHT_TABLES
        for key, value in store.records(table).all().items()
        if fight_of(table, key, value) in encounters
    }


def preview(store: Store, encounter: str) -> Deletion:
    return _plan(store, encounter, None)[0]


def export(store: Store, encounter: str) -> tuple[int, bytes]:
    """The seq that a fight is at, and a file from which it can be imported again."""
    from affray.fights.archive import write_export  # It loads the narration.

    log = read_log(store, encounter)
    return len(log), write_export(encounter, "gm", log, Pictures(store).of_log(log))


def delete(store: Store, encounter: str, expect_seq: int | None = None) -> Deletion:
    """With `expect_seq`, it is refused if the fight has been played on since."""
    deletion, change = _plan(store, encounter, expect_seq)
    try:
        store.apply(change)
    except Conflict as conflict:
        listed(store, encounter)  # Refuses if someone else has deleted it.
        problem = f"{shown(encounter)} is being played, and is no longer as you last saw it."
        way_out = "Nothing was deleted. Look at it again first."
        raise Refusal("stale_seq", problem, way_out) from conflict
    # A token may have been handed out between the plan and the deletion.
    if (late := records_of(store, [deletion.fight.encounter])) and not store.length(encounter):
        store.apply(Change(records=dict.fromkeys(late)))
    return deletion


def _plan(store: Store, encounter: str, expect_seq: int | None) -> tuple[Deletion, Change]:
    fight, name = listed(store, encounter), storable(encounter)
    others = [each for each in list_fights(store).fights if each.encounter != name]
    records, pictures = records_of(store, [name]), _own_pictures(store, name, others)
    # A picture's smaller copies are named after it.
    blobs = [blob for blob in store.blobs().names() if blob.startswith(tuple(pictures))]
    granted = sum(table == tokens.TABLE_NAME for table, _ in records)
    branches = [each.encounter for each in others if each.branched_from == name]
    deletion = Deletion(
        fight=fight,
        tokens=granted,
        pictures=len(pictures),
        branches=branches,
        text=_sentences(fight, granted, len(pictures), branches),
    )
    return deletion, Change(
        deletions={name: expect_seq}, records=dict.fromkeys(records), blobs=dict.fromkeys(blobs)
    )


def _own_pictures(store: Store, encounter: str, others: list[ListedFight]) -> set[str]:
    """Any record that mentions a picture keeps it, whatever its table."""
    try:
        own = pictures_in(store.read(encounter)) if store.blobs().names() else set()
        for table in store.tables() if own else ():
            for text in store.records(table).all().values():
                own = {picture for picture in own if picture not in text}
        for other in others:
            own -= pictures_in(store.read(other.encounter)) if own else set()
    except (DamagedLog, NewerFormat):
        return set()  # A log that cannot be read may use any of them.
    return own


def _sentences(fight: ListedFight, granted: int, pictures: int, branches: list[str]) -> list[str]:
    name = shown(fight.encounter) + (f" ({fight.title})" if fight.title else "")
    text = [f"Deleting {name} removes its log of {_count(fight.seq, 'command')} for good."]
    if fight.ended is False:
        text.append("It has not ended. Anyone who is playing or watching it will be cut off.")
    if granted:
        text.append(f"{_count(granted, 'link')} that you gave out will stop working.")
    if pictures:
        text.append(f"{_count(pictures, 'picture')} that nothing else uses will go too.")
    if branches:
        text.append(f"Its branches stay whole: {', '.join(map(shown, branches))}.")
    return text


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
