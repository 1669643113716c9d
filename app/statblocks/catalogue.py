"""The names that the rules know. The importer looks them up here and nowhere else."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from affray.core.blow import UNARMED
from affray.core.content.armour import Worn, scales_of, worn_from
from affray.core.content.library import BUILT_IN, Library
from affray.events.content.records import (
    ArmourEntry,
    Poison,
    Quality,
    Record,
    Spell,
    Talent,
    WeaponEntry,
    title_of,
)
from affray.statblocks.spelling import key

__all__ = ["SECTIONS", "UNARMED", "Worn", "cached", "catalogue", "knowing", "scales_of"]

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound=Record)

SECTIONS: dict[str, type[Record]] = {
    "talents": Talent,
    "spells": Spell,
    "weapons": WeaponEntry,
    "qualities": Quality,
    "armour": ArmourEntry,
}
"""The sections of a vocabulary that name content."""


class Catalogue:
    """What one library holds."""

    def __init__(self, library: Library) -> None:
        self.weapons = {
            id: entry.weapon(id)
            for id, entry in library.all(WeaponEntry).items()
            if "conjured" not in entry.qualities or not library.is_built_in(WeaponEntry, id)
        }
        armour = library.all(ArmourEntry)
        self.pieces = {id: entry for id, entry in armour.items() if entry.covers}
        self.suits = {id: worn_from([entry]) for id, entry in armour.items() if not entry.covers}
        self.talents = frozenset(library.ids(Talent))
        self.doses = {
            key(name): id
            for id, dose in library.all(Poison).items()
            for name in (title_of(id, dose), id)
        }
        """The ids of draughts and poisons, by the keys of their names."""
        self._library = library
        own = {section: _own(library, kind) for section, kind in SECTIONS.items()}
        self.own_names = {
            section: {key(name): id for id in found for name in (title_of(id, found[id]), id)}
            for section, found in own.items()
        }
        """By section and key: the ids of the GM's entries, which win over any other meaning."""
        self.own_talents = frozenset(own["talents"].keys() - BUILT_IN.ids(Talent))
        self.own_lores = {spell.lore for spell in _own(library, Spell).values()}

    def ids(self, section: str) -> list[str]:
        return list(self.weapons) if section == "weapons" else self._library.ids(SECTIONS[section])

    def is_rated(self, id: str) -> bool:
        """Whether it is a talent that takes a number, as Scales does."""
        talent = self._library.get(Talent, id)
        return talent is not None and talent.rated

    def layered(self, pieces: Iterable[str]) -> Worn:
        return worn_from([self.pieces[id] for id in pieces])


def _own(library: Library, kind: type[R]) -> dict[str, R]:
    ids = (id for id in library.ids(kind) if not library.is_built_in(kind, id))
    return {id: record for id in ids if (record := library.get(kind, id))}


_BUILT_IN = Catalogue(BUILT_IN)
# Names are looked up at every depth of every layout, so the catalogue is not passed down by hand.
_CURRENT = ContextVar("catalogue", default=_BUILT_IN)
catalogue = _CURRENT.get


@contextmanager
def knowing(library: Library) -> Iterator[None]:
    """Within the block, and in this thread alone, names are those of this library."""
    token = _CURRENT.set(Catalogue(library) if library.own_entries() else _BUILT_IN)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def cached(function: F) -> F:
    """An LRU cache for a function whose answer depends on the catalogue."""
    remembered = lru_cache(maxsize=4096)(lambda _, *args, **named: function(*args, **named))

    @wraps(function)
    def look_up(*args: object, **named: object) -> object:
        return remembered(catalogue(), *args, **named)

    return cast(F, look_up)
