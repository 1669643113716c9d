"""The content of one store, for the Python API. Everything comes back as plain data."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from affray.content.bestiary import search_creatures
from affray.content.files import ContentFiles, Upload
from affray.content.listing import Contents
from affray.events.store import Store
from affray.roster.storage import Roster

Json = dict[str, Any]
Source = str | os.PathLike[str] | Mapping[str, str | bytes]
"""The path of a file, or the text of files by their names."""


class StoredContent:
    """The built-in entries, and the GM's own files. A mistake raises a Refusal."""

    def __init__(self, store: Store) -> None:
        self._files = ContentFiles(store)

    def check(self, *files: Source) -> list[Json]:
        """What adding these would bring. Nothing is stored."""
        return list(map(_plain, self._files.check(_uploads(files))))

    def add(self, *files: Source, replace: bool = False) -> list[Json]:
        """Add all of these, or none."""
        return list(map(_plain, self._files.add(_uploads(files), replace=replace)))

    def remove(self, *names: str) -> None:
        """Remove files by name. Fights that used them do not change."""
        self._files.remove(*names)

    def listing(self) -> Json:
        """As `affray content --json` prints it."""
        return _plain(Contents(self._files.all()).listing())

    def show(self, entry: str) -> str:
        """One entry, such as "spell.fire_ball", as TOML."""
        return Contents(self._files.all()).entry(entry).toml

    def text(self, name: str) -> str:
        """A file as it was added."""
        return self._files.get(name).text

    def creatures(self, words: str = "") -> list[Json]:
        """Search the roster and the bestiary together."""
        return list(map(_plain, search_creatures(Contents(self._files.all()), Roster(), words)))


def _uploads(sources: tuple[Source, ...]) -> list[Upload]:
    uploads: list[Upload] = []
    for source in sources:
        if isinstance(source, Mapping):
            uploads += [Upload(name, text) for name, text in source.items()]
        else:
            uploads.append(Upload.of(Path(source)))
    return uploads


def _plain(value: msgspec.Struct) -> Json:
    return msgspec.json.decode(msgspec.json.encode(value), type=Json)
