"""Interpret a list of spells, in which whole lores may be named too."""

import re
from functools import partial

from affray.statblocks.abilities import ability_of
from affray.statblocks.catalogue import catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import items, own_id, parts, without_brackets
from affray.statblocks.vocabulary import LORES, SPELL_NAMES


def read_spells(draft: DraftProfile) -> tuple[list[str], list[str]]:
    """The spells, and the talents of the lores. A spell that is not known is kept and noted."""
    spells: list[str] = [*draft.exact.get("spells", ())]
    lores: list[str] = []
    for stated in draft.all_of("spells"):
        look_up = partial(_look_up, language=draft.language_of(stated))
        text = re.sub(r":(?![^()]{0,100}\))", ",", stated.text)  # `Lore of Fire: Fire Ball`
        whole = set(parts(text))
        for item in items(text, look_up):
            if talents := _lores(item, draft.language_of(stated)):
                lores += talents
                draft.derived.append(f"{item} counts as the talent {', '.join(talents)}.")
                continue
            name, asides = without_brackets(item)
            known = SPELL_NAMES.meaning(name)
            if spell := known or (item in whole and own_id(name)):
                spells.append(spell)
            if asides or not known:
                draft.note(stated.label, item)
    return list(dict.fromkeys(spells)), lores


def _look_up(item: str, language: str) -> bool:
    return bool(SPELL_NAMES.meaning(without_brackets(item)[0]) or _lores(item, language))


def _lores(item: str, language: str) -> tuple[str, ...]:
    ability = ability_of(item, "talents", language)
    ids = ability.ids if ability else ()
    return tuple(id for id in ids if id.startswith(LORES) or id in catalogue().own_lores)
