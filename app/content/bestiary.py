"""Creatures that can join by name: the bestiary's, and those in the roster."""

from typing import Literal

from msgspec import Struct

from affray.content.listing import Contents, matches
from affray.core.content.creatures import name_of, profile_of
from affray.events.content.records import Creature
from affray.events.profile import Profile
from affray.roster.storage import Roster, name_key

NOTICE = "The numbers of the built-in creatures are Affray's own, not those of any book."


class FoundCreature(Struct, frozen=True, kw_only=True):
    """A join brings it in with `"roster": name` or `"bestiary": id`, as `source` says."""

    source: Literal["roster", "bestiary"]
    id: str
    name: str
    summary: str = ""
    built_in: bool = False
    """Its numbers are Affray's own."""
    player: bool = False
    profile: Profile


def search_creatures(contents: Contents, roster: Roster, words: str = "") -> list[FoundCreature]:
    """Those that have all the words in their name, summary or kinds.

    The best matches come first, and among equals the GM's own come before the built-in ones.
    """
    saved = [
        FoundCreature(source="roster", id=name, name=name, profile=profile)
        for name, profile in roster.profiles.all().items()
    ]
    found = [
        one
        for one in (*saved, *bestiary_of(contents))
        if matches(words, one.id, one.name, one.summary, *one.profile.kinds)
    ]

    def rank(one: FoundCreature) -> tuple[bool, bool, bool, str]:
        name = name_key(one.name)
        return name != name_key(words), not matches(words, name), one.built_in, name

    return sorted(found, key=rank)


def bestiary_of(contents: Contents) -> list[FoundCreature]:
    return [
        FoundCreature(
            source="bestiary",
            id=id,
            name=name_of(id, creature),
            summary=creature.summary,
            built_in=contents.file_of((Creature, id)) is None,
            player=creature.player,
            profile=profile_of(id, creature),
        )
        for id, creature in contents.library.all(Creature).items()
    ]
