"""Interpret weapons: a name from the tables, or the numbers that the block gives."""

import re
from functools import lru_cache, partial

from msgspec.structs import replace

from affray.core.content.weapons import UNARMED, WEAPONS
from affray.events.profile import Weapon
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import is_choice, items, without_brackets
from affray.statblocks.spelling import flatten, key
from affray.statblocks.vocabulary import QUALITIES, WEAPON_NAMES, WORDS

NATURAL = "natural"
_COUNT = re.compile(r"^(?:an?|(?P<before>[1-9])) ?[x×]? (?!hand)| [x×] ?(?P<after>[1-9])$", re.I)
_AMMUNITION = re.compile(rf"\b{WORDS.pattern('ammunition')}\b")
_TWO_HANDED = re.compile(rf"\b{WORDS.pattern('two_handed')}\b")
_DAMAGE = re.compile(
    rf"\b(?:{WORDS.pattern('damage')}:? ?)?(?<![\w'])(?P<sb>{WORDS.pattern('strength_bonus')})"
    r"\b(?: ?(?P<plus>[+-] ?[0-9]{1,2}))?(?! ?[\w+-])"
    rf"|\b{WORDS.pattern('damage')}:? ?(?P<flat>[0-9]{{1,2}})\b"
)
_RANGE = re.compile(r"\b([0-9]{1,3}) ?/ ?([0-9]{1,3}\b|-)")
_LONGEST = 150
_MOST_WORDS = 4


def read_weapons(draft: DraftProfile, talents: list[str]) -> list[object]:
    weapons: list[object] = [*draft.exact.get("weapons", ())]
    natural = []
    for stated in draft.all_of("weapons"):
        language = draft.language_of(stated)
        for item in items(stated.text, partial(_exactly, language=language)):
            weapon, fully_read = weapon_of(item, language)
            if not fully_read:
                draft.note(stated.label, item)
            if weapon == NATURAL:
                natural.append(item)
            elif weapon:
                weapons += [weapon] * _count(item)
                if isinstance(weapon, str) and key(weapon) not in key(item):
                    draft.derived.append(f"{item} counts as {weapon}.")
    if natural:
        weapons.append(UNARMED.name)
        worth = "as a hand weapon, by" if "natural_weapons" in talents else "at SB-4, for lack of"
        draft.derived.append(f"{', '.join(natural)}: fights unarmed, {worth} Natural Weapons.")
    return weapons


@lru_cache(maxsize=4096)
def weapon_of(item: str, language: str) -> tuple[str | Weapon | None, bool]:
    """The weapon, and whether that says all that matters in the item."""
    if len(item) > _LONGEST or is_choice(item):
        return None, False
    name, asides = without_brackets(item)
    exact = _exactly(item, language)
    known = exact or _loosely(name, language)
    if known == "hand_weapon" and _TWO_HANDED.search(flatten(item)):
        known = "great_weapon"
    if _DAMAGE.search(flatten(item)):
        return _with_numbers(item, WEAPONS.get(known or ""), language)
    # `Hand Weapon (Spade)` only says what it looks like.
    looks = known in ("hand_weapon", "great_weapon") and not re.search(r"[\d,]", "".join(asides))
    return known, bool(exact) and (looks or not asides)


def _exactly(item: str, language: str) -> str | None:
    name = _COUNT.sub("", without_brackets(item)[0])
    return _singular(name, language)


def _singular(name: str, language: str) -> str | None:
    return WEAPON_NAMES.meaning(name, language) or WEAPON_NAMES.meaning(
        key(name).removesuffix("s"), language
    )


def _loosely(name: str, language: str) -> str | None:
    """The weapon in `Rusty Sword`, if a short phrase names just one."""
    words = name.split()
    if len(words) > _MOST_WORDS or _AMMUNITION.search(flatten(name)):
        return None
    for size in range(len(words) - 1, 0, -1):
        phrases = (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
        if found := {_singular(phrase, language) for phrase in phrases} - {None}:
            return found.pop() if len(found) == 1 else None
    return None


def _count(item: str) -> int:
    found = _COUNT.search(without_brackets(item)[0])
    return int(found["before"] or found["after"] or 1) if found else 1


def _with_numbers(item: str, base: Weapon | None, language: str) -> tuple[Weapon, bool]:
    flat = flatten(item)
    damage = next(_DAMAGE.finditer(flat))
    name = item[: damage.start()].partition("(")[0].strip(" :-–") or "weapon"
    weapon = replace(
        base or Weapon(name, 0),
        name=name,
        damage=int((damage["plus"] or damage["flat"] or "0").replace(" ", "")),
        plus_sb=bool(damage["sb"]),
    )
    if reach := _RANGE.search(flat):
        weapon = replace(weapon, range=(int(reach[1]), None if reach[2] == "-" else int(reach[2])))
    details = re.split("[,;()]", item)[1:]
    rest = [
        d for d in details if key(d) and not _DAMAGE.search(flatten(d)) and not _RANGE.search(d)
    ]
    qualities = [QUALITIES.meaning(detail, language) for detail in rest]
    merged = tuple(dict.fromkeys((*weapon.qualities, *filter(None, qualities))))
    return replace(weapon, qualities=merged), all(qualities)
