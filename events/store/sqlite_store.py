"""The embedded store: every log in one SQLite table."""

import sqlite3
import time
from collections.abc import Sequence
from threading import Condition
from typing import NamedTuple

from affray.events.commit import Commit
from affray.events.store.blobs import Blobs
from affray.events.store.codec import decode_log, encode_commit
from affray.events.store.errors import Conflict
from affray.events.store.group_commit import GroupCommit
from affray.events.store.protocol import (
    Append,
    Change,
    Feed,
    Listing,
    Records,
    Store,
    check_follows,
    storable,
)
from affray.events.store.sqlite_blobs import SqliteBlobs, write_blob
from affray.events.store.sqlite_file import SqliteFile

_ALL_RECORDS = "SELECT key, value FROM records WHERE kind = ?"
_LARGEST = 2**63 - 1
_POLL_SECONDS = 0.05
_OWN_TABLE = "store"
_DELETIONS = f"SELECT value FROM records WHERE kind = '{_OWN_TABLE}' AND key = 'deletions'"
_COUNT_DELETION = (
    f"INSERT INTO records VALUES ('{_OWN_TABLE}', 'deletions', 1) "
    "ON CONFLICT (kind, key) DO UPDATE SET value = value + 1"
)


class _Prepared(NamedTuple):
    encounter: str
    after: Commit | None
    rows: list[tuple[str, int, str, str, bytes]]
    opening: bytes | None


class SqliteStore(Store):
    """Logs in an SQLite file, which any number of processes may share."""

    def __init__(self, path: str) -> None:
        self.address = f"sqlite:{path}"
        self._file = SqliteFile(path)
        self._appends = GroupCommit(self._flush)
        self._grown = Condition()

    def append(
        self,
        encounter: str,
        commits: Sequence[Commit],
        after: Commit | None,
        opening: bytes | None = None,
    ) -> None:
        self._appends.submit(_prepared(encounter, commits, after, opening))

    def append_each(self, appends: Sequence[Append]) -> list[Conflict | None]:
        return self._flush([_prepared(*append) for append in appends])

    def _flush(self, appends: list[_Prepared]) -> list[Conflict | None]:
        with self._file.transaction() as db:
            conflicts = [_insert(db, append) for append in appends]
        with self._grown:
            self._grown.notify_all()
        return conflicts

    def apply(self, change: Change) -> None:
        appends = [_prepared(*append) for append in change.appends]
        with self._file.transaction() as db:
            for table, seen in change.seen.items():
                if (found := dict(db.execute(_ALL_RECORDS, (table,)).fetchall())) != seen:
                    raise Conflict(table, len(seen), len(found))
            for encounter, seq in change.deletions.items():
                _delete(db, storable(encounter), seq)
            for append in appends:
                if conflict := _insert(db, append):
                    raise conflict
            for (table, key), value in change.records.items():
                _write_record(db, table, key, value)
            for name, data in change.blobs.items():
                write_blob(db, name, data)
        with self._grown:
            self._grown.notify_all()

    def read(self, encounter: str, after: int = 0, until: int | None = None) -> list[Commit]:
        after = _within_range(after)
        rows = self._file.query(
            "SELECT CAST(body AS BLOB) FROM commits "
            "WHERE encounter = ? AND seq > ? AND seq <= ? ORDER BY seq",
            storable(encounter),
            after,
            _LARGEST if until is None else _within_range(until),
        )
        return decode_log([body for (body,) in rows], encounter, after + 1)

    def length(self, encounter: str) -> int:
        sql = "SELECT max(seq) FROM commits WHERE encounter = ?"
        return self._file.query(sql, storable(encounter))[0][0] or 0

    def find(self, encounter: str, command_id: str) -> Commit | None:
        sql = "SELECT seq, CAST(body AS BLOB) FROM commits WHERE encounter = ? AND id = ?"
        for seq, body in self._file.query(sql, storable(encounter), storable(command_id)):
            return decode_log([body], encounter, seq)[0]
        return None

    def encounters(self) -> list[Listing]:
        rows = self._file.query(
            "SELECT encounter, seq, time FROM commits JOIN "
            "(SELECT encounter, max(seq) AS seq FROM commits GROUP BY encounter) "
            "USING (encounter, seq) ORDER BY encounter"
        )
        return [Listing(*row) for row in rows]

    def watch(self) -> Feed:
        return _Feed(self._file, self._grown)

    def records(self, table: str) -> Records:
        return _Records(self._file, table)

    def tables(self) -> list[str]:
        sql = "SELECT DISTINCT kind FROM records WHERE kind != ? ORDER BY kind"
        return [table for (table,) in self._file.query(sql, _OWN_TABLE)]

    def blobs(self) -> Blobs:
        return SqliteBlobs(self._file)

    def ping(self) -> None:
        self._file.query("SELECT 1 FROM commits LIMIT 1")

    def check_writable(self) -> None:
        self._file.check_writable()

    def close(self) -> None:
        self._file.close()


