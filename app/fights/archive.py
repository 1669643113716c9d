"""Move whole fights: to a file and back, and from store to store."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from affray.core.state import State
from affray.events.catalogue import ANY_COMMAND
from affray.events.commands import Open
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import GrappleChanged, Opened, Rewound, RoundStarted
from affray.events.refusal import Refusal
from affray.events.store import Conflict, DamagedLog, NewerFormat, Store
from affray.events.store.codec import decode_log
from affray.files import decoding
from affray.maps.errors import BadMap
from affray.maps.pictures import Pictures, hash_of, pictures_in
from affray.projections.replay import Replay
from affray.projections.totals import totals
from affray.projections.visibility.audience import GM, TABLE
from affray.workers.repository import is_same_commit

FILE_FORMAT = 2
"""Of the file around the commits, which name their own. One with no picture is written as 1."""
MAX_FILE_BYTES = 256 * 1024 * 1024

_KIND = "fight"
_EXPORT_AGAIN = "Export the fight again."
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class BadExport(ValueError):
    """The file cannot be imported; the message says why."""


class Export(NamedTuple):
    encounter: str
    commits: list[Commit]
    pictures: dict[str, bytes]
    """By hash."""


class _Header(msgspec.Struct, omit_defaults=True):
    """All that every format of the file has in common."""

    affray: str
    format: int


class _File(_Header):
    encounter: str
    audience: str
    seq: int
    commits: list[msgspec.Raw]
    pictures: dict[str, bytes] = {}


def write_export(
    encounter: str,
    audience: str,
    commits: Sequence[object],
    pictures: Mapping[str, bytes] | None = None,
) -> bytes:
    """One JSON document with a commit on each line, so that two exports compare well."""
    version = FILE_FORMAT if pictures else 1
    head = msgspec.json.encode(_File(_KIND, version, encounter, audience, len(commits), []))
    lines = b",\n".join(map(msgspec.json.encode, commits))
    tail = b',"pictures":' + msgspec.json.encode(pictures) if pictures else b""
    return b"%b\n%b\n]%b}\n" % (head.removesuffix(b"]}"), lines, tail)


def read_export(data: bytes) -> Export:
    """The fight in a file, with every commit and picture checked."""
    file = _read_file(data)
    if file.audience != "gm":
        raise BadExport(
            f"It holds only what {shown(file.audience)} may see, which is too little to play on. "
            "Ask the GM for an export made without --as."
        )
    if not file.commits or len(file.commits) != file.seq:
        raise BadExport(
            f"It should hold {file.seq} commits, not {len(file.commits)}. {_EXPORT_AGAIN}"
        )
    try:
        entries = [msgspec.json.format(entry, indent=-1) for entry in file.commits]
        commits = decode_log(entries, file.encounter)
    except (DamagedLog, NewerFormat) as error:
        raise BadExport(str(error)) from None
    _check_log(commits)
    used = {hash: file.pictures[hash] for hash in pictures_in(commits) & file.pictures.keys()}
    for hash, picture in used.items():
        _check_picture(hash, picture)
    return Export(file.encounter, commits, used)


def _read_file(data: bytes) -> _File:
    if len(data) > MAX_FILE_BYTES:
        raise BadExport(f"It is over the limit of {MAX_FILE_BYTES // 2**20} MiB for an export.")
    try:
        text = decoding.decode(data).text
    except decoding.NotText as error:
        raise BadExport(str(error)) from None
    if '"affray"' not in text:
        raise BadExport(
            "It is not a fight that `affray export` wrote as JSON. To play a script, use "
            "`affray run`."
        )
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format > FILE_FORMAT:
            raise BadExport(
                f"It is in file format {header.format}, and this version of Affray reads up to "
                f"format {FILE_FORMAT}. Upgrade Affray to read it."
            )
        if header.affray != _KIND or header.format < 1:
            raise BadExport(f"Its heading is not that of an exported fight. {_EXPORT_AGAIN}")
        return msgspec.json.decode(text, type=_File)
    except _UNREADABLE as error:
        raise BadExport(f"It is damaged or cut short ({error}). {_EXPORT_AGAIN}") from None


def _check_log(commits: Sequence[Commit]) -> None:
    """Fold, narrate and count every commit, the undone ones too: a replay can stop at any seq."""
    gm, table = Replay(GM), Replay(TABLE)
    ids: set[str] = set()
    for commit in commits:
        try:
            _check_commit(commit, ids)
            _check_events(commit, gm.state)
            for replay in (gm, table):
                totals(replay.follow(commit).lines)
                if commit is commits[-1]:
                    replay.recap()
        except LookupError:
            raise _damaged(commit, "it lacks a field, or names someone who is not there") from None
        except ValueError as error:
            raise _damaged(commit, str(error)) from None
        ids.add(commit.id)


def _check_commit(commit: Commit, earlier_ids: set[str]) -> None:
    datetime.fromisoformat(commit.time)
    if not 1 <= commit.action <= commit.seq:
        raise ValueError("its action begins outside the log")
    if commit.waits and commit.action == commit.seq:
        msgspec.json.decode(commit.command, type=ANY_COMMAND)  # An answer will run it again.
    if commit.id in earlier_ids:
        raise ValueError("an earlier commit has the same id")


def _check_events(commit: Commit, before: State) -> None:
    for index, event in enumerate(commit.events):
        if isinstance(event, Opened) != ((commit.seq, index) == (1, 0)):
            raise ValueError("a log opens in its first event, and nowhere else")
        if isinstance(event, Rewound) and (commit.events[1:] or not 0 < event.to < commit.seq):
            raise ValueError("an undo stands alone in its commit, and goes to an earlier one")
        if isinstance(event, RoundStarted) and not 0 < event.round - before.round <= index + 1:
            raise ValueError("its round is out of order")
        if isinstance(event, GrappleChanged) and event.partner and not before.find(event.partner):
            raise ValueError("it names someone who is not there")


def _check_picture(hash: str, picture: bytes) -> None:
    from affray.maps import images

    if hash_of(picture) != hash:
        raise BadExport(f"The picture of its map is damaged. {_EXPORT_AGAIN}")
    try:
        images.check_stored(picture)
    except BadMap as error:
        raise BadExport(f"{error.problem} {_EXPORT_AGAIN}") from None


def _damaged(commit: Commit, why: str) -> BadExport:
    return BadExport(f"Commit {commit.seq} is damaged: {why}. {_EXPORT_AGAIN}")


def store_as(
    store: Store,
    encounter: str,
    commits: Sequence[Commit],
    pictures: Mapping[str, bytes] | None = None,
) -> None:
    """Store a whole log under a name that is free, or store nothing."""
    read_command(Open(encounter=encounter))  # The name must be one that `open` would take.
    if pictures and not store.length(encounter):
        Pictures(store).put_each(pictures)
    first = commits[0]
    events = [replace(e, encounter=encounter) if type(e) is Opened else e for e in first.events]
    try:
        store.append(encounter, [replace(first, events=tuple(events)), *commits[1:]], None)
    except Conflict:
        raise _taken(store, encounter, "already holds a fight") from None


def copy_log(
    store: Store,
    encounter: str,
    commits: Sequence[Commit],
    pictures: Mapping[str, bytes] | None = None,
) -> int:
    """Add to a store whatever it lacks of this log, and return how many commits that was."""
    while there := store.read(encounter):
        if not all(map(is_same_commit, there, commits)):
            raise _taken(store, encounter, "holds a different fight")
        Pictures(store).put_each(pictures or {})
        if len(there) >= len(commits):
            return 0
        with suppress(Conflict):
            store.append(encounter, commits[len(there) :], there[-1])
            return len(commits) - len(there)
    store_as(store, encounter, commits, pictures)
    return len(commits)


def _taken(store: Store, encounter: str, holds: str) -> Refusal:
    return Refusal(
        "encounter_exists",
        f"{store.address} {holds} called {shown(encounter)}.",
        "Give this one another name, with --name NEW.",
    )
