"""The mistakes in content that its types cannot catch: unknown names, and parts that do nothing."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from affray.core.content.library import Library
from affray.core.content.references import parts_of, references, split_rating
from affray.core.effects import facts
from affray.events.catalogue import COMMANDS
from affray.events.commands.actions import Action
from affray.events.content import effects as fx
from affray.events.content.records import (
    Content,
    Key,
    Record,
    Spell,
    Status,
    Talent,
    WeaponEntry,
)
from affray.events.refusal import suggest
from affray.events.values import CHARACTERISTICS, DIE_SIDES

Found = Iterator[tuple[str, str]]
"""Fields at fault, each with what is wrong."""

MAX_CHAIN = 8
"""How many talents may lend one another in a row, or conditions give one another."""

_ACTIONS = [tag for tag, kind in COMMANDS.items() if issubclass(kind, Action)]
_FORBIDDABLE = ["anything", "action", "attack", "strike", "be_struck", "dodge", "parry", *_ACTIONS]
_ENGINES_TAGS = (
    *("arcane", "chaos", "dark", "disease", "divine", "fear", "fire", "harm", "magic", "maiming"),
    *("mind", "missile", "morale", "poison", "stun", "terror", "unsettling"),
)
_PREFIXES = (*facts.OF_HIM_BY_NAME, *facts.OF_A_BLOW_BY_NAME, "choice", "group", "roll", "skill")
_CLOSED = {"action": [*_ACTIONS, "free_attack"], "roll": list(DIE_SIDES)}


class Mistake(NamedTuple):
    entry: str
    """Such as `spell.vomit`; empty if it is the whole file's."""
    field: str
    problem: str

    def told(self, file: str) -> str:
        place = ", ".join(filter(None, (file, self.entry, self.field)))
        return f"{place}: {self.problem.strip()}"


def mistakes_in(content: Content, library: Library) -> Iterator[Mistake]:
    """`library` must hold the content too."""
    tags = _tags_in(library.own_entries())
    chains = _Chains(library)
    for (kind, id), record in content.entries():
        for field, problem in (*faults_of(record, library, tags), *chains.faults((kind, id))):
            yield Mistake(f"{kind.kind}.{id}", field, problem)


def faults_of(holder: object, library: Library, tags: list[str] | None = None) -> Found:
    """Of a record, or of anything else that has `effects`."""
    known_tags = tags or _tags_in([holder, *library.own_entries()])
    for field, (kind, id) in references(holder):
        if not library.get(kind, id) and not _is_rated(library, kind, id):
            yield field, f'There is no {kind.kind} "{id}". {suggest(id, library.ids(kind))}'
    for path, part in [("", holder), *parts_of(holder)]:
        for field, problem in (*_faults(part), *_unknown_words(part, known_tags)):
            yield f"{path}.{field}".strip("."), problem


def _is_rated(library: Library, kind: type[Record], id: str) -> bool:
    talent = library.get(Talent, split_rating(id)[0]) if kind is Talent else None
    return bool(talent and talent.rated)


def _tags_in(holders: Iterable[object]) -> list[str]:
    parts = [part for each in holders for part in (each, *(p for _, p in parts_of(each)))]
    given = [tag for part in parts for tag in getattr(part, "tags", ())]
    return list(dict.fromkeys([*_ENGINES_TAGS, *given]))


def _unknown_words(part: object, tags: list[str]) -> Found:
    words = [*facts.OF_HIM, *facts.OF_A_BLOW, *CHARACTERISTICS, *tags]
    for holder, prefix in ((part, ""), (getattr(part, "target", None), "target.")):
        for field in ("when", "when_any", "unless", "not_while"):
            for fact in getattr(holder, field, ()):
                if problem := _unknown_fact(fact, words):
                    yield prefix + field, problem
    for field in ("to", "tagged"):
        for tag in getattr(part, field, ()):
            if tag not in tags:
                yield field, f'Nothing has the tag "{tag}". {suggest(tag, tags)}'


def _unknown_fact(fact: str, words: list[str]) -> str | None:
    prefix, _, name = fact.partition(":")
    known = _PREFIXES if name else words
    if prefix not in known:
        return f'"{prefix}" is not a fact or a tag. {suggest(prefix, known)}'
    if name and name not in _CLOSED.get(prefix, (name,)):
        return f'There is no {prefix} "{name}". {suggest(name, _CLOSED[prefix])}'
    return None


