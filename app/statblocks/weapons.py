"""Interpret weapons: a name from the tables, or the numbers that the block gives."""

import re
from typing import Any

from msgspec.structs import replace

from affray.events.profile import Weapon
from affray.statblocks.catalogue import UNARMED, cached, catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import Item, choices, without_brackets
from affray.statblocks.spelling import flatten, key
from affray.statblocks.vocabulary import NUMBERS, QUALITIES, WEAPON_NAMES, WORDS, singulars

NATURAL = "natural"
_HOW_MANY = rf"(?:[1-9]|{NUMBERS.pattern()})"
_COUNT = re.compile(
    rf"^(?:{WORDS.pattern('article')} )?(?P<before>{_HOW_MANY})(?: ?[x×])? "
    rf"(?:{WORDS.pattern('of')} )?(?!-|handed)"
    rf"|^{WORDS.pattern('article')} "
    rf"| ?\((?:[x×] ?)?(?P<aside>{_HOW_MANY})[x×]?\)| [x×] ?(?P<after>[1-9])\b"
)
_AMMUNITION = re.compile(rf"\b{WORDS.pattern('ammunition')}\b")
_TWO_HANDED = re.compile(rf"\b{WORDS.pattern('two_handed')}\b")
_DAMAGE_WORD = WORDS.pattern("damage")
_DAMAGE = re.compile(
    rf"\b(?:{_DAMAGE_WORD}:? ?)?(?:1?[dkw]10 ?\+ ?)?(?<![\w'])"
    rf"(?P<sb>{WORDS.pattern('strength_bonus')})\b(?: ?(?P<plus>[+-] ?[0-9]{{1,2}}))?"
    rf"(?: (?:de )?{_DAMAGE_WORD}\b|(?! ?[\w+-]))"
    rf"|\b{_DAMAGE_WORD}:? ?(?:1?[dkw]10 ?\+ ?)?(?P<flat>[0-9]{{1,2}})\b"
    rf"|(?<![\w+-])(?<![+-] )(?P<first>[0-9]{{1,2}}) {_DAMAGE_WORD}\b"
)
_RANGE = re.compile(r"\b([0-9]{1,3}) ?/ ?([0-9]{1,3}\b|-)")
_LONGEST = 150
_MOST_WORDS = 4


def read_weapons(draft: DraftProfile, listed: list[Item], talents: list[str]) -> dict[str, Any]:
    """The profile's `weapons`, with those for the hands first, and `in_hand` if it is needed."""
    held: list[object] = [*draft.exact.get("weapons", ())]
    of_the_body: list[object] = []
    stowed: list[object] = []
    natural: list[str] = []
    for item in listed:
        for place, text in enumerate(_options(item)):
            weapons = _read(draft, item._replace(text=text)) if text else []
            if NATURAL in weapons:
                natural.append(text)
            elif weapons and place:
                stowed += weapons
                draft.derived.append(f"{item.text}: the first is taken, and {text} is stowed.")
            else:
                (of_the_body if _known(text, item.language) == NATURAL else held).extend(weapons)
    ready = [*held, *of_the_body]
    fields: dict[str, Any] = {"weapons": [*ready, *stowed]}
    if stowed and len(ready) < 2 and (ready or natural):
        fields["in_hand"] = len(ready)
    if natural:
        fields["weapons"].append(UNARMED.name)
        worth = "as a hand weapon, by" if "natural_weapons" in talents else "at SB-4, for lack of"
        draft.derived.append(f"{', '.join(natural)}: fights unarmed, {worth} Natural Weapons.")
    return fields


def names_a_weapon(item: str, language: str) -> bool:
    return any(_weapon_of(option, language)[0] for option in choices(item))


@cached
def weapon_named(item: str, language: str) -> str | None:
    """The weapon that has exactly this name, apart from a count and brackets."""
    if len(item) > _LONGEST:
        return None
    name = without_brackets(item)[0]
    return _singular(name, language) or _singular(counted(name)[1], language)


def _options(item: Item) -> list[str]:
    """`Sword/Axe` is a choice too, if each side is a weapon."""
    sides = item.text.split("/")
    is_choice = all(weapon_named(side, item.language) for side in sides)
    return sides if is_choice and not weapon_named(item.text, item.language) else choices(item.text)


def _read(draft: DraftProfile, item: Item) -> list[str | Weapon]:
    count, name = counted(item.text)
    weapon, fully_read = _weapon_of(name, item.language)
    if not fully_read:
        draft.note(item.label, item.text)
    if isinstance(weapon, str) and weapon != NATURAL and key(weapon) != key(item.text):
        draft.derived.append(f"{item.text} counts as {weapon}{f' × {count}' * (count > 1)}.")
    return [weapon] * count if weapon else []


def counted(item: str) -> tuple[int, str]:
    """`A brace of pistols` gives 2 and `pistols`."""
    found = _COUNT.search(flatten(item))
    if not found:
        return 1, item
    count = found["before"] or found["aside"] or found["after"] or "1"
    return int(NUMBERS.meaning(count) or count), item[: found.start()] + item[found.end() :]


@cached
def _weapon_of(item: str, language: str) -> tuple[str | Weapon | None, bool]:
    """The weapon, and whether that says all that matters in the item."""
    if len(item) > _LONGEST:
        return None, False
    known, asides = _known(item, language), without_brackets(item)[1]
    if known == "hand_weapon" and _TWO_HANDED.search(flatten(item)):
        known = "great_weapon"
    if _DAMAGE.search(flatten(item)):
        return _with_numbers(item, catalogue().weapons.get(known or ""), language)
    # `Hand Weapon (Spade)` only says what it looks like.
    looks = known in ("hand_weapon", "great_weapon") and not re.search(r"[\d,]", "".join(asides))
    return known, bool(weapon_named(item, language)) and (looks or not asides)


def _known(item: str, language: str) -> str | None:
    damage = _DAMAGE.search(flatten(item))
    name = without_brackets(item[: damage.start()].partition("(")[0] if damage else item)[0]
    return weapon_named(name, language) or _loosely(name, language)


def _singular(name: str, language: str) -> str | None:
    forms = singulars(name, language)
    return next(filter(None, (WEAPON_NAMES.meaning(form, language) for form in forms)), None)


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


def _with_numbers(item: str, base: Weapon | None, language: str) -> tuple[Weapon, bool]:
    flat = flatten(item)
    damage = next(_DAMAGE.finditer(flat))
    name = item[: damage.start()].partition("(")[0].strip(" :-–")
    weapon = replace(
        base or Weapon(name, 0),
        name=name or "weapon",
        damage=int((damage["plus"] or damage["flat"] or damage["first"] or "0").replace(" ", "")),
        plus_sb=bool(damage["sb"]),
    )
    if reach := _RANGE.search(flat):
        weapon = replace(weapon, range=(int(reach[1]), None if reach[2] == "-" else int(reach[2])))
    rest = _RANGE.sub("", _DAMAGE.sub(",", flat[len(name) :], count=1), count=1)
    details = [d for d in re.split("[,;()]", rest) if key(d) and WORDS.meaning(d) != "range"]
    qualities = [QUALITIES.meaning(detail, language) for detail in details]
    merged = tuple(dict.fromkeys((*weapon.qualities, *filter(None, qualities))))
    return replace(weapon, qualities=merged), all(qualities)
