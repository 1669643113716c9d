"""A `join` that names a file, a creature or a party, written out as plain joins."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec

from affray.core.content.creatures import creature_named, profile_of
from affray.core.content.library import BUILT_IN, Library
from affray.events.commands import Command
from affray.events.commands.parsing import keyword, read_command
from affray.events.commands.validation_errors import shown
from affray.events.profile import Profile
from affray.events.refusal import INVALID, Refusal, suggest
from affray.events.values import MAX_COMBATANTS, MAX_COMMAND_BYTES, MAX_NAME
from affray.roster.storage import Roster, name_key

Fields = dict[str, Any]
_SOURCES = ("file", "roster", "bestiary", "party")
_PERSONAL = ("who", "name", "count", "carried")


def expand(
    fields: Mapping[str, Any],
    roster: Roster,
    folder: Path | None = None,
    library: Library = BUILT_IN,
) -> list[Fields]:
    """The commands that `fields` stands for; any other command comes back as it is.

    A file is looked for from `folder`. With no folder, no file is ever opened.
    """
    sources = [source for source in _SOURCES if source in fields]
    if not sources or keyword(str(fields.get("type"))) != "join":
        return [dict(fields)]
    if len(sources) > 1 or "profile" in fields:
        problem = "A join takes just one of profile, file, roster, bestiary and party."
        raise Refusal(INVALID, problem, "Remove the others.")
    given = dict(fields)
    name = _take_text(given, sources[0])
    has_entries = sources[0] in ("file", "party")
    entry = _take_text(given, "entry") if "entry" in given and has_entries else None
    if "file" in fields:
        members = [_member(profile) for profile in _from_file(name, entry, folder, library)]
    elif "roster" in fields:
        members = [_member(roster.profiles.get(name))]
    elif "bestiary" in fields:
        id, creature = creature_named(library, name)
        members = [_member(profile_of(id, creature)) | {"player": creature.player}]
    else:
        members = _from_party(roster, name, entry)
    if len(members) == 1 and not isinstance(given.get("at"), Mapping):
        return [members[0] | given]
    return _several(members, given)


def read_one(given: bytes | str | Mapping[str, Any] | Command, library: Library) -> Command:
    """`read_command` for the GM, whose join may name one creature in place of its profile."""
    try:
        return read_command(given)
    except Refusal:
        fields = _as_fields(given)
        if not any(source in fields for source in _SOURCES):
            raise
    first, *more = expand(fields, Roster(), library=library)
    if more:
        problem = "Only a script may join a whole party with one command."
        raise Refusal("ambiguous_entry", problem, 'Pick one member with "entry".', field="party")
    return read_command(first)


def _as_fields(given: object) -> Mapping[str, Any]:
    if isinstance(given, bytes | str) and len(given) <= MAX_COMMAND_BYTES:
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(given, type=dict[str, Any])
    return given if isinstance(given, Mapping) else {}


def _take_text(fields: Fields, name: str) -> str:
    value = fields.pop(name)
    if not isinstance(value, str) or not value.strip():
        raise Refusal(INVALID, f"{name}: {shown(value)} does not fit.", "Use text.")
    return value


def _member(profile: Profile) -> Fields:
    return {"who": profile.name, "profile": msgspec.to_builtins(profile)}


def _from_file(
    name: str, entry: str | None, folder: Path | None, library: Library
) -> list[Profile]:
    if folder is None:
        problem = "Only a script may join from a file."
        raise Refusal("files_not_allowed", problem, "Send the profile, or save it to the roster.")
    from affray.statblocks import read_stat_file  # Most scripts need none of it.

    path = folder / name.replace("\\", "/")  # As a script from Windows has it.
    reading = read_stat_file(path, library)
    for found in reading.problems:
        whole_file = not reading.entries and found.entry is None
        if entry is None or whole_file or name_key(found.entry or "") == name_key(entry):
            way_out = 'Correct it, or pick one creature with "entry".' if reading.entries else ""
            raise Refusal("bad_stat_block", f"{shown(name)}: {found.message}", way_out)
    if entry is None:
        return list(reading.profiles)
    return [reading.profiles[_pick(entry, [each.name for each in reading.entries], name)]]


def _from_party(roster: Roster, name: str, entry: str | None) -> list[Fields]:
    party = roster.parties.get(name)
    if entry is not None:
        member = party[_pick(entry, [member.who for member in party], name)]
        party = (msgspec.structs.replace(member, riding=None),)  # His mount is another entry.
    return [msgspec.to_builtins(member) for member in party]


def _pick(entry: str, names: list[str], source: str) -> int:
    matches = [at for at, name in enumerate(names) if name_key(name) == name_key(entry)]
    if not matches:
        problem = f"{shown(source)} has no entry {shown(entry)}."
        raise Refusal("no_such_entry", problem, suggest(entry, names))
    if len(matches) > 1:
        raise _same_name(entry)
    return matches[0]


def _same_name(name: str) -> Refusal:
    return Refusal("ambiguous_entry", f"Several entries are called {shown(name)}.", "Rename them.")


def _several(members: list[Fields], given: Fields) -> list[Fields]:
    """The given fields apply to everyone. `at` and `initiative` may go by name."""
    _check_group(members, given)
    joins = []
    for index, member in enumerate(members):
        join = member | given
        for field in ("at", "initiative"):
            if isinstance(by_name := given.get(field), Mapping):
                join[field] = by_name.get(member["who"])
        if isinstance(given.get("id"), str) and index:
            join["id"] = _further_id(given["id"], index)
        if type(given.get("expect_seq")) is int:
            join["expect_seq"] += index
        joins.append(join)
    return joins


def _check_group(members: list[Fields], given: Fields) -> None:
    """Refuse beforehand what would otherwise let only some of them in."""
    names = [member["who"] for member in members]
    if len(names) > MAX_COMBATANTS:
        problem = f"That is {len(names)} creatures, and a fight holds {MAX_COMBATANTS}."
        raise Refusal("too_many_combatants", problem, 'Pick one with "entry".')
    for field in _PERSONAL:
        if field in given:
            problem = f"{field}: this fits one creature, and the join brings {len(names)}."
            raise Refusal("ambiguous_entry", problem, 'Leave it out, or pick one with "entry".')
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise _same_name(repeated)
    if not isinstance(given.get("at") or {}, Mapping):
        way_out = f"Place each by name: {{{shown(names[0])}: [0, 0]}}."
        raise Refusal("ambiguous_entry", "at: they cannot all stand on one spot.", way_out)
    for field in ("at", "initiative"):
        for name in given[field] if isinstance(given.get(field), Mapping) else ():
            if name not in names:
                problem = f"{field}: {shown(name)} is not among them."
                raise Refusal("no_such_entry", problem, suggest(str(name), names))


def _further_id(given: str, index: int) -> str:
    """The same each time, so that a repeat of the whole join is harmless."""
    if len(given) > MAX_NAME - 4:
        given = f"{given[: MAX_NAME - 12]}{crc32(given.encode(errors='replace')):08x}"
    return f"{given}/{index + 1}"
