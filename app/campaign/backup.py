"""One file with all that a GM has: every log, record and blob of a store, and the whole roster.

It knows no table and no kind by name, so whatever is added to either is backed up too.
"""

import gzip
import io
import zlib
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from affray.campaign.unfinished import JOURNAL
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import Opened
from affray.events.refusal import Refusal
from affray.events.store import DamagedLog, NewerFormat, Store
from affray.events.store.codec import decode_log
from affray.roster import storage
from affray.roster.rows import Row, rows_of
from affray.roster.storage import Roster
from affray.workers.clock import timestamp

FORMAT = 1
MAX_BYTES = 512 * 1024 * 1024
"""Unpacked. A restore reaches Redis as one command, which may be at most 1 GiB."""

_KIND = "backup"
_GZIP = b"\x1f\x8b"
_LIMIT = f"the limit of {MAX_BYTES // 2**20} MiB for a backup"


class Backup(NamedTuple):
    fights: dict[str, list[Commit]]
    records: dict[str, dict[str, str]]
    blobs: dict[str, bytes]
    roster: list[Row]


class Written(NamedTuple):
    data: bytes
    fights: int
    left_out: list[str]
    """Why, for each fight that could not be read."""


class _Header(Struct):
    """All that every format of the file has in common."""

    affray: str
    format: int


class _File(_Header):
    time: str
    roster_format: int
    roster: list[Row]
    records: dict[str, dict[str, str]]
    fights: dict[str, list[Raw]]
    blobs: dict[str, bytes]


def write_backup(store: Store, roster: Roster) -> Written:
    """Play may go on meanwhile. Blobs are read last, since each is stored before it is named."""
    fights, left_out = {}, []
    for fight in store.encounters():
        try:
            if log := store.read(fight.encounter):
                fights[fight.encounter] = [Raw(msgspec.json.encode(commit)) for commit in log]
        except (DamagedLog, NewerFormat) as error:
            left_out.append(str(error))
    records = {table: store.records(table).all() for table in store.tables()}
    with rows_of(roster) as rows:
        saved = [row for row in rows.all().values() if row.kind != JOURNAL]
    kept = store.blobs()
    blobs = {name: data for name in kept.names() if (data := kept.get(name)) is not None}
    file = _File(_KIND, FORMAT, timestamp(), storage.FORMAT, saved, records, fights, blobs)
    text = msgspec.json.encode(file)
    if len(text) > MAX_BYTES:
        way_out = "Export and delete some old fights, or back up the store's own files."
        raise Refusal("too_large", f"All of this is over {_LIMIT}.", way_out)
    return Written(gzip.compress(text, compresslevel=3), len(fights), left_out)


def read_backup(data: bytes) -> Backup:
    """What a file holds, with every commit decoded. Raises a Refusal."""
    text = _unpacked(data)
    if b'"affray"' not in text[:100]:
        raise bad_backup("It is not a file that affray backup wrote.")
    try:
        _check(msgspec.json.decode(text, type=_Header))
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(str(error)) from None
    if file.roster_format > storage.FORMAT:
        raise bad_backup("Its roster is from a later version of Affray. Upgrade to read it.")
    fights = {name: _log(name, entries) for name, entries in file.fights.items()}
    return Backup(fights, file.records, file.blobs, file.roster)


def bad_backup(why: str) -> Refusal:
    return Refusal("bad_backup", f"This cannot be restored, and nothing was changed. {why}")


def damaged(why: str) -> Refusal:
    return bad_backup(f"It is damaged or cut short ({why}). Use another copy.")


def _unpacked(data: bytes) -> bytes:
    """Some browsers unpack a file as they download it, so plain JSON is read too."""
    if data.startswith(_GZIP) and len(data) <= MAX_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise damaged(str(error)) from None
    if len(data) > MAX_BYTES:
        raise bad_backup(f"It is over {_LIMIT}.")
    return data


def _check(header: _Header) -> None:
    if header.affray != _KIND:
        raise bad_backup("It is not a backup. For one exported fight, use affray import.")
    if header.format > FORMAT:
        raise bad_backup(
            f"It is in format {header.format}, and this version of Affray reads up to format "
            f"{FORMAT}. Upgrade Affray to read it."
        )


def _log(name: str, entries: list[Raw]) -> list[Commit]:
    try:
        log = decode_log([msgspec.json.format(entry, indent=-1) for entry in entries], name)
    except (DamagedLog, NewerFormat) as error:
        raise bad_backup(str(error)) from None
    if not log or not isinstance(log[0].events[0], Opened) or len({c.id for c in log}) < len(log):
        raise damaged(f"the log of {shown(name)} is not whole")
    return log
