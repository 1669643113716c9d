"""A GM's content files as the store keeps them, and the library that commands draw on."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from affray.core.content.library import Library
from affray.core.content.references import split_rating
from affray.core.state import State
from affray.events.commands.validation_errors import shown
from affray.events.content.records import Content, Definitions, Key, Quality, Status, Talent
from affray.events.store import Store
from affray.events.store.versioned import Versioned, decode_versioned

FORMAT = 1
TABLE = "content"
MAX_FILES = 100


class ContentFile(Versioned, frozen=True):
    """One of the GM's files."""

    name: str
    text: str
    """As he wrote it, comments and all."""
    content: Content


@lru_cache(maxsize=MAX_FILES)
def decode_file(key: str, record: str) -> ContentFile:
    return decode_versioned(record, ContentFile, FORMAT, f"The content file {shown(key)}")


def stored_files(store: Store) -> list[ContentFile]:
    return [decode_file(*row) for row in sorted(store.records(TABLE).all().items())]


def library_with(files: Iterable[ContentFile]) -> Library:
    return Library(_definitions(files))


def _definitions(files: Iterable[ContentFile]) -> Definitions:
    return dict(entry for file in files for entry in file.content.entries())


class StoredLibrary(Library):
    """The library as the store has it. Make one for each command or batch, or it would go stale.

    The store is read once, when an entry is first asked for. Most commands ask for none.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _own(self) -> Definitions:  # type: ignore[override]
        return _definitions(stored_files(self._store))

    def foreseen(self, state: State) -> State:
        """The state as if the fight had drawn the GM's entries, for odds and dry runs alone."""
        if not (fresh := self._own.keys() - state.definitions.keys() - _in_use(state)):
            return state
        ahead = state.copy()
        ahead.definitions = state.definitions | {key: self._own[key] for key in fresh}
        return ahead


def _in_use(state: State) -> set[Key]:
    """A name that meant nothing when someone got it is not drawn for him later."""
    used: set[Key] = set()
    for one in state.combatants.values():
        used |= {(Talent, id) for name in one.sheet.talents for id in (name, split_rating(name)[0])}
        used |= {(Quality, name) for weapon in one.sheet.weapons for name in weapon.qualities}
        used |= {(kind, each.name) for each in one.conditions for kind in (Status, Talent)}
    return used