def _faults(part: object) -> Found:
    match part:
        case fx.Modify(by=0, down_to=None):
            yield "by", "It changes nothing. Give by or down_to."
        case fx.Grant(talents=(), kinds=(), abilities=(), qualities=()):
            yield "", "It grants nothing. Give talents, kinds, abilities or qualities."
        case fx.Grant() if (part.talents or part.kinds) and _has_predicate(part):
            yield "when", "A talent or a kind cannot be granted only some of the time."
        case fx.Forbid():
            for field, known in (("what", _FORBIDDABLE), ("but", _ACTIONS)):
                for name in getattr(part, field):
                    if name not in known:
                        yield field, f'"{name}" cannot be forbidden. {suggest(name, known)}'
        case fx.Trigger():
            yield from _trigger_faults(part)
        case fx.Harm() if (part.damage is None) == (part.wounds is None):
            yield "damage", "Give either damage or wounds."
        case fx.Harm(drains=True, wounds=None):
            yield "drains", "Only wounds can be drained."
        case fx.Restore(wounds=None, treats=False):
            yield "wounds", "It heals nothing. Give wounds, or treats."
        case fx.Apply():
            yield from _apply_faults(part)
        case Spell():
            yield from _spell_faults(part)
        case WeaponEntry() if part.long_range and not 0 < (part.range or 0) <= part.long_range:
            yield "long_range", "Give a range too, which is no longer than this."
    if not isinstance(part, Talent):
        for index, effect in enumerate(getattr(part, "effects", ())):
            if isinstance(effect, fx.Modify) and "fortune" in effect.what:
                yield f"effects[{index}].what", "Only a talent can add Fortune points."
    if not isinstance(part, fx.Apply):
        for index, effect in enumerate(getattr(part, "effects", ())):
            if isinstance(getattr(effect, "by", 0), fx.Amount) and effect.by.dice:
                yield f"effects[{index}].by.dice", "Only a step can roll for a lasting bonus."


def _has_predicate(part: fx.Conditional) -> bool:
    return bool(part.when or part.when_any or part.unless)


def _trigger_faults(trigger: fx.Trigger) -> Found:
    for path, step in parts_of(trigger):
        if ".effects" in path:
            continue
        if isinstance(step, fx.Harm) and trigger.on in ("wounded", "critical"):
            yield path, f"This harm would set off its own trigger on {trigger.on}, in a loop."
        if isinstance(step, fx.Deter) and trigger.on != "attacked":
            yield path, "Only a trigger on attacked can deter."


def _apply_faults(step: fx.Apply) -> Found:
    its_own = ("name", "effects", "gives", "fly", "conjures", "uses", "within", "unnoticed")
    for field in (*its_own, "in_area") if step.condition else ():
        if getattr(step, field):
            yield field, "A known condition cannot have this. Leave out condition."
    if step.until == "retained" and step.rounds is None:
        yield "rounds", "Say how long it lasts before it must be retained."


def _spell_faults(spell: Spell) -> Found:
    target = spell.target
    if (target.kind == "template") != (target.template is not None):
        yield "target.template", 'A target of the kind "template" needs one, and no other has one.'
    if target.kind != "several" and target.count != 1:
        yield "target.count", 'Only a target of the kind "several" has a count.'
    if spell.most_halves is not None and spell.most_halves < spell.halves:
        yield "most_halves", "It is less than halves."
    if spell.automation == "full" and not spell.steps:
        yield "steps", 'It does nothing. Give it steps, or set automation = "gm".'
    for path, part in parts_of(spell):
        if getattr(part, "in_area", False) and target.template not in ("small", "large"):
            yield f"{path}.in_area", "Only a small or a large template leaves an area."
        for fact in (*part.when, *part.when_any, *part.unless):
            prefix, _, name = fact.partition(":")
            if prefix == "choice" and name not in spell.choices:
                yield path, f'"{name}" is not among its choices. {suggest(name, spell.choices)}'


class _Chains:
    """Talents that lend talents, and conditions that give conditions."""

    def __init__(self, library: Library) -> None:
        self._links = cache(lambda key: _links(library, key))
        self._goes_on = cache(self._has_a_chain)

    def faults(self, start: Key) -> Found:
        for field, first in self._links(start):
            if self._goes_on(first, MAX_CHAIN - 1):  # A loop is an endless chain.
                if self._leads(first, start):
                    yield field, f"It leads back to {start[1]}, in a loop."
                else:
                    yield field, f"It begins a chain of more than {MAX_CHAIN} entries."
                return

    def _has_a_chain(self, key: Key, links: int) -> bool:
        return links == 0 or any(self._goes_on(on, links - 1) for _, on in self._links(key))

    def _leads(self, first: Key, goal: Key) -> bool:
        """Whether it does so within the length of a chain."""
        seen, level = {first}, {first}
        for _ in range(MAX_CHAIN - 1):
            if goal not in seen:
                level = {on for key in level for _, on in self._links(key)} - seen
                seen |= level
        return goal in seen


def _links(library: Library, key: Key) -> list[tuple[str, Key]]:
    named = references(library.get(*key)) if key[0] in (Talent, Status) else ()
    return [(field, to) for field, to in named if "steps" not in field and to[0] is key[0]]
