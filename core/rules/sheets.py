"""From a profile to a sheet: derive the bonuses, and write the tables' numbers out (PRO-1)."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, astuple

from affray.core.blow import UNARMED
from affray.core.content.armour import Worn, scales_of, worn_from
from affray.core.context import Context
from affray.core.magic.spellbook import draw_lores
from affray.core.rules.conditions import define_talent
from affray.core.rules.difficulty import TRAINING
from affray.events.commands.parsing import keyword
from affray.events.content.records import ArmourEntry, Poison, Quality, Spell, WeaponEntry
from affray.events.profile import Armour, Profile, Sheet, Weapon
from affray.events.refusal import Refusal, suggest
from affray.events.values import MAX_LIST, Place

_MASTERED = re.compile(r"(.+)_(10|20)")
_SPECIALIST = re.compile(r"^specialist_weapon_(?!group)")


def sheet_of(ctx: Context, profile: Profile) -> Sheet:
    """It also draws into the fight all the content that the profile names."""
    weapons = tuple(_weapon(ctx, each) for each in profile.weapons if not _is_unarmed(each))
    skills, mastery = _skills(profile)
    talents = dict.fromkeys(_SPECIALIST.sub(TRAINING, t) for t in profile.talents)
    worn = _worn(ctx, profile.armour)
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
        "doses": {keyword(name): left for name, left in profile.doses.items()},
        "not_applied": _not_applied(ctx, profile, talents, weapons),
    }
    del fields["name"], fields["armour_includes_scales"]
    draw_lores(ctx, talents, profile.mag)
    return Sheet(**fields)


def _not_applied(
    ctx: Context, profile: Profile, talents: Iterable[str], weapons: tuple[Weapon, ...]
) -> tuple[str, ...]:
    """What could matter in a fight, and is left to the GM."""
    trainings = {f"{TRAINING}{weapon.group}" for weapon in weapons}
    unknown = []
    for name in talents:
        talent = define_talent(ctx, name)
        if talent.automation == "gm" and talent.in_fights if talent else name not in trainings:
            unknown.append(name)
    for name in (name for weapon in weapons for name in weapon.qualities):
        quality = ctx.define(Quality, name)
        if quality is None or quality.automation == "gm":
            unknown.append(name)
    unknown += [id for id in profile.spells if not ctx.define(Spell, id)]
    unknown += [name for name in profile.doses if not ctx.define(Poison, keyword(name))]
    return tuple(dict.fromkeys(unknown))[:MAX_LIST]


def places_of(weapons: tuple[Weapon, ...], in_hand: int | None) -> tuple[Place, ...]:
    """PRO-2: the first in the main hand, the second in the other if there is room."""
    hands: list[Place] = ["main"] if any(w.two_handed for w in weapons[:2]) else ["main", "off"]
    hands = hands[:in_hand]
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


def _weapon(ctx: Context, given: str | Weapon) -> Weapon:
    if isinstance(given, Weapon):
        short, long = given.range or (0, None)
        if long is not None and long < short:
            raise Refusal(
                "impossible_weapon",
                f"The long range of {given.name} is below its short range.",
                "Give the short range first.",
                rule="WPN-2",
                field="profile.weapons",
            )
        return given
    if known := ctx.define(WeaponEntry, keyword(given)):
        return known.weapon(keyword(given))
    nearest = suggest(given, (id.replace("_", " ") for id in ctx.library.ids(WeaponEntry)))
    raise Refusal(
        "unknown_weapon",
        f'The tables have no weapon called "{given}".',
        f"{nearest} A stat block can give a weapon its own numbers.",
        rule="WPN-1",
        field="profile.weapons",
    )


def _worn(ctx: Context, given: Armour | str | tuple[str, ...] | None) -> Worn:
    if isinstance(given, Armour):
        return Worn(given)
    names = (given,) if isinstance(given, str) else given or ()
    entries = []
    for name in names:
        entry = ctx.define(ArmourEntry, name)
        if entry is None or not (entry.covers or len(names) == 1):
            known = ctx.library.all(ArmourEntry).items()
            raise Refusal(
                "unknown_armour",
                f'"{name}" is not a piece of armour.',
                suggest(name, [id for id, each in known if each.covers or len(names) == 1]),
                rule="AMR-2",
                field="profile.armour",
            )
        entries.append(entry)
    return worn_from(entries)
