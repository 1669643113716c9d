"""Commits as they are stored and exported: JSON that names its format."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from affray.events.commit import FORMAT, Commit
from affray.events.store.errors import DamagedLog, NewerFormat

# UPCASTERS[n] turns the JSON of a commit in format n into that of format n + 1. They run on
# every read, because a log is never rewritten.
UPCASTERS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

encode_commit: Callable[[Commit], bytes] = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Commit).decode


class _Header(msgspec.Struct):
    """All that every format has in common."""

    format: int


def decode_log(entries: Sequence[bytes], encounter: str, first: int = 1) -> list[Commit]:
    """Decode consecutive entries of a log, the first of which has the seq `first`."""
    try:
        commits = list(map(_decode, entries))
    except _UNREADABLE:
        pass
    else:
        for seq, commit in enumerate(commits, first):
            if commit.seq != seq or commit.format != FORMAT or not commit.events:
                break
        else:
            return commits
    return [_decode_with_care(entry, encounter, seq) for seq, entry in enumerate(entries, first)]


def _decode_with_care(entry: bytes, encounter: str, seq: int) -> Commit:
    """The slow way, which reads older formats and says what is wrong."""
    try:
        version = msgspec.json.decode(entry, type=_Header).format
        if version > FORMAT:
            raise NewerFormat(
                f"Entry {seq} of {encounter!r} is in format {version}, and this version of Affray "
                f"reads up to format {FORMAT}. Upgrade Affray to read it."
            )
        for older in range(version, FORMAT):
            if older not in UPCASTERS:
                raise damaged(encounter, seq, f"there is no format {version}")
            upcast = UPCASTERS[older](msgspec.json.decode(entry))
            entry = msgspec.json.encode(upcast | {"format": older + 1})
        commit = _decode(entry)
    except _UNREADABLE as error:
        raise damaged(encounter, seq, str(error)[:200]) from None
    if commit.seq != seq:
        raise damaged(encounter, seq, f"it is missing, and entry {commit.seq} is in its place")
    if not commit.events:
        raise damaged(encounter, seq, "it has no events")
    return commit


def damaged(encounter: str, seq: int, why: str) -> DamagedLog:
    return DamagedLog(
        f"Entry {seq} of {encounter!r} is damaged ({why}). Restore the fight from a backup or an "
        "export; other fights are not affected."
    )
