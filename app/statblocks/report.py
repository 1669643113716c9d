"""What reading a file gives: the entries that loaded, and the problems with the rest."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from affray.events.profile import Profile

MAX_BYTES = 10 * 2**20

Cause = Literal[
    "unreadable",
    "nothing_found",
    "other_edition",
    "career_scheme",
    "missing_value",
    "impossible_value",
    "ambiguous",
]


class Stated(Struct, frozen=True):
    """Something that the file says, in the file's own words."""

    field: str
    label: str
    text: str


class Entry(Struct, frozen=True, kw_only=True):
    """A creature that loaded."""

    name: str
    profile: Profile
    where: str
    language: str
    read: tuple[Stated, ...]
    derived: tuple[str, ...]
    """What was worked out or assumed, a sentence each."""
    not_understood: tuple[str, ...]
    """What the rules will not use. As much as fits is also in the profile's notes."""


class Problem(Struct, frozen=True, kw_only=True):
    """Why an entry, or the whole file, did not load."""

    code: Cause
    message: str
    entry: str | None = None
    field: str | None = None
    value: str | None = None
    where: str | None = None


class Reading(Struct, frozen=True):
    """The result for one file or paste."""

    entries: tuple[Entry, ...] = ()
    problems: tuple[Problem, ...] = ()
    skipped: tuple[str, ...] = ()
    """Text that belongs to no creature, such as a title."""

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return tuple(entry.profile for entry in self.entries)


class Unreadable(Exception):
    """Nothing in the file can be read; the message says why."""


def spelt_out(profile: Profile) -> dict[str, Any]:
    """A profile for JSON, with the zeros and empty lists that the wire format leaves out."""
    given = msgspec.to_builtins(profile)
    defaults = {"mag": 0, "fate": 0, "insanity": 0, "skills": [], "talents": [], "weapons": []}
    fields = {"name": profile.name, **given} | {k: given.get(k, v) for k, v in defaults.items()}
    if isinstance(armour := given.get("armour", {}), dict):
        fields["armour"] = {"head": 0, "arms": 0, "body": 0, "legs": 0, **armour}
    return fields
