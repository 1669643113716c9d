"""From a profile to a sheet: derive the bonuses, and write the tables' numbers out (PRO-1)."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, astuple

from affray.core import hooks
from affray.core.blow import quality
from affray.core.content.armour import PIECES, SUITS, Worn, layered, scales_of
from affray.core.content.weapons import UNARMED, WEAPONS
from affray.events.commands.parsing import keyword
from affray.events.profile import Armour, Profile, Sheet, Weapon
from affray.events.refusal import Refusal, suggest
from affray.events.values import MAX_LIST, Place

_MASTERED = re.compile(r"(.+)_(10|20)")
_RATED = re.compile(r"_\d{1,2}$")
_SPECIALIST = re.compile(r"^specialist_weapon_(?!group)")


def sheet_of(profile: Profile) -> Sheet:
    weapons = tuple(_weapon(each) for each in profile.weapons if not _is_unarmed(each))
    skills, mastery = _skills(profile)
    talents = dict.fromkeys(_SPECIALIST.sub("specialist_weapon_group_", t) for t in profile.talents)
    worn = _worn(profile.armour)
    counted = scales_of(talents) if profile.armour_includes_scales else 0
    fields: dict[str, Any] = asdict(profile) | {
        "sb": profile.s // 10 if profile.sb is None else profile.sb,
        "tb": profile.t // 10 if profile.tb is None else profile.tb,
        "armour": Armour(*(max(0, points - counted) for points in astuple(worn.points))),
        "armour_weight": profile.armour_weight or worn.weight,
        "armour_basic": profile.armour_basic or worn.basic,
        "weapons": weapons,
        "skills": skills,
        "mastery": mastery,
        "talents": tuple(talents),
        "not_applied": _not_applied(talents, weapons),
    }
    del fields["name"], fields["armour_includes_scales"]
    return Sheet(**fields)


def _not_applied(talents: Iterable[str], weapons: Iterable[Weapon]) -> tuple[str, ...]:
    unknown = [talent for talent in talents if _RATED.sub("", talent) not in hooks.APPLIED]
    unknown += [q for each in weapons for q in each.qualities if quality(q) not in hooks.APPLIED]
    return tuple(dict.fromkeys(unknown))[:MAX_LIST]


def places_of(weapons: tuple[Weapon, ...]) -> tuple[Place, ...]:
    """PRO-2: the first in the main hand, the second in the other if there is room."""
    hands: list[Place] = ["main"] if any(w.two_handed for w in weapons[:2]) else ["main", "off"]
    return tuple(hands[slot] if slot < len(hands) else "stowed" for slot in range(len(weapons)))


def _skills(profile: Profile) -> tuple[tuple[str, ...], dict[str, int]]:
    """`dodge_blow_10`, as "Dodge Blow +10%" is read, is the skill and its mastery."""
    mastery = {keyword(skill): bonus for skill, bonus in profile.mastery.items()}
    skills = []
    for skill in profile.skills:
        if mastered := _MASTERED.fullmatch(skill):
            mastery[mastered[1]] = int(mastered[2])
        skills.append(mastered[1] if mastered else skill)
    return tuple(dict.fromkeys(skills)), mastery


def _is_unarmed(given: str | Weapon) -> bool:
    return isinstance(given, str) and keyword(given) == UNARMED.name


def _weapon(given: str | Weapon) -> Weapon:
    if isinstance(given, Weapon):
        short, long = given.range or (0, None)
        if long is not None and long < short:
            problem = f"profile.weapons: the long range of {given.name} is below its short range."
            raise Refusal("impossible_weapon", problem, "Give [short, long].", rule="WPN-2")
        return given
    if known := WEAPONS.get(keyword(given)):
        return known
    raise Refusal(
        "unknown_weapon",
        f'profile.weapons: the tables have no "{given}".',
        f'{suggest(keyword(given), WEAPONS)} Or give its numbers: {{"name": ..., "damage": ...}}.',
        rule="WPN-1",
    )


def _worn(given: Armour | str | tuple[str, ...] | None) -> Worn:
    if isinstance(given, Armour):
        return Worn(given)
    names = (given,) if isinstance(given, str) else given or ()
    if len(names) == 1 and names[0] in SUITS:
        return SUITS[names[0]]
    for name in names:
        if name not in PIECES:
            problem = f'profile.armour: "{name}" is not a piece of armour.'
            way_out = suggest(name, [*PIECES, *(SUITS if len(names) == 1 else ())])
            raise Refusal("unknown_armour", problem, way_out, rule="AMR-2")
    return layered(names)
