"""The roster as plain rows, whatever their kind, for a backup and a restore."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from affray.roster.storage import Roster, transaction


class Row(Struct, frozen=True):
    kind: str
    key: str
    name: str
    value: str
    """JSON."""


class Rows:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def all(self) -> dict[tuple[str, str], Row]:
        """By kind and key."""
        query = "SELECT kind, key, name, CAST(value AS TEXT) FROM saved ORDER BY kind, key"
        return {row[:2]: Row(*row) for row in self._database.execute(query)}

    def put(self, row: Row) -> None:
        values = (row.kind, row.key, row.name, row.value.encode())
        self._database.execute("REPLACE INTO saved VALUES (?, ?, ?, ?)", values)

    def remove(self, row: Row) -> None:
        self._database.execute("DELETE FROM saved WHERE kind = ? AND key = ?", (row.kind, row.key))


@contextmanager
def rows_of(roster: Roster, *, writing: bool = False) -> Iterator[Rows]:
    """One transaction. While it is for writing, no other process can write."""
    with transaction(roster.file, writing=writing) as database:
        yield Rows(database)
