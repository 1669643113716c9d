"""Commits as they are stored and exported: JSON that names its format."""

import re
from collections.abc import Sequence

import msgspec

from affray.events.catalogue import ANY_COMMAND
from affray.events.commit import FORMAT, Commit
from affray.events.store.errors import DamagedLog, NewerFormat

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_UNKNOWN_NAME = re.compile(r"Invalid value '\w+' - at `\$.*\.type`|Object contains unknown field")

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Commit).decode


class InvalidCommit(Exception):
    """A bug: the commit could not have been read back, so nothing was stored."""


class _Header(msgspec.Struct):
    """All that every format has in common."""

    format: int


def encode_commit(commit: Commit) -> bytes:
    """msgspec checks types only as it decodes, so what is to be stored is decoded first."""
    entry = _encode(commit)
    try:
        if not _are_whole([_decode(entry)], commit.seq):
            raise InvalidCommit(f"Commit {commit.seq} has no events, or an unknown format.")
        if commit.waits and commit.action == commit.seq:
            msgspec.json.decode(commit.command, type=ANY_COMMAND)  # An answer will run it again.
    except _UNREADABLE as error:
        raise InvalidCommit(f"Commit {commit.seq} would not decode: {error}") from None
    return entry


def decode_log(entries: Sequence[bytes], encounter: str, first: int = 1) -> list[Commit]:
    """Decode consecutive entries of a log, the first of which has the seq `first`.

    Each format only adds to the one before, so one decoder reads them all, in any mix.
    """
    try:
        commits = [_decode(entry) for entry in entries]  # Unlike `map`, it lets other threads run.
    except _UNREADABLE:
        pass
    else:
        if _are_whole(commits, first):
            return commits
    return [_decode_or_explain(entry, encounter, seq) for seq, entry in enumerate(entries, first)]


def _are_whole(commits: Sequence[Commit], first: int) -> bool:
    for seq, commit in enumerate(commits, first):
        if commit.seq != seq or not 0 < commit.format <= FORMAT or not commit.events:
            return False
    return True


def _decode_or_explain(entry: bytes, encounter: str, seq: int) -> Commit:
    where, version = f"Entry {seq} of {encounter!r}", None
    try:
        version = msgspec.json.decode(entry, type=_Header).format
        if version > FORMAT:
            raise NewerFormat(
                f"{where} is in format {version}, and this version of Affray reads up to format "
                f"{FORMAT}. Upgrade Affray to read it."
            )
        commit = _decode(entry)
    except _UNREADABLE as error:
        why = str(error)[:200]
        # An older format is known in full, but a later build may have added to the present one.
        if version == FORMAT and _UNKNOWN_NAME.match(why):
            raise NewerFormat(
                f"{where} holds an event or a field that this version of Affray does not know "
                f"({why}). Upgrade Affray to read it."
            ) from None
        raise _damaged(where, why) from None
    if version < 1:
        raise _damaged(where, f"there is no format {version}")
    if commit.seq != seq:
        raise _damaged(where, f"it is missing, and entry {commit.seq} is in its place")
    if not commit.events:
        raise _damaged(where, "it has no events")
    return commit


def _damaged(where: str, why: str) -> DamagedLog:
    return DamagedLog(
        f"{where} is damaged ({why}). Restore the fight from a backup or an export; other fights "
        "are not affected."
    )