def _within_range(seq: int) -> int:
    return max(0, min(seq, _LARGEST))


def _prepared(
    encounter: str, commits: Sequence[Commit], after: Commit | None, opening: bytes | None
) -> _Prepared:
    check_follows(encounter, commits, after)
    name = storable(encounter)
    rows = [(name, c.seq, c.id, c.time, encode_commit(c)) for c in commits]
    return _Prepared(name, after, rows, opening)


def _delete(db: sqlite3.Connection, encounter: str, seq: int | None) -> None:
    found = db.execute("DELETE FROM commits WHERE encounter = ?", (encounter,)).rowcount
    if seq is not None and seq != found:
        raise Conflict(encounter, seq, found)
    db.execute(_COUNT_DELETION)


def _write_record(db: sqlite3.Connection, table: str, key: str, value: str | None) -> bool:
    """None removes it. Returns whether a row changed."""
    where = (table, storable(key))
    if value is None:
        return db.execute("DELETE FROM records WHERE kind = ? AND key = ?", where).rowcount > 0
    return db.execute("REPLACE INTO records VALUES (?, ?, ?)", (*where, value)).rowcount > 0


def _opens_with(db: sqlite3.Connection, encounter: str, opening: bytes) -> bool:
    sql = "SELECT CAST(body AS BLOB) FROM commits WHERE encounter = ? AND seq = 1"
    return any(opening in body for (body,) in db.execute(sql, (encounter,)).fetchall())


def _insert(db: sqlite3.Connection, append: _Prepared) -> Conflict | None:
    encounter, after, rows, opening = append
    expected = (after.seq, after.id, after.time) if after else None
    found = db.execute(
        "SELECT seq, id, time FROM commits WHERE encounter = ? ORDER BY seq DESC LIMIT 1",
        (encounter,),
    ).fetchone()
    seq = found[0] if found else 0
    if found == expected and (not (after and opening) or _opens_with(db, encounter, opening)):
        try:
            db.executemany("INSERT INTO commits VALUES (NULL, ?, ?, ?, ?, ?)", rows)
            return None
        except sqlite3.IntegrityError:
            # A repeated id. The transaction is shared, so take back only these rows.
            db.execute("DELETE FROM commits WHERE encounter = ? AND seq > ?", (encounter, seq))
    return Conflict(encounter, after.seq if after else 0, seq)


class _Feed(Feed):
    """Woken at once by this process's writes; other processes' are found by polling."""

    def __init__(self, file: SqliteFile, grown: Condition) -> None:
        self._file = file
        self._grown = grown
        self._fights: set[str] = set()
        self._position = 0
        self._deletions: object = None
        self._start_over(file.query(_DELETIONS))

    def poll(self, timeout: float) -> dict[str, int]:
        deadline = time.monotonic() + timeout
        with self._grown:
            while not (news := self._news()):
                left = deadline - time.monotonic()
                if left <= 0:
                    return {}
                self._grown.wait(min(left, _POLL_SECONDS))
        return news

    def _news(self) -> dict[str, int]:
        if (deletions := self._file.query(_DELETIONS)) != self._deletions:
            return self._start_over(deletions)
        sql = "SELECT position, encounter, seq FROM commits WHERE position > ? ORDER BY position"
        if rows := self._file.query(sql, self._position):
            self._position = rows[-1][0]
            self._fights.update(encounter for _, encounter, _ in rows)
        return {encounter: seq for _, encounter, seq in rows}

    def _start_over(self, deletions: object) -> dict[str, int]:
        """Tell of every fight, since SQLite gives the positions of deleted rows to new ones."""
        position = self._file.query("SELECT max(position) FROM commits")[0][0] or 0
        fights = dict(self._file.query("SELECT encounter, max(seq) FROM commits GROUP BY 1"))
        news = dict.fromkeys(self._fights, 0) | fights
        self._deletions, self._position, self._fights = deletions, position, set(fights)
        return news

    def close(self) -> None:
        """It holds nothing of its own."""


class _Records(Records):
    def __init__(self, file: SqliteFile, table: str) -> None:
        self._file = file
        self._table = table

    def get(self, key: str) -> str | None:
        sql = "SELECT value FROM records WHERE kind = ? AND key = ?"
        rows = self._file.query(sql, self._table, storable(key))
        return rows[0][0] if rows else None

    def put(self, key: str, value: str) -> None:
        with self._file.transaction() as db:
            _write_record(db, self._table, key, value)

    def setdefault(self, key: str, value: str) -> str:
        where = (self._table, storable(key))
        with self._file.transaction() as db:
            db.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", (*where, value))
            kept = db.execute("SELECT value FROM records WHERE kind = ? AND key = ?", where)
            return str(kept.fetchall()[0][0])

    def delete(self, key: str) -> bool:
        with self._file.transaction() as db:
            return _write_record(db, self._table, key, None)

    def all(self) -> dict[str, str]:
        return dict(self._file.query(_ALL_RECORDS, self._table))
