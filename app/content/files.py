"""Checking, adding and removing a GM's content files."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec
from msgspec import Struct

from affray.core.content.checking import Mistake, mistakes_in
from affray.core.content.library import BUILT_IN, Library
from affray.core.content.reading import MAX_BYTES, MOST_REPORTED, BadContent, parse_content
from affray.events.commands.validation_errors import shown
from affray.events.content.records import Key
from affray.events.refusal import Refusal, suggest
from affray.events.store import Change, Conflict, Store, StoreError
from affray.events.store.protocol import storable
from affray.events.values import MAX_NAME
from affray.files.decoding import NotText, decode, unify_line_ends
from affray.roster.storage import name_key
from affray.workers.stored_content import (
    FORMAT,
    MAX_FILES,
    TABLE,
    ContentFile,
    decode_file,
    library_with,
    stored_files,
)

MAX_TOTAL_BYTES = 1024 * 1024
"""Of all the files together, since a command that draws an entry reads them all."""
MAX_UPLOAD_BYTES = 4 * MAX_BYTES
"""Before it is decoded: UTF-32 takes four bytes a letter."""

_MOST_TRIES = 10
_Files = Mapping[str, ContentFile | None]
"""By key. None removes one."""


class Upload(NamedTuple):
    name: str
    data: bytes | str

    @classmethod
    def of(cls, path: Path) -> "Upload":
        with path.open("rb") as file:
            return cls(path.name, file.read(MAX_UPLOAD_BYTES + 1))


class FileSummary(Struct, frozen=True):
    """One of the GM's content files."""

    name: str
    entries: list[str]
    """Such as `spell.vomit`."""
    house_rules: list[str]
    """Those of its entries that replace a built-in one."""


def summary_of(file: ContentFile) -> FileSummary:
    keys = [key for key, _ in file.content.entries()]
    replacing = [key for key in keys if BUILT_IN.is_built_in(*key)]
    return FileSummary(file.name, list(map(_label, keys)), list(map(_label, replacing)))


