"""Interpret skills and talents."""

import re
from typing import Any, NamedTuple

from affray.events.commands.parsing import keyword
from affray.events.values import CHARACTERISTICS
from affray.statblocks.catalogue import cached, catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import Item, is_choice, items, own_id, without_brackets
from affray.statblocks.spelling import flatten
from affray.statblocks.vocabulary import (
    LORES,
    SKILLS,
    SPECIALISATIONS,
    SPECIALISED,
    TALENTS,
    WORDS,
    field_of,
    is_trait,
)

_KINDS = {"skills": SKILLS, "talents": TALENTS}
_MASTERY = re.compile(r"\+ ?([0-9]{1,2})\b ?%?")
_LORE_OF = re.compile(rf"{WORDS.pattern('lore')}\b[ :]*(?:{WORDS.pattern('of', 'the')}[ ']){{0,2}}")
_RULE_NAME = re.compile(r"[^:.(]{1,120}?(?= ?[:.(]| [-–—] |$)")
_LONGEST = 150


class Ability(NamedTuple):
    kind: str
    ids: tuple[str, ...]
    mastery: int
    fully_read: bool


def read_abilities(draft: DraftProfile, listed: list[Item], lores: list[str]) -> dict[str, Any]:
    """The profile's `skills`, `talents` and `mastery`. An unknown talent is kept, and noted."""
    found: dict[str, list[str]] = {kind: [*draft.exact.get(kind, ())] for kind in _KINDS}
    mastery: dict[str, int] = {}
    for item in listed:
        ability = ability_of(item.text, item.field, item.language)
        if ability is None or not ability.fully_read:
            draft.note(item.label, item.text)
        if ability:
            found[ability.kind] += ability.ids
            mastery |= dict.fromkeys(ability.ids if ability.mastery else (), ability.mastery)
        elif item.field == "talents" and item.stands_alone and (own := own_id(item.text)):
            found["talents"].append(own)
    found["talents"] += [*lores, *_traits(draft)]
    unique = {kind: list(dict.fromkeys(ids)) for kind, ids in found.items()}
    return {**unique, "mastery": draft.exact.get("mastery", mastery)}


def _traits(draft: DraftProfile) -> list[str]:
    """Books print Regeneration and its like as special rules, whose text stays a note."""
    traits = []
    for stated in draft.all_of("special"):
        draft.note(stated.label, stated.text)
        rules = [stated.label, *re.split(r"[\n•]|\. ", stated.text)]
        for name in filter(None, (_RULE_NAME.match(rule.strip()) for rule in rules)):
            for listed in name[0].split(","):
                if is_trait(trait := TALENTS.meaning(listed, draft.language)):
                    traits.append(str(trait))
                    draft.derived.append(f"The special rule {listed.strip()} counts as a talent.")
    return traits


@cached
def ability_of(item: str, listed_under: str, language: str) -> Ability | None:
    if len(item) > _LONGEST or is_choice(item):
        return None
    bonus = _MASTERY.search(item)
    name, asides = without_brackets(_MASTERY.sub("", item))
    # `Swim (S)` only names the characteristic that is tested.
    if asides and WORDS.meaning(name) == "lore":  # `Lore (Fire)`
        name = f"{name} {asides.pop(0)}"
    asides = [aside for aside in asides if aside and field_of(aside) not in CHARACTERISTICS]
    for kind in sorted(_KINDS, key=lambda kind: kind != listed_under):
        if found := _identify(name, kind, language):
            base, asides = found[0], [*found[1:], *asides]
            special = _specialisations(asides[0], language) if asides and _takes_more(base) else []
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
        if base and (_takes_more(base) or name[gap.end() :][:1].isdigit()):
            return base, name[gap.end() :]
    if kind == "talents" and _LORE_OF.match(flatten(name)):  # `Lore of Fire`
        subject = _specialisation(name, language)
        known = catalogue().talents
        return next(((base, name) for base in LORES if f"{base}_{subject}" in known), ())
    return ()


def _takes_more(id: str) -> bool:
    """A specialisation, or a rating."""
    return id in SPECIALISED or catalogue().is_rated(id)


def _specialisations(aside: str, language: str) -> list[str]:
    if is_choice(aside) or re.match(r"any\b", flatten(aside)):
        return []
    names = items(re.sub(r"(?<=\w)- (?=\w)", "-", aside), SPECIALISATIONS.meaning)
    return [_specialisation(name, language) for name in names]


def _specialisation(name: str, language: str) -> str:
    lore = _LORE_OF.match(flatten(name))
    subject = name[lore.end() :] if lore and lore.end() < len(name) else name
    return SPECIALISATIONS.meaning(subject, language) or keyword(subject)
