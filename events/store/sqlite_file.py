"""An SQLite file: its schema, its settings, and its errors in our words."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from affray.events.store.errors import (
    DamagedLog,
    NewerFormat,
    StoreError,
    StoreFull,
    StoreUnreachable,
)

IN_MEMORY = ":memory:"
_APPLICATION_ID = int.from_bytes(b"Afry")
_SCHEMA_VERSION = 1
_BUSY_SECONDS = 30
_LEAST_ROOM = 1024 * 1024
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS commits (
    position INTEGER PRIMARY KEY,
    encounter TEXT NOT NULL,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    time TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (encounter, seq),
    UNIQUE (encounter, id)
);
CREATE TABLE IF NOT EXISTS records (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {_SCHEMA_VERSION};
COMMIT;
"""


class SqliteFile:
    """One connection for writing and one for reading, so that no read waits for an fsync."""

    def __init__(self, path: str) -> None:
        self._path = path
        try:
            self._writer, self._write_lock = self._connect(), Lock()
            self._prepare()
            if path == IN_MEMORY:
                self._reader, self._read_lock = self._writer, self._write_lock
            else:
                self._reader, self._read_lock = self._connect(), Lock()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def query(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._read_lock:
                return self._reader.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._write_lock, self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def check_writable(self) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM records WHERE 0")
        with suppress(OSError):
            if self._path != IN_MEMORY and shutil.disk_usage(self._path).free < _LEAST_ROOM:
                raise StoreFull(f"The disk that holds {self._path} is full. Free some space.")

    def close(self) -> None:
        with self._read_lock:
            self._reader.close()
        with self._write_lock:
            self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _prepare(self) -> None:
        application, version, tables = self._writer.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise StoreUnreachable(f"{self._path} is another program's database. Name a new file.")
        if version > _SCHEMA_VERSION:
            raise NewerFormat(
                f"{self._path} is in format {version}, and this version of Affray reads up to "
                f"format {_SCHEMA_VERSION}. Upgrade Affray to read it."
            )
        self._writer.execute("PRAGMA synchronous = FULL")
        self._writer.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the cache.
        if not tables:
            self._switch_to_wal()
            self._writer.executescript(_SCHEMA)

    def _switch_to_wal(self) -> None:
        """SQLite does not wait for the lock that this needs, so two first users would collide."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._writer.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _explain(self, error: sqlite3.Error) -> StoreError:
        path = self._path
        match _code(error):
            case sqlite3.SQLITE_FULL:
                return StoreFull(
                    f"The disk that holds {path} is full, and nothing was stored. "
                    "Free some space and try again."
                )
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return DamagedLog(
                    f"{path} is damaged, or is not a store ({error}). "
                    "Restore it from a backup, or name another file."
                )
            case sqlite3.SQLITE_BUSY:
                way_out = "Close the program that holds it and try again."
            case sqlite3.SQLITE_IOERR:
                way_out = "Check that the disk is not full or failing."
            case sqlite3.SQLITE_CANTOPEN if not Path(path).parent.exists():
                way_out = "Its folder does not exist: make it, or correct the path."
            case _:
                way_out = "Check that it is a file that you may read and write."
        return StoreUnreachable(f"Cannot use the store at {path} ({error}). {way_out}")


def is_open_elsewhere(path: str) -> bool:
    """With a write-ahead log, every connection holds a shared lock for as long as it is open."""
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
