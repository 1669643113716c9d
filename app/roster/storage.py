"""Profiles and parties, kept by name in the data folder for later fights."""

import sqlite3
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from affray.events.commands import Join
from affray.events.commands.validation_errors import shown
from affray.events.profile import Profile
from affray.events.refusal import Refusal, suggest
from affray.events.store import DamagedLog, NewerFormat, StoreFull, StoreUnreachable, data_folder
from affray.events.store.protocol import storable
from affray.events.values import MAX_NAME

FORMAT = 2
_WAIT_SECONDS = 30
_TABLE = """CREATE TABLE saved (
    kind TEXT, key TEXT, name TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (kind, key)
)"""

T = TypeVar("T")


class Roster:
    """One SQLite file, so that a save is all or nothing and processes take turns."""

    def __init__(self, folder: Path | None = None) -> None:
        self.file = file = (folder or data_folder()) / "roster.sqlite"
        self.profiles = RosterTable(file, "profile", Profile)
        self.parties = RosterTable(file, "party", tuple[Join, ...])

    def save_profiles(self, profiles: Iterable[Profile], *, replace: bool = False) -> None:
        """Save each profile under its own name."""
        self.profiles.save([(profile.name or "", profile) for profile in profiles], replace=replace)

    def save_party(self, name: str, members: Sequence[Join], *, replace: bool = False) -> None:
        if not members:
            problem = "That fight has no living player's character."
            way_out = "Only those who joined as players' characters are kept."
            raise Refusal("no_party", problem, way_out)
        self.parties.save([(name, tuple(members))], replace=replace)


class RosterTable(Generic[T]):
    """Values of one kind. Names are matched whatever their letter case and spacing."""

    def __init__(self, file: Path, kind: str, value_type: type[T]) -> None:
        self._file = file
        self._kind = kind
        self._decoder = msgspec.json.Decoder(value_type)

    def all(self) -> dict[str, T]:
        with transaction(self._file) as database:
            query = "SELECT name, value FROM saved WHERE kind = ? ORDER BY key"
            rows = database.execute(query, (self._kind,)).fetchall()
        return {name: self._decoded(name, value) for name, value in rows}

    def get(self, name: str) -> T:
        with transaction(self._file) as database:
            if (value := self._stored(database, name)) is None:
                raise self._unknown(database, name)
        return self._decoded(name, value)

    def save(self, named: Sequence[tuple[str, T]], *, replace: bool = False) -> None:
        """Save all of them or none. Saving the same thing again is no conflict."""
        encoded = self._encoded(named)
        with transaction(self._file, writing=True) as database:
            taken = [
                name
                for name, value in encoded.values()
                if not replace and self._stored(database, name) not in (None, value)
            ]
            if taken:
                raise self._taken(taken)
            for key, (name, value) in encoded.items():
                row = (self._kind, key, name, value)
                database.execute("INSERT OR REPLACE INTO saved VALUES (?, ?, ?, ?)", row)

    def update(
        self, name: str, change: Callable[[T], T], name_of: Callable[[T], str | None] | None = None
    ) -> T:
        """Change one value in a single transaction. `name_of` may give it a new name."""
        where = (self._kind, name_key(name))
        with transaction(self._file, writing=True) as database:
            query = "SELECT name, value FROM saved WHERE kind = ? AND key = ?"
            if (row := database.execute(query, where).fetchone()) is None:
                raise self._unknown(database, name)
            value = change(self._decoded(*row))
            new_name = (name_of(value) or "") if name_of else row[0]
            [(key, named)] = self._encoded([(new_name, value)]).items()
            database.execute("DELETE FROM saved WHERE kind = ? AND key = ?", where)
            if self._stored(database, new_name) is not None:
                problem = f"The roster already has another {self._kind} called {shown(new_name)}."
                raise Refusal("name_taken", problem, "Use another name.", field="name")
            database.execute("INSERT INTO saved VALUES (?, ?, ?, ?)", (self._kind, key, *named))
        return value

    def remove(self, *names: str) -> None:
        with transaction(self._file, writing=True) as database:
            for key, name in {name_key(name): name for name in names}.items():
                query = "DELETE FROM saved WHERE kind = ? AND key = ?"
                if not database.execute(query, (self._kind, key)).rowcount:
                    raise self._unknown(database, name)

    def _encoded(self, named: Sequence[tuple[str, T]]) -> dict[str, tuple[str, bytes]]:
        encoded: dict[str, tuple[str, bytes]] = {}
        for name, value in named:
            check_name(name, f"a {self._kind}")
            data = msgspec.json.encode(value)
            if encoded.setdefault(name_key(name), (name.strip(), data))[1] != data:
                problem = f"Two different entries are called {shown(name)}."
                raise Refusal("name_taken", problem, "Nothing was saved. Rename one of them.")
        return encoded

    def _stored(self, database: sqlite3.Connection, name: str) -> bytes | None:
        query = "SELECT value FROM saved WHERE kind = ? AND key = ?"
        row = database.execute(query, (self._kind, name_key(name))).fetchone()
        return row[0] if row else None

    def _decoded(self, name: str, value: bytes) -> T:
        try:
            return self._decoder.decode(value)
        except msgspec.DecodeError as error:
            problem = f"The saved {self._kind} {shown(name)} is damaged ({error})."
            raise DamagedLog(f"{problem} Remove it, or save it again.") from error

    def _taken(self, names: list[str]) -> Refusal:
        """Every name is given, since to replace is to overwrite them all."""
        if len(names) == 1:
            problem = f"The roster already has another {self._kind} called {shown(names[0])}."
            way_out = "Nothing was saved. Replace it, or use another name."
        else:
            problem = f"The roster already has others called {', '.join(map(shown, names))}."
            way_out = f"Nothing was saved. Replace all {len(names)}, or use other names."
        return Refusal("name_taken", problem, way_out, field="name")

    def _unknown(self, database: sqlite3.Connection, name: str) -> Refusal:
        rows = database.execute("SELECT name FROM saved WHERE kind = ?", (self._kind,))
        way_out = suggest(name, (row[0] for row in rows)) or "None is saved yet."
        return Refusal("not_in_roster", f"The roster has no {self._kind} {shown(name)}.", way_out)


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return " ".join(unicodedata.normalize("NFC", storable(name).casefold()).split())


