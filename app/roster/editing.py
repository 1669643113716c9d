"""Between fights: edit a saved profile or a party's member, and rest a party."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from affray.core.rules.resting import rested
from affray.events.commands import Join
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.profile import Carried, Profile
from affray.events.refusal import Refusal, suggest
from affray.roster.storage import Roster, name_key

MAX_DAYS = 3650
Party = tuple[Join, ...]
Changes = Mapping[str, Any]
"""A JSON merge patch (RFC 7386): objects are merged, null removes, and all else replaces."""


def edit_profile(roster: Roster, name: str, changes: Changes) -> Profile:
    """A new `name` among the changes renames the entry."""

    def edited(profile: Profile) -> Profile:
        join = Join(who="anyone", side="any", profile=profile)
        return _edited(join, {"profile": changes}).profile

    return roster.profiles.update(name, edited, name_of=lambda profile: profile.name)


def edit_member(roster: Roster, party: str, who: str, changes: Changes) -> Party:
    """The changes are to his `join`. A field of his profile, or his Wounds, may be given bare."""

    def edited(members: Party) -> Party:
        old = _member(members, party, who)
        new = _edited(old, _nested(changes))
        if any(name_key(new.who) == name_key(one.who) for one in members if one is not old):
            problem = f"{shown(party)} already has someone called {shown(new.who)}."
            raise Refusal("who_taken", problem, "Use another name.", field="who")
        if new.carried and (new.carried.wounds or 0) > new.profile.w:
            problem = f"{new.who} has only {new.profile.w} Wounds when unhurt."
            way_out = "Lower the Wounds that are left, or raise W."
            raise Refusal("too_many_wounds", problem, way_out, field="carried.wounds")
        return _remounted(tuple(new if one is old else one for one in members), old.who, new.who)

    return roster.parties.update(party, edited)


def remove_member(roster: Roster, party: str, who: str) -> Party:
    def without(members: Party) -> Party:
        leaver = _member(members, party, who)
        if len(members) == 1:
            raise Refusal("no_party", f"{leaver.who} is its last member.", "Remove the party.")
        return _remounted(tuple(one for one in members if one is not leaver), leaver.who, None)

    return roster.parties.update(party, without)


def rest_party(roster: Roster, party: str, days: int) -> Party:
    if not 1 <= days <= MAX_DAYS:
        problem = f"A party cannot rest for {days:,} days."
        raise Refusal("bad_days", problem, f"Use 1 to {MAX_DAYS:,}.", field="days")

    def rest(one: Join) -> Join:
        return replace(one, carried=rested(one.carried or Carried(), one.profile.w, days))

    return roster.parties.update(party, lambda members: tuple(map(rest, members)))


def _remounted(members: Party, was: str, now: str | None) -> Party:
    """A rider follows his mount to its new name, and walks if it has gone."""
    return tuple(replace(one, riding=now) if one.riding == was else one for one in members)


def _member(members: Party, party: str, who: str) -> Join:
    exact = [one for one in members if one.who == who]
    for one in exact or (one for one in members if name_key(one.who) == name_key(who)):
        return one
    way_out = suggest(who, (one.who for one in members))
    raise Refusal("not_in_roster", f"{shown(party)} has nobody called {shown(who)}.", way_out)


def _nested(changes: Changes) -> Changes:
    nested = {name: value for name, value in changes.items() if name in Join.__struct_fields__}
    for name in changes.keys() - nested.keys():
        part = "carried" if name in Carried.__struct_fields__ else "profile"
        given = nested.get(part)
        nested[part] = {**(given if isinstance(given, Mapping) else {}), name: changes[name]}
    return nested


def _edited(join: Join, changes: Changes) -> Join:
    edited = read_command({**_merged(msgspec.to_builtins(join), changes), "type": "join"})
    assert isinstance(edited, Join)
    return edited


def _merged(old: object, changes: Changes, depth: int = 4) -> dict[str, Any]:
    merged = dict(old) if isinstance(old, Mapping) else {}
    for name, value in changes.items():
        if value is None:
            merged.pop(name, None)
        elif isinstance(value, Mapping) and depth:
            merged[name] = _merged(merged.get(name), value, depth - 1)
        else:
            merged[name] = value
    return merged
