"""Blobs in the embedded store."""

import sqlite3
from typing import Any

from affray.events.store.blobs import Blobs
from affray.events.store.sqlite_file import SqliteFile

_TABLE = "CREATE TABLE IF NOT EXISTS blobs (name TEXT PRIMARY KEY, data BLOB NOT NULL)"


def write_blob(db: sqlite3.Connection, name: str, data: bytes | None) -> bool:
    """None removes it. Returns whether a row changed."""
    db.execute(_TABLE)
    if data is None:
        return db.execute("DELETE FROM blobs WHERE name = ?", (name,)).rowcount > 0
    return db.execute("REPLACE INTO blobs VALUES (?, ?)", (name, data)).rowcount > 0


class SqliteBlobs(Blobs):
    """The first write makes the table, so a file from before there were blobs opens unchanged."""

    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def get(self, name: str) -> bytes | None:
        rows = self._query("SELECT CAST(data AS BLOB) FROM blobs WHERE name = ?", name)
        return rows[0][0] if rows else None

    def has(self, name: str) -> bool:
        return bool(self._query("SELECT 1 FROM blobs WHERE name = ?", name))

    def put(self, name: str, data: bytes) -> None:
        with self._file.transaction() as db:
            write_blob(db, name, data)

    def delete(self, name: str) -> bool:
        if not self.has(name):
            return False
        with self._file.transaction() as db:
            return write_blob(db, name, None)

    def names(self) -> list[str]:
        return [name for (name,) in self._query("SELECT name FROM blobs ORDER BY name")]

    def _query(self, sql: str, *values: object) -> list[Any]:
        if not self._file.query("SELECT 1 FROM sqlite_master WHERE name = 'blobs'"):
            return []
        return self._file.query(sql, *values)