def check_name(name: str, of: str) -> None:
    """Refuse a name that nothing could be kept under. `of` is such as "a map"."""
    if not name.strip() or len(name) > MAX_NAME or name != storable(name):
        problem = f"{shown(name)} cannot be the name of {of}."
        raise Refusal("bad_name", problem, f"Use 1 to {MAX_NAME} characters of text.", field="name")


@contextmanager
def transaction(file: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """Commits when the block ends, and rolls back if it raises. Reading creates no file."""
    try:
        if writing:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_connect(file, writing=writing)) as database, database:
            yield database
    except (OSError, sqlite3.Error) as error:
        raise _explained(error, file) from error


def _connect(file: Path, *, writing: bool) -> sqlite3.Connection:
    if writing or file.exists():
        database = sqlite3.connect(file, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            if _begin(database, file, writing=writing):
                return database
        except BaseException:
            database.close()
            raise
        database.close()
    empty = sqlite3.connect(":memory:")
    empty.execute(_TABLE)
    return empty


def _begin(database: sqlite3.Connection, file: Path, *, writing: bool) -> bool:
    """Whether the file holds a roster, which a writer sees to."""
    database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        problem = f"The roster {file} has format {found}, and this version reads up to {FORMAT}."
        raise NewerFormat(f"{problem} Upgrade Affray.")
    if writing and not found:
        database.execute(_TABLE)
    if writing and found < FORMAT:  # Format 2 only adds fields, which format 1 would call damage.
        database.execute(f"PRAGMA user_version = {FORMAT}")
    return writing or bool(found)


def _explained(error: Exception, file: Path) -> Exception:
    code = getattr(error, "sqlite_errorname", "")
    if code in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
        return DamagedLog(f"The roster {file} is damaged. Restore it, or move it away.")
    if code == "SQLITE_FULL":
        return StoreFull(f"The disk that holds {file} is full. Free some space.")
    return StoreUnreachable(
        f"Cannot use the roster {file} ({getattr(error, 'strerror', None) or error}). "
        "Set AFFRAY_HOME to a folder that you may write to."
    )
