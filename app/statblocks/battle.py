"""Read the files of the WFRP_2ed_Battle simulator: its units, saves and weapon lists."""

from typing import Any

from msgspec.structs import replace

from affray.events.profile import Weapon
from affray.statblocks.catalogue import catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.records import Record, text_of
from affray.statblocks.report import Stated
from affray.statblocks.spelling import key
from affray.statblocks.vocabulary import QUALITIES, SKILLS, TALENTS, WEAPON_NAMES, field_of

_POLISH = "Polish"
# The race's number, and values that only last for one fight or one day.
_PASSING = frozenset({"id", "temphealth", "tempsz", "initiative", "ps"})
_WEAPON_IDS = ("primaryweaponids", "primaryweaponid")
_WEAPON_LISTS = frozenset({"weapons", "allweapons"})
_PLAYABLE_RACES = ("1", "2", "3", "4")
_LEVELS = {"1": "", "true": "", "2": " +10", "3": " +20"}
_YARDS_PER_SQUARE = 2


def is_unit(record: Record) -> bool:
    keys = set(map(key, record))
    is_flat = not any(isinstance(value, dict) for value in record.values())
    has_wounds = any(field_of(label, _POLISH) == "w" for label in keys - {"maxhealth"})
    return is_flat and "ww" in keys and ("maxhealth" in keys or ("race" in keys and not has_wounds))


def is_weapon_list(document: object) -> bool:
    return isinstance(document, dict) and "AttackRange" in text_of(_weapon_records(document)[:1])


class Armoury:
    """The weapons file that goes with a unit: weapons.json, or a save's inventory."""

    def __init__(self, document: object = None) -> None:
        document = document if isinstance(document, dict) else {}
        self._by_id = {text_of(record.get("Id")): record for record in _weapon_records(document)}
        self._equipped = document.get("EquippedWeaponsId")

    def arm(self, draft: DraftProfile, label: str, ids: object) -> None:
        wanted = text_of(ids).split(", ")
        if self._equipped is not None:  # An inventory holds all that its owner has.
            held = text_of(self._equipped).split(", ")
            wanted = [number for number in (*held, *self._by_id) if number in self._by_id]
        for number in filter(None, dict.fromkeys(wanted)):
            if (record := self._by_id.get(number)) is None:
                draft.note(label, f"weapon {number}, which needs the simulator's weapons file")
            elif weapon := _weapon(record):
                draft.exact.setdefault("weapons", []).append(weapon)
            else:
                draft.note(label, f"weapon {number}, whose numbers cannot be read")


def draft_of_unit(record: Record, where: str, armoury: Armoury) -> DraftProfile:
    draft = DraftProfile(where, language=_POLISH)
    values = {key(label): text_of(value) for label, value in record.items()}
    for label, value in record.items():
        if key(label) in _WEAPON_IDS:
            armoury.arm(draft, label, value)
        elif key(label) not in _PASSING:
            _state(draft, text_of(label), text_of(value))
    if "name" not in values and values.get("id") in _PLAYABLE_RACES:
        draft.derived.append("These are a race's starting values: the simulator adds 2d10 to each.")
    return draft


def _state(draft: DraftProfile, label: str, text: str) -> None:
    flag = text.lower().removesuffix(".0")
    if field := "w" if key(label) == "maxhealth" else field_of(label, _POLISH):
        draft.state(field, label, text)
    elif flag in ("false", "0", ""):
        return
    elif SKILLS.meaning(label) and flag in _LEVELS:
        draft.stated.append(Stated("skills", label, label + _LEVELS[flag]))
    elif TALENTS.meaning(label) and flag in ("true", "1"):
        draft.stated.append(Stated("talents", label, label))
    else:
        draft.note(label, text)


def _weapon_records(document: Record) -> list[Record]:
    lists = (
        v for label, v in document.items() if key(label) in _WEAPON_LISTS and isinstance(v, list)
    )
    return [record for records in lists for record in records if isinstance(record, dict)]


def _weapon(record: dict[str, Any]) -> Weapon | None:
    name, kinds = text_of(record.get("Name")), text_of(record.get("Type"))
    damage, squares, reload = (record.get(label, 0) for label in ("S", "AttackRange", "ReloadTime"))
    if (
        not name
        or type(damage) is not int
        or type(reload) is not int
        or type(squares) not in (int, float)
    ):
        return None
    base = catalogue().weapons.get(WEAPON_NAMES.meaning(name, _POLISH) or "", Weapon(name, 0))
    flags = [label for label, value in record.items() if value is True and label != "TwoHanded"]
    qualities = [QUALITIES.meaning(flag) or _snake_case(flag) for flag in flags]
    short = squares * _YARDS_PER_SQUARE
    return replace(
        base,
        damage=None if "no-damage" in kinds else damage,
        plus_sb=base.plus_sb or "melee" in kinds or "strength-based" in kinds,
        range=None if "melee" in kinds else (short, None if "short-range" in kinds else 2 * short),
        two_handed=record.get("TwoHanded") is True,
        reload=reload,
        qualities=tuple(dict.fromkeys((*base.qualities, *qualities))),
    )


def _snake_case(flag: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in text_of(flag)).lstrip("_")
