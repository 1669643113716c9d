"""Restore a backup, whole or not at all.

The store takes its part as one change, but the roster is another file. So the roster's part is
committed together with a journal row, and whoever next opens the store and finds that row either
makes the store's change or takes the roster's back.
"""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from affray.campaign.backup import Backup, damaged, read_backup
from affray.campaign.deleting import fight_of, records_of
from affray.campaign.unfinished import JOURNAL, journal_file
from affray.events.commands import Open
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.events.store import (
    Append,
    Change,
    Conflict,
    DamagedLog,
    Store,
    StoreError,
    StoreUnreachable,
)
from affray.events.store.codec import InvalidCommit
from affray.files.atomic import write_atomically
from affray.roster.rows import Row, Rows, rows_of
from affray.roster.storage import Roster
from affray.workers.repository import is_same_commit, opening_of

OnClash = Literal["refuse", "keep", "replace"]
"""What to do where something different already has a name that is in the backup."""


class Restored(Struct, frozen=True, kw_only=True):
    """How much was added or replaced. What was there already is not counted."""

    fights: int
    roster: int
    records: int
    """Tokens, titles, kept maps, prepared encounters and content."""
    pictures: int
    kept: list[str]
    """What differs from the backup, and was left as it is."""


class _Journal(Struct):
    on_clash: OnClash
    added: list[Row]
    replaced: list[Row]
    """As they were before."""


class _Plan:
    """What it would take to bring a backup into a store as that now stands."""

    def __init__(self, store: Store, backup: Backup, on_clash: OnClash) -> None:
        self.change = Change()
        self.clashes: list[str] = []
        self.played_on: list[str] = []
        self._store, self._replaces = store, on_clash == "replace"
        for name, log in backup.fights.items():
            self._add_fight(name, log)
        self.change.records |= dict.fromkeys(records_of(store, self.change.deletions))
        for table, records in backup.records.items():
            self._add_records(table, records)
        there = set(store.blobs().names())
        self.change.blobs |= {name: backup.blobs[name] for name in backup.blobs.keys() - there}

    def may_replace(self, what: str) -> bool:
        if not self._replaces:
            self.clashes.append(what)
        return self._replaces

    def _add_fight(self, name: str, log: list[Commit]) -> None:
        read_command(Open(encounter=name))
        try:
            there = self._store.read(name)
            alike = opening_of(there) in (None, opening_of(log))
            alike = alike and all(map(is_same_commit, there, log))
        except DamagedLog:
            there, alike = [], False
        if not alike:
            if self.may_replace(f"the fight {shown(name)}"):
                self.change.deletions[name] = None
                self.change.appends.append(Append(name, log, None))
        elif len(there) < len(log):
            self.change.appends.append(
                Append(name, log[len(there) :], there[-1] if there else None)
            )
        elif len(there) > len(log):
            self.played_on.append(f"the fight {shown(name)}, which has been played on")

    def _add_records(self, table: str, records: dict[str, str]) -> None:
        """A fight that is there already keeps its own, or a revoked token would come back."""
        new = {append.encounter for append in self.change.appends if not append.after}
        there = self._store.records(table).all()
        for key, value in records.items():
            try:
                fight = fight_of(table, key, value)
            except msgspec.DecodeError as error:
                raise damaged(str(error)) from None
            if fight is not None:
                wanted = fight in new
            else:
                found = there.get(key)
                what = f"{shown(key)} in {shown(table)}"
                wanted = found is None or (found != value and self.may_replace(what))
            if wanted:
                self.change.records[table, key] = value


def restore(store: Store, data: bytes, on_clash: OnClash = "refuse") -> Restored:
    """Add what the store and the roster lack of a backup. Raises a Refusal or a StoreError."""
    backup = read_backup(data)
    finish(store)
    plan = _Plan(store, backup, on_clash)
    with rows_of(Roster()) as rows:
        there = rows.all()
    wanted = [
        row
        for row in backup.roster
        if (found := there.get((row.kind, row.key))) is None
        or (found != row and plan.may_replace(f"the {row.kind} {shown(row.name)}"))
    ]
    _refuse_clashes(plan, on_clash)
    if wanted:
        store.check_writable()
        _begin(store, data, wanted, on_clash)
        # Another process may have found the journal first, and failed.
        if not finish(store, backup) and _Plan(store, backup, "keep").change.adds:
            raise Refusal("busy", "The restore failed, and nothing was changed.", "Try again.")
    else:
        _apply(store, plan.change)
    return Restored(
        fights=len(plan.change.appends),
        roster=len(wanted),
        records=sum(value is not None for value in plan.change.records.values()),
        pictures=sum("." not in name for name in plan.change.blobs),
        kept=plan.clashes + plan.played_on,
    )


def finish(store: Store, backup: Backup | None = None) -> bool:
    """Complete a restore that has begun, or else take it back and raise. False if none has."""
    file, failure = journal_file(store), None
    if not file.exists():
        return False
    with rows_of(Roster(), writing=True) as rows:
        if begun := rows.all().get((JOURNAL, file.name)):
            journal = msgspec.json.decode(begun.value, type=_Journal)
            try:
                plan = _Plan(store, backup or read_backup(file.read_bytes()), journal.on_clash)
                _refuse_clashes(plan, journal.on_clash)
                _apply(store, plan.change)
            except (Refusal, StoreError) as error:
                failure = error
                if not (isinstance(error, StoreUnreachable) and _arrived(store, file)):
                    _take_back(rows, journal)
            rows.remove(begun)
    with rows_of(Roster(), writing=True) as rows:
        if (JOURNAL, file.name) not in rows.all():
            file.unlink(missing_ok=True)
    if failure:
        raise failure
    return begun is not None


def _begin(store: Store, data: bytes, wanted: list[Row], on_clash: OnClash) -> None:
    file = journal_file(store)
    with rows_of(Roster(), writing=True) as rows:
        there = rows.all()
        if (JOURNAL, file.name) in there and file.exists():
            raise Refusal("busy", "Another restore is under way.", "Try again when it is over.")
        write_atomically(file, data)
        replaced = [there[row.kind, row.key] for row in wanted if (row.kind, row.key) in there]
        journal = msgspec.json.encode(_Journal(on_clash, wanted, replaced)).decode()
        for row in (*wanted, Row(JOURNAL, file.name, file.name, journal)):
            rows.put(row)


def _arrived(store: Store, file: Path) -> bool:
    """Only the answer may be lost. If the store is gone, this raises and the journal stays."""
    store.ping()
    return not _Plan(store, read_backup(file.read_bytes()), "keep").change.adds


def _take_back(rows: Rows, journal: _Journal) -> None:
    for row in journal.added:
        rows.remove(row)
    for row in journal.replaced:
        rows.put(row)


def _apply(store: Store, change: Change) -> None:
    try:
        store.apply(change)
    except InvalidCommit as error:
        raise damaged(str(error)) from None
    except Conflict as conflict:
        problem = f"{shown(conflict.encounter)} is being played, and nothing was restored."
        raise Refusal("busy", problem, "Try again.") from None


def _refuse_clashes(plan: _Plan, on_clash: OnClash) -> None:
    if plan.clashes and on_clash == "refuse":
        more = f" and {len(plan.clashes) - 10:,} more" * (len(plan.clashes) > 10)
        problem = f"These differ from the backup: {', '.join(plan.clashes[:10])}{more}."
        way_out = "Nothing was changed. Choose whether to keep them or to replace them."
        raise Refusal("name_taken", problem, way_out)