class ContentFiles:
    """A file is known by its name, whatever the letter case, the folder and the ending .toml.

    Each change is made whole or not at all, and none alters a fight's use of an entry.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = store.records(TABLE)

    def all(self) -> list[ContentFile]:
        return stored_files(self._store)

    def get(self, name: str) -> ContentFile:
        if (record := self._records.get(_key(name))) is None:
            raise self._unknown(name)
        return decode_file(_key(name), record)

    def check(self, uploads: Sequence[Upload]) -> list[FileSummary]:
        """Refuse as `add` would with `replace`, and store nothing."""
        return list(map(summary_of, self._checked(uploads, self._records.all()).values()))

    def add(self, uploads: Sequence[Upload], *, replace: bool = False) -> list[FileSummary]:
        """Files that are added together may name each other. The same again is no conflict."""

        def added(records: Mapping[str, str]) -> dict[str, ContentFile]:
            files = self._checked(uploads, records)
            for key, file in files.items():
                kept = None if replace else records.get(key)
                if kept and decode_file(key, kept).text != file.text:
                    problem = f"A different content file is already kept as {shown(file.name)}."
                    way_out = "Replace it, or rename yours."
                    raise Refusal("name_taken", problem, way_out, field="name")
            return files

        return [summary_of(file) for file in self._change(added).values() if file]

    def remove(self, *names: str) -> None:
        def removed(records: Mapping[str, str]) -> dict[str, None]:
            for name in names:
                if _key(name) not in records:
                    raise self._unknown(name)
            keys = set(map(_key, names))
            others = _decoded(records, but=keys)
            _check_still_whole(others, library_with(others), records, "removed")
            return dict.fromkeys(keys)

        self._change(removed)

    def _change(self, plan: Callable[[Mapping[str, str]], _Files]) -> _Files:
        """If someone else changes a file between the checks and the write, check again."""
        for _ in range(_MOST_TRIES):
            files = plan(seen := self._records.all())
            records = {
                (TABLE, key): msgspec.json.encode(file).decode() if file else None
                for key, file in files.items()
            }
            with suppress(Conflict):
                self._store.apply(Change(records=records, seen={TABLE: seen}))
                return files
        raise Refusal("busy", "Someone else keeps changing the content.", "Try again.")

    def _checked(
        self, uploads: Sequence[Upload], records: Mapping[str, str]
    ) -> dict[str, ContentFile]:
        files: dict[str, ContentFile] = {}
        for upload in uploads:
            file = _parsed(upload)
            if files.setdefault(_key(file.name), file) != file:
                problem = f"Two of these files are called {shown(file.name)}."
                raise Refusal("bad_name", problem, "Rename one of them.", field="name")
            _check_room(list(files.values()))
        others = _decoded(records, but=files)
        everything = [*others, *files.values()]
        _check_room(everything)
        library = library_with(everything)
        for file in files.values():
            found = _defined_elsewhere(file, everything)
            found = found or list(islice(mistakes_in(file.content, library), MOST_REPORTED))
            if found:
                raise BadContent(file.name, found)
        if files.keys() & records.keys():
            _check_still_whole(others, library, records, "changed")
        return files

    def _unknown(self, name: str) -> Refusal:
        way_out = suggest(_key(name), self._records.all()) or "None has been added yet."
        return Refusal("unknown_content", f"No content file is called {shown(name)}.", way_out)


def _key(name: str) -> str:
    return name_key(PureWindowsPath(name).name).removesuffix(".toml")


def _label(key: Key) -> str:
    return f"{key[0].kind}.{key[1]}"


def _decoded(records: Mapping[str, str], *, but: Iterable[str]) -> list[ContentFile]:
    return [decode_file(key, records[key]) for key in sorted(records.keys() - but)]


def _parsed(upload: Upload) -> ContentFile:
    name, data = PureWindowsPath(upload.name).name.strip(), upload.data
    if not _key(name) or len(name) > MAX_NAME or not name.isprintable():
        problem = f"{shown(storable(upload.name))} cannot be the name of a content file."
        raise Refusal("bad_name", problem, f"Use 1 to {MAX_NAME} characters.", field="name")
    if len(data) > MAX_UPLOAD_BYTES:
        problem = f"It is over the limit of {MAX_BYTES // 1024} KiB. Split it."
        raise BadContent(name, [Mistake("", "", problem)])
    try:
        text = unify_line_ends(storable(data)) if isinstance(data, str) else decode(data).text
    except NotText as error:
        raise BadContent(name, [Mistake("", "", str(error))]) from None
    return ContentFile(FORMAT, name, text, parse_content(text, name))


def _check_room(files: Sequence[ContentFile]) -> None:
    if len(files) > MAX_FILES or sum(len(file.text.encode()) for file in files) > MAX_TOTAL_BYTES:
        limit = f"{MAX_FILES} files, of {MAX_TOTAL_BYTES // 2**20} MiB in all"
        raise Refusal("too_much_content", f"Content is limited to {limit}.", "Remove some first.")


def _defined_elsewhere(file: ContentFile, files: Sequence[ContentFile]) -> list[Mistake]:
    homes = {key: one.name for one in files if one is not file for key, _ in one.content.entries()}
    return [
        Mistake(_label(key), "", f"{homes[key]} has it too. Rename it, or take it out of one file.")
        for key, _ in file.content.entries()
        if key in homes
    ]


def _check_still_whole(
    others: Sequence[ContentFile], after: Library, records: Mapping[str, str], verb: str
) -> None:
    """Refuse a change that would leave another file naming something that is gone."""
    if broken := list(islice(_newly_broken(others, after, records), MOST_REPORTED)):
        problem = "\n".join([f"Nothing was {verb}, because another file would break.", *broken])
        raise Refusal("content_in_use", f"{problem}\nChange or remove that file first, or with it.")


def _newly_broken(
    others: Sequence[ContentFile], after: Library, records: Mapping[str, str]
) -> Iterator[str]:
    for file in others:
        if found := list(islice(mistakes_in(file.content, after), MOST_REPORTED)):
            # A file that was broken already, as an upgrade could leave it, must not block all else.
            known = {each[:2] for each in mistakes_in(file.content, _readable(records))}
            yield from (each.told(file.name) for each in found if each[:2] not in known)


def _readable(records: Mapping[str, str]) -> Library:
    files = []
    for key, record in records.items():
        with suppress(StoreError):  # A damaged file can still be removed or replaced.
            files.append(decode_file(key, record))
    return library_with(files)
