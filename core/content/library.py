"""Where definitions come from: the built-in files, with a GM's own content laid over them."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import msgspec

from affray.core.state import State
from affray.events.content.records import Content, Definitions, Record, Spell

R = TypeVar("R", bound=Record)

_FILES = {
    "talent": "talents.toml",
    "quality": "qualities.toml",
    "condition": "conditions.toml",
    "spell": "spells/*.toml",
    "poison": "poisons.toml",
    "weapon": "weapons.toml",
    "armour": "armour.toml",
    "creature": "creatures.toml",
}


@cache
def _sources(kind: str) -> dict[str, str]:
    """The text of each built-in entry. Parsing them all would slow every first command."""
    files = sorted(Path(__file__).parent.glob(_FILES[kind]))
    text = "".join(f"\n{file.read_text('utf-8')}" for file in files)
    _, *parts = re.split(rf"\n\[{kind}\.(\w+)\]", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def _parsed(kind: type[Record], id: str) -> Record:
    tables = tomllib.loads(f"[{kind.kind}.{id}]{_sources(kind.kind)[id]}")
    return msgspec.convert(tables[kind.kind][id], kind)


class Library:
    """The built-in entries, and any that are laid over them. It never changes."""

    def __init__(self, own: Definitions | None = None) -> None:
        self._own = own or {}

    def overlaid(self, content: Content) -> Library:
        """With these entries added. One with the kind and id of another replaces it."""
        return Library(self._own | dict(content.entries()))

    def get(self, kind: type[R], id: str) -> R | None:
        if own := self._own.get((kind, id)):
            return cast(R, own)
        return cast(R, _parsed(kind, id)) if id in _sources(kind.kind) else None

    def ids(self, kind: type[Record]) -> list[str]:
        own = [id for each, id in self._own if each is kind]
        return list(dict.fromkeys([*_sources(kind.kind), *own]))

    def all(self, kind: type[R]) -> dict[str, R]:
        return {id: record for id in self.ids(kind) if (record := self.get(kind, id))}

    def is_built_in(self, kind: type[Record], id: str) -> bool:
        return (kind, id) not in self._own and id in _sources(kind.kind)

    def own_entries(self) -> list[Record]:
        return list(self._own.values())

    def spells_of(self, lore: str) -> list[str]:
        own = [id for kind, id in self._own if kind is Spell]
        likely = dict.fromkeys([*_spells_by_lore().get(lore, ()), *own])
        return [id for id in likely if (spell := self.get(Spell, id)) and spell.lore == lore]


@cache
def _spells_by_lore() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for id, text in _sources("spell").items():
        for lore in re.findall(r'\nlore = "(\w+)"', text):
            found.setdefault(lore, []).append(id)
    return found


BUILT_IN = Library()


def definition(state: State, kind: type[R], id: str) -> R | None:
    """The entry as this fight knows it. A fight of format 1 logged none, and has the built-in."""
    return cast("R | None", state.definitions.get((kind, id))) or BUILT_IN.get(kind, id)
