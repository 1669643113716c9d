"""Split every list into items, and hand each item to the list that it belongs in.

No item is dropped here: it goes to a list, whose reader uses it or notes it, or to the notes.
"""

import re
from collections.abc import Iterable
from functools import partial

from affray.statblocks.abilities import ability_of
from affray.statblocks.catalogue import cached, catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import Item, choices, items, parts, without_brackets
from affray.statblocks.report import Stated
from affray.statblocks.vocabulary import ARMOUR, ENGLISH
from affray.statblocks.weapons import names_a_weapon, weapon_named

ABILITIES, GEAR = "abilities", ("weapons", "armour")
UNLABELLED = "unlabelled"
HOMES = {
    **{"skills": ABILITIES, "talents": ABILITIES},
    **{"weapons": "weapons", "armour": "armour", "armour_points": "armour"},
}
_MOST_WORDS = 4


@cached
def home_of(item: str, language: str = ENGLISH) -> str | None:
    """The list that knows exactly this name, whatever label it stands under."""
    if ability_of(item, "skills", language):
        return ABILITIES
    if weapon_named(item, language):
        return "weapons"
    name = without_brackets(item)[0].partition("(")[0]
    piece = ARMOUR.meaning(name, language)
    # Away from its label, `heavy` could describe anything.
    return "armour" if piece and (piece not in catalogue().suits or " " in name.strip()) else None


def is_bare_list(line: str) -> bool:
    """Like `spear, a few pennies`: short items, of which one at least is known."""
    found = parts(line) if len(line) < 1000 else []
    if any(len(without_brackets(part)[0].split()) > _MOST_WORDS for part in found):
        return False
    firsts = [next(items(part, home_of), "") for part in found]
    if len(found) > 1 and any(names_a_weapon(first, ENGLISH) for first in firsts):
        return True  # On its own, `The Broken Spear` is more likely an inn.
    return any(home_of(option) for first in firsts for option in choices(first))


def sort_items(draft: DraftProfile, lists: Iterable[Stated]) -> dict[str, list[Item]]:
    """The items of abilities, weapons and armour. Those under their own label come first."""
    homes: dict[str, list[Item]] = {home: [] for home in (ABILITIES, *GEAR)}
    strays: list[tuple[str, Item]] = []
    for stated in lists:
        own, found = HOMES.get(stated.field), _items_of(draft, stated)
        mislabelled = not any(_fits(own, item.text, item.language) for item in found)
        for item in found:
            home = home_of(item.text, item.language)
            if not home and own in (None, "armour") and names_a_weapon(item.text, item.language):
                home = "weapons"
            if home and _may_move(item, own, home, mislabelled=mislabelled):
                strays.append((home, item))
            elif own:
                homes[own].append(item)
            else:
                draft.note(stated.label, item.text)
    strays += _from_trappings(draft)
    # A shield that is listed with the armour must not take the main hand.
    for home, item in sorted(strays, key=lambda stray: HOMES.get(stray[1].field) == "armour"):
        place = f"under {item.label}" if item.label else "on a line with no label"
        draft.derived.append(f"{item.text} stands {place}, and is read among the {home}.")
        if home != "weapons" or not _is_listed(item, homes[home]):
            homes[home].append(item)
    return homes


def _items_of(draft: DraftProfile, stated: Stated) -> list[Item]:
    language, own = draft.language_of(stated), HOMES.get(stated.field)
    text = re.sub("[()]", ",", stated.text) if own == "armour" else stated.text
    whole = set(parts(text))
    found = items(text, partial(home_of, language=language))
    return [Item(item, stated.field, stated.label, language, item in whole) for item in found]


def _fits(own: str | None, item: str, language: str) -> bool:
    if own == "weapons":
        return names_a_weapon(item, language)
    return bool(own) and home_of(item, language) == own


def _may_move(item: Item, own: str | None, home: str, *, mislabelled: bool) -> bool:
    """Gear is often listed together. But among talents, `Sling` may only name a weapon group."""
    if _fits(own, item.text, item.language) or (own, home) == ("armour", ABILITIES):
        return False
    return mislabelled or (own in GEAR and home in GEAR)


def _from_trappings(draft: DraftProfile) -> list[tuple[str, Item]]:
    """Trappings stay a note, but arm someone who has no line for weapons, or none for armour."""
    covered = {HOMES.get(stated.field) for stated in draft.stated if stated.text}
    covered |= {*draft.exact, *("armour" for _ in draft.all_of("head", "arms", "body", "legs"))}
    found = []
    for stated in draft.all_of("trappings"):
        draft.note(stated.label, stated.text)
        for item in _items_of(draft, stated):
            home = home_of(item.text, item.language)
            if home == "armour" and home not in covered:
                pieces = _items_of(draft, Stated("armour", stated.label, item.text))
                found += [(home, piece) for piece in pieces]
            elif home == "weapons" and home not in covered:
                found.append((home, item))
    return found


def _is_listed(item: Item, others: list[Item]) -> bool:
    weapon = weapon_named(item.text, item.language)
    own = (other for other in others[:100] if other.field == "weapons")
    return any(weapon_named(other.text, other.language) == weapon for other in own)
