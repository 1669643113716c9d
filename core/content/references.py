"""What one entry holds, and which others it names."""

import re
from collections.abc import Iterator, Sequence

from affray.events.commands.parsing import keyword
from affray.events.content import effects as fx
from affray.events.content.records import (
    ArmourEntry,
    Creature,
    Key,
    Poison,
    Quality,
    Record,
    Spell,
    Status,
    Talent,
    WeaponEntry,
)

_NESTED = ("effects", "steps", "passed", "failed", "tied")
_RATED = re.compile(r"(.+)_(\d{1,2})")


def parts_of(holder: object, path: str = "") -> Iterator[tuple[str, fx.Conditional]]:
    """Every effect and step inside it, each with its path, such as `steps[0].failed[1]`."""
    for field in _NESTED:
        parts = getattr(holder, field, ())
        for index, part in enumerate(parts if isinstance(parts, Sequence) else ()):
            place = f"{path}.{field}[{index}]".lstrip(".")
            yield place, part
            yield from parts_of(part, place)


def references(holder: object) -> Iterator[tuple[str, Key]]:
    """The entries that it names, each with the field that names it."""
    if isinstance(holder, Spell) and holder.lore:
        yield "lore", (Talent, holder.lore)
    if isinstance(holder, Creature):
        yield from _in_profile(holder)
    for path, part in [("", holder), *parts_of(holder)]:
        for field, kind in _NAMING.get(type(part), {}).items():
            named = getattr(part, field) or ()
            for id in [named] if isinstance(named, str) else named:
                yield f"{path}.{field}".lstrip("."), (kind, id)


def _in_profile(creature: Creature) -> Iterator[tuple[str, Key]]:
    for field, kind in _IN_A_PROFILE.items():
        given = getattr(creature.profile, field)
        for each in given if isinstance(given, tuple) else [given]:
            if isinstance(each, str) and keyword(each) != "unarmed":
                yield f"profile.{field}", (kind, keyword(each))
            for quality in getattr(each, "qualities", ()):
                yield f"profile.{field}", (Quality, keyword(quality))
    for dose in creature.profile.doses:
        yield "profile.doses", (Poison, keyword(dose))


def split_rating(talent: str) -> tuple[str, int]:
    """`scales_2` is Scales at 2. With no number, the rating is 1."""
    rated = _RATED.fullmatch(talent)
    return (rated[1], int(rated[2])) if rated else (talent, 1)


_IN_A_PROFILE: dict[str, type[Record]] = {
    "talents": Talent,
    "spells": Spell,
    "weapons": WeaponEntry,
    "armour": ArmourEntry,
}
_NAMING: dict[type, dict[str, type[Record]]] = {
    Status: {"gives": Status},
    WeaponEntry: {"qualities": Quality},
    fx.Grant: {"talents": Talent, "qualities": Quality},
    fx.Apply: {"condition": Status, "gives": Status, "conjures": WeaponEntry},
}
