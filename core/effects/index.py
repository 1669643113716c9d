"""The effects that are in play on one combatant, sorted by what they bear on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from affray.core.content.library import definition
from affray.core.content.references import split_rating
from affray.core.state import Combatant, State
from affray.events.content import effects as fx
from affray.events.content.records import Definitions, Quality, Status, Talent, title_of
from affray.events.values import CHARACTERISTICS, Condition

T = TypeVar("T")

_MOST_CACHED = 4096


class Origin(Struct, frozen=True):
    """The talent, quality or condition that an effect comes from."""

    kind: str
    id: str
    label: str
    rule: str | None = None
    condition: Condition | None = None
    rating: int = 1


class Entry(Struct, frozen=True):
    effect: fx.Effect
    origin: Origin


class Index:
    """Entries are in a fixed order: talents, then conditions, then the weapon's qualities."""

    __slots__ = ("by_key", "kinds", "seen", "tags", "talents")

    def __init__(self) -> None:
        self.by_key: dict[str, list[Entry]] = {}
        self.talents: set[str] = set()
        """His own and those lent to him, whether or not the fight knows what they do."""
        self.kinds: set[str] = set()
        self.tags: tuple[str, ...] = ()
        """Those that the weapon's qualities give its blows."""
        self.seen: set[tuple[str, str]] = set()

    def add_talent(self, state: State, name: str) -> None:
        self.talents.add(name)
        id, rating, talent = name, 1, definition(state, Talent, name)
        if talent is None:
            id, rating = split_rating(name)
            talent = definition(state, Talent, id)
        if talent and (talent.rated or id == name) and self._is_new("talent", id):
            origin = Origin("talent", id, title_of(id, talent), talent.rule, rating=rating)
            self._add(state, talent.effects, origin)

    def add_condition(self, state: State, condition: Condition) -> None:
        name = condition.name
        status, label = status_of(state, condition), name.replace("_", " ")
        if status and self._is_new("condition", name):
            origin = Origin("condition", name, status.name or label, status.rule, condition)
            self._add(state, status.effects, origin)
        if condition.effects:
            origin = Origin(
                "condition", name, condition.title or title_of(name), condition=condition
            )
            self._add(state, condition.effects, origin)
        if condition.source == "ruling":
            self.add_talent(state, name)

    def add_quality(self, state: State, id: str) -> None:
        quality = definition(state, Quality, id)
        if quality and self._is_new("quality", id):
            self.tags += quality.tags
            self._add(
                state, quality.effects, Origin("quality", id, title_of(id, quality), quality.rule)
            )

    def _is_new(self, kind: str, id: str) -> bool:
        """Nothing stacks with itself."""
        new = (kind, id) not in self.seen
        self.seen.add((kind, id))
        return new

    def _add(self, state: State, effects: tuple[fx.Effect, ...], origin: Origin) -> None:
        for effect in effects:
            for key in dict.fromkeys(_keys(effect)):
                self.by_key.setdefault(key, []).append(Entry(effect, origin))
            if isinstance(effect, fx.Grant):
                self.kinds.update(effect.kinds)
                for talent in effect.talents:
                    self.add_talent(state, talent)


def _keys(effect: fx.Effect) -> Iterator[str]:
    match effect:
        case fx.Modify():
            for what in effect.what:
                if what == "tests" or what in CHARACTERISTICS:
                    tested = CHARACTERISTICS if what == "tests" else (what,)
                    yield from (f"test:{each}" for each in tested)
                yield what
        case fx.Grant():
            yield from (f"can:{ability}" for ability in effect.abilities)
            if effect.qualities:
                yield "qualities"
        case fx.Forbid():
            yield from (f"forbid:{what}" for what in effect.what)
            yield "forbid"
        case fx.Immune():
            yield "immune"
        case fx.Reroll():
            yield "reroll"
        case fx.Trigger():
            yield f"on:{effect.on}"


def status_of(state: State, condition: Condition) -> Status | None:
    """A spell's own condition is not the standard one that happens to have its name."""
    return None if condition.own else definition(state, Status, condition.name)


_EMPTY = Index()
_CACHE: dict[object, tuple[Index, Definitions]] = {}
"""It holds on to the definitions, so that their id is not used again."""
_LATEST: dict[object, tuple[Index, Definitions, tuple[str, ...], tuple[Condition, ...]]] = {}
"""Hashing conditions is slow, and someone is asked about many times before they next change."""


def index_of_talents(state: State, talents: tuple[str, ...]) -> Index:
    index = Index()
    for talent in talents:
        index.add_talent(state, talent)
    return index


def index_of(state: State, who: Combatant, qualities: tuple[str, ...] = ()) -> Index:
    """His effects, with those of a weapon that has these qualities."""
    talents, conditions = who.sheet.talents, who.conditions
    if not (talents or conditions or qualities):
        return _EMPTY
    key, definitions = (who.who, qualities) if qualities else who.who, state.definitions
    latest = _LATEST.get(key)
    if latest and latest[3] is conditions and latest[2] is talents and latest[1] is definitions:
        return latest[0]
    index = _index_by_value(state, talents, conditions, qualities)
    _keep(_LATEST, key, (index, definitions, talents, conditions))
    return index


def _index_by_value(
    state: State,
    talents: tuple[str, ...],
    conditions: tuple[Condition, ...],
    qualities: tuple[str, ...],
) -> Index:
    key = (id(state.definitions), talents, conditions, qualities)
    if cached := _CACHE.get(key):
        return cached[0]
    index = index_of_talents(state, talents)
    for condition in conditions:
        index.add_condition(state, condition)
    for quality in qualities:
        index.add_quality(state, quality)
    _keep(_CACHE, key, (index, state.definitions))
    return index


def _keep(cache: dict[object, T], key: object, value: T) -> None:
    if len(cache) >= _MOST_CACHED:
        cache.clear()
    cache[key] = value
