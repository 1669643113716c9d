"""A few profiles to start a fight with, before the GM has brought any of their own."""

from typing import Any

from msgspec import Struct, convert

from affray.events.profile import Profile

_NUMBERS = ("ws", "bs", "s", "t", "ag", "int", "wp", "fel", "a", "w", "m")


class StarterProfile(Struct, frozen=True):
    about: str
    player: bool
    profile: Profile


def _made(name: str, about: str, numbers: str, weapons: str, **more: Any) -> StarterProfile:
    fields = dict(zip(_NUMBERS, map(int, numbers.split()), strict=True))
    profile = convert({"name": name, "weapons": weapons.split(), **fields, **more}, Profile)
    return StarterProfile(about, profile.fate > 0, profile)


READY_MADE = (
    _made(
        "Sellsword",
        "Sword and shield, and paid by the day.",
        "43 31 37 38 34 28 32 29 1 13 4",
        "hand_weapon shield",
        fate=2,
        skills=["dodge_blow"],
        armour={"head": 1, "arms": 1, "body": 3},
    ),
    _made(
        "Poacher",
        "A bow, and reasons to keep out of sight.",
        "30 44 31 32 41 33 29 27 1 11 5",
        "bow dagger",
        fate=3,
        talents=["rapid_reload"],
        armour={"body": 1},
    ),
    _made(
        "Star-reader",
        "A wizard who knows more than is good for her.",
        "27 25 28 30 35 47 49 34 1 11 4",
        "quarter_staff",
        fate=2,
        mag=2,
        skills=["channelling"],
    ),
    _made(
        "Ditch robber",
        "Brave in numbers. Bring five.",
        "29 27 31 30 32 24 23 22 1 9 4",
        "hand_weapon",
        armour={"body": 1},
    ),
    _made(
        "Deserter",
        "He left the regiment, and kept the crossbow.",
        "32 37 33 33 30 27 26 25 1 11 4",
        "crossbow dagger",
        armour={"head": 2, "body": 1},
    ),
    _made(
        "Mire brute",
        "Two blows a round, or a grip like a bog.",
        "36 12 52 47 21 14 33 9 2 22 5",
        "great_weapon",
        talents=["specialist_weapon_group_two_handed"],
    ),
    _made(
        "Gibbet shrike",
        "A flier the size of a calf, which strikes in passing.",
        "37 0 34 32 46 13 28 8 1 12 2",
        "",
        fly=8,
        talents=["flier", "natural_weapons"],
    ),
    _made(
        "Corpse candle",
        "It hovers over the marsh, and cannot climb.",
        "28 0 24 27 39 18 42 10 1 7 1",
        "",
        fly=5,
        talents=["hoverer", "natural_weapons"],
    ),
)
