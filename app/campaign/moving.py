"""Bring a whole store into another, as `affray serve --redis` does each time that it starts.

The source stays as it is, so the target remembers what it was given. Otherwise a fight that was
deleted there, or a map that was removed, would come back at the next start.
"""

from hashlib import sha256
from typing import NamedTuple

from affray.campaign.deleting import fight_of
from affray.events.refusal import Refusal
from affray.events.store import Append, Change, Store, StoreError
from affray.fights.archive import copy_log
from affray.maps.pictures import Pictures

_GIVEN = "given"
"""Its keys are hashes, so that it holds no name of a deleted fight."""


class Moved(NamedTuple):
    copied: int
    left: dict[str, str]
    """The fights that could not be copied, and why."""


def move(source: Store, target: Store) -> Moved:
    given = target.records(_GIVEN).all()
    by_fight: dict[str | None, dict[tuple[str, str], str | None]] = {None: {}}
    for table in source.tables():
        for key, value in source.records(table).all().items():
            by_fight.setdefault(fight_of(table, key, value), {})[table, key] = value

    shared = Change()
    for (table, key), text in by_fight[None].items():
        if table != _GIVEN and (mark := _mark("record", table, key)) not in given:
            shared.records[_GIVEN, mark] = ""
            if target.records(table).get(key) is None:
                shared.records[table, key] = text
    for name in source.blobs().names():
        if (mark := _mark("blob", name)) not in given and (data := source.blobs().get(name)):
            shared.records[_GIVEN, mark], shared.blobs[name] = "", data
    target.apply(shared)

    copied, left = 0, {}
    for name in (fight.encounter for fight in source.encounters()):
        try:
            log = source.read(name)
            mark = _mark("fight", name, log[-1].id, log[-1].time)
            if mark in given:
                continue
            change = Change(records={(_GIVEN, mark): ""})
            if target.length(name):  # It keeps its own tokens, or a revoked one would come back.
                copied += bool(copy_log(target, name, log, Pictures(source).of_log(log)))
            else:
                change.appends.append(Append(name, log, None))
                change.records |= by_fight.get(name, {})
            target.apply(change)
            copied += len(change.appends)
        except (Refusal, StoreError) as error:
            left[name] = error.problem if isinstance(error, Refusal) else str(error)
    return Moved(copied, left)


def _mark(*parts: str) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
