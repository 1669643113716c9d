"""The files in which a private Redis keeps its data: a base, and the writes since.

As plain commands, every Redis and Valkey can read them. By default, though, the base is an RDB
snapshot, whose format differs between products and versions.
"""

import os
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from affray.events.store.redis_programs import Release

FOLDER = "appendonlydir"
_MANIFEST = "appendonly.aof.manifest"
_MAGIC, _MAGIC_LENGTH = (b"REDIS", b"VALKEY"), 9
_AUXILIARY_FIELD, _END = 0xFA, b"\xff"
_INTEGER_WIDTHS = {0xC0: 1, 0xC1: 2, 0xC2: 4}
_LONGEST_SHORT_STRING = 63


class Snapshot(NamedTuple):
    file: Path
    maker: Release | None
    is_empty: bool


class AppendOnlyFiles:
    """Change them only while no server runs."""

    def __init__(self, redis_folder: Path) -> None:
        self._folder = redis_folder / FOLDER
        self.manifest = self._folder / _MANIFEST

    def snapshot(self) -> Snapshot | None:
        """The base, unless it is plain commands."""
        for base in self._listed("b"):
            with base.open("rb") as file:
                head = file.read(1024)
            if head.startswith(_MAGIC):
                fields, rest = _auxiliary_fields(head[_MAGIC_LENGTH:])
                return Snapshot(base, _maker(fields), is_empty=rest.startswith(_END))
        return None

    def drop_empty_snapshot(self) -> None:
        """A new server begins with one. An empty file says the same, to any program."""
        if (snapshot := self.snapshot()) and snapshot.is_empty:
            os.truncate(snapshot.file, 0)

    def cut_zeros(self) -> Path | None:
        """Cut off the zeros that a power cut can leave, and return a copy of the file as it was.

        They stand for a write that was never synced, and so never acknowledged.
        """
        for last in self._listed("i")[-1:]:
            if _ends_with_zero(last):
                copy = self._folder.with_name(f"{last.name}.damaged-{time.time_ns()}")
                shutil.copyfile(last, copy)
                # Redis drops half a command by itself, but not always half a line.
                os.truncate(last, last.read_bytes().rfind(b"\n") + 1)
                return copy
        return None

    def _listed(self, kind: str) -> list[Path]:
        """A line of the manifest reads `file NAME seq 1 type b`. The server reports any fault."""
        if not self.manifest.exists():
            return []
        lines = (line.split() for line in self.manifest.read_text(errors="replace").splitlines())
        entries = (dict(zip(words[::2], words[1::2], strict=False)) for words in lines)
        files = (self._folder / e.get("file", "") for e in entries if e.get("type") == kind)
        return [file for file in files if file.is_file()]


def _ends_with_zero(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        return file.read(1) == b"\0"


def _auxiliary_fields(data: bytes) -> tuple[dict[bytes, bytes], bytes]:
    """The short names and values that head a snapshot, and what follows them."""
    fields = {}
    while data and data[0] == _AUXILIARY_FIELD:
        name, data = _short_string(data[1:])
        fields[name], data = _short_string(data)
    return fields, data


def _short_string(data: bytes) -> tuple[bytes, bytes]:
    """Split one off. Anything longer ends the reading."""
    if not data or (length := _INTEGER_WIDTHS.get(data[0], data[0])) > _LONGEST_SHORT_STRING:
        return b"", b""
    return data[1 : 1 + length], data[1 + length :]


def _maker(fields: dict[bytes, bytes]) -> Release | None:
    for product, field in (("Valkey", b"valkey-ver"), ("Redis", b"redis-ver")):
        if field in fields:
            return Release(product, fields[field].decode(errors="replace"))
    return None
