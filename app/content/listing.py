"""The library as a GM looks through it: every entry in short, or one in full."""

from collections.abc import Sequence

from msgspec import Struct

from affray.content.files import FileSummary, summary_of
from affray.content.writing import as_toml
from affray.core.content.library import BUILT_IN
from affray.events.commands.parsing import keyword
from affray.events.commands.validation_errors import shown
from affray.events.content.records import KINDS, Automation, Key, Record, Spell, title_of
from affray.events.refusal import Refusal, suggest
from affray.workers.stored_content import ContentFile, library_with

PLURALS = {kind: f"{kind}s" for kind in KINDS} | {"quality": "qualities", "armour": "armour"}


class Listed(Struct, frozen=True, kw_only=True):
    """An entry of the library."""

    id: str
    name: str
    summary: str
    automation: Automation
    """Whether the engine resolves all that it does in a fight, a part of it, or none."""
    gm: str
    """What is left to the GM."""
    file: str | None
    """The GM's file that it comes from; null for a built-in entry."""
    house_rule: bool
    """It replaces a built-in entry."""


class ListedSpell(Listed, frozen=True, kw_only=True):
    """A spell, or a creature's own power."""

    lore: str | None
    casting_number: int | None
    """Null for a power that needs no casting roll."""
    halves: int
    ingredient: int


class ContentListing(Struct, frozen=True, kw_only=True):
    """All that a fight can draw on, and the GM's files."""

    spells: list[ListedSpell]
    talents: list[Listed]
    conditions: list[Listed]
    qualities: list[Listed]
    poisons: list[Listed]
    weapons: list[Listed]
    armour: list[Listed]
    creatures: list[Listed]
    """The numbers of the built-in ones are Affray's own, not those of any book."""
    files: list[FileSummary]


class EntryText(Struct, frozen=True):
    """One entry, as TOML that can be copied into a content file."""

    kind: str
    id: str
    file: str | None
    toml: str


class Contents:
    """The library with these files laid over it."""

    def __init__(self, files: Sequence[ContentFile]) -> None:
        self.library = library_with(files)
        self._files = files
        self._homes = {key: file.name for file in files for key, _ in file.content.entries()}

    def listing(self) -> ContentListing:
        lists = {PLURALS[name]: self.of_kind(kind) for name, kind in KINDS.items()}
        return ContentListing(**lists, files=list(map(summary_of, self._files)))  # type: ignore[arg-type]

    def of_kind(self, kind: type[Record]) -> list[Listed]:
        return [self._listed(id, record) for id, record in self.library.all(kind).items()]

    def file_of(self, key: Key) -> str | None:
        return self._homes.get(key)

    def entry(self, name: str) -> EntryText:
        """By its kind and id, as in `spell.fire_ball`, or by its name if no other kind has that."""
        prefix, dot, rest = name.partition(".")
        kinds, id = (
            ([kind_named(prefix)], keyword(rest)) if dot else ([*KINDS.values()], keyword(name))
        )
        found = [record for kind in kinds if (record := self.library.get(kind, id))]
        if not found:
            known = (each for kind in kinds for each in self.library.ids(kind))
            raise Refusal(
                "unknown_content", f"No entry is called {shown(name)}.", suggest(id, known)
            )
        if len(found) > 1:
            way_out = f"Ask for {' or '.join(f'{record.kind}.{id}' for record in found)}."
            raise Refusal("ambiguous_entry", f"Several entries are called {shown(name)}.", way_out)
        [record] = found
        return EntryText(record.kind, id, self.file_of((type(record), id)), as_toml(id, record))

    def _listed(self, id: str, record: Record) -> Listed:
        file = self.file_of((type(record), id))
        shape = ListedSpell if isinstance(record, Spell) else Listed
        worked_out = {"id": id, "name": title_of(id, record), "file": file}
        fields = worked_out | {"house_rule": bool(file) and BUILT_IN.is_built_in(type(record), id)}
        copied = {
            name: getattr(record, name) for name in shape.__struct_fields__ if name not in fields
        }
        return shape(**fields, **copied)  # type: ignore[arg-type]


def kind_named(word: str) -> type[Record]:
    """In the singular or the plural."""
    for name, plural in PLURALS.items():
        if keyword(word) in (name, plural):
            return KINDS[name]
    problem = f"There is no kind of entry {shown(word)}."
    raise Refusal("unknown_content", problem, suggest(word, PLURALS.values()))


def matches(words: str, *texts: str | None) -> bool:
    """Whether each of the words is somewhere in the texts."""
    whole = " ".join(filter(None, texts)).casefold().replace("_", " ")
    return all(word in whole for word in words.casefold().replace("_", " ").split())
