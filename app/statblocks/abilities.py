"""Interpret skills and talents."""

import re
from functools import lru_cache, partial
from typing import Any, NamedTuple

from affray.events.commands.parsing import keyword
from affray.events.values import CHARACTERISTICS
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import is_choice, items, without_brackets
from affray.statblocks.spelling import flatten
from affray.statblocks.vocabulary import (
    SKILLS,
    SPECIALISATIONS,
    SPECIALISED,
    TALENTS,
    field_of,
)

_KINDS = {"skills": SKILLS, "talents": TALENTS}
_MASTERY = re.compile(r"\+ ?([0-9]{1,2})\b ?%?")
_LONGEST = 150


class Ability(NamedTuple):
    kind: str
    ids: tuple[str, ...]
    mastery: int
    fully_read: bool


def read_abilities(draft: DraftProfile) -> dict[str, Any]:
    """The profile's `skills`, `talents` and `mastery`."""
    found: dict[str, list[str]] = {kind: [*draft.exact.get(kind, ())] for kind in _KINDS}
    mastery: dict[str, int] = {}
    for stated in draft.all_of(*_KINDS):
        look_up = partial(ability_of, listed_under=stated.field, language=draft.language_of(stated))
        for item in items(stated.text, look_up):
            ability = look_up(item)
            if ability is None or not ability.fully_read:
                draft.note(stated.label, item)
            if ability:
                found[ability.kind] += ability.ids
                mastery |= dict.fromkeys(ability.ids if ability.mastery else (), ability.mastery)
    unique = {kind: list(dict.fromkeys(ids)) for kind, ids in found.items()}
    return {**unique, "mastery": draft.exact.get("mastery", mastery)}


@lru_cache(maxsize=4096)
def ability_of(item: str, listed_under: str, language: str) -> Ability | None:
    if len(item) > _LONGEST or is_choice(item):
        return None
    bonus = _MASTERY.search(item)
    name, asides = without_brackets(_MASTERY.sub("", item))
    # `Swim (S)` only names the characteristic that is tested.
    asides = [aside for aside in asides if aside and field_of(aside) not in CHARACTERISTICS]
    for kind in sorted(_KINDS, key=lambda kind: kind != listed_under):
        if found := _identify(name, kind, language):
            base, asides = found[0], [*found[1:], *asides]
            special = (
                _specialisations(asides[0], language) if asides and base in SPECIALISED else []
            )
            mastery = (
                int(bonus[1]) if bonus and kind == "skills" and bonus[1] in ("10", "20") else 0
            )
            fully_read = len(asides) == bool(special) and bool(mastery) == bool(bonus)
            return Ability(
                kind, tuple(f"{base}_{s}" for s in special) or (base,), mastery, fully_read
            )
    return None


def _identify(name: str, kind: str, language: str) -> tuple[str, ...]:
    """The id, and any specialisation that follows without brackets, as in `Scales 2`."""
    if base := _KINDS[kind].meaning(name, language):
        return (base,)
    for gap in re.finditer(r" ?[:–—] ?| - |_| (?=\d+%?$)", name):
        base = _KINDS[kind].meaning(name[: gap.start()], language)
        if base and (base in SPECIALISED or name[gap.end() :][:1].isdigit()):
            return base, name[gap.end() :]
    return ()


def _specialisations(aside: str, language: str) -> list[str]:
    if is_choice(aside) or re.match(r"any\b", flatten(aside)):
        return []
    names = items(re.sub(r"(?<=\w)- (?=\w)", "-", aside), SPECIALISATIONS.meaning)
    return [SPECIALISATIONS.meaning(name, language) or keyword(name) for name in names]
