import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from affray.events.store import DamagedLog, NewerFormat, StoreFull, StoreUnreachable, open_store
from tests.events.store.notes import note, notes


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def test_writes_are_synchronous_and_go_through_the_write_ahead_log(tmp_path):
    with open_store(f"sqlite:{tmp_path}/a.db") as store, store._file.transaction() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
    assert execute(tmp_path / "a.db", "PRAGMA journal_mode") == [("wal",)]


def test_many_can_be_first_to_open_one_file(tmp_path):
    def use(number):
        with open_store(f"sqlite:{tmp_path}/a.db") as store:
            store.append(str(number), notes(1), None)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(use, range(8)))
    assert execute(tmp_path / "a.db", "SELECT count(*) FROM commits") == [(8,)]


def test_a_full_disk_stores_nothing_and_the_store_works_on(tmp_path):
    with open_store(f"sqlite:{tmp_path}/a.db") as store:
        with store._file.transaction() as db:
            db.execute("PRAGMA max_page_count = 20")
        with pytest.raises(StoreFull, match="Free some space"):
            store.append("inn", [note(1), note(2, text="x" * 200_000)], None)
        assert store.encounters() == []
        store.append("inn", notes(1), None)


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path):
    (tmp_path / "a.db").write_text("my notes " * 100)
    with pytest.raises(DamagedLog, match="not a store"):
        open_store(f"sqlite:{tmp_path}/a.db")
    assert (tmp_path / "a.db").read_text() == "my notes " * 100


def test_another_programs_database_is_left_alone(tmp_path):
    execute(tmp_path / "a.db", "CREATE TABLE recipes (name)")
    with pytest.raises(StoreUnreachable, match="another program's"):
        open_store(f"sqlite:{tmp_path}/a.db")
    assert execute(tmp_path / "a.db", "SELECT name FROM sqlite_master") == [("recipes",)]


def test_a_newer_schema_is_refused_by_version(tmp_path):
    open_store(f"sqlite:{tmp_path}/a.db").close()
    execute(tmp_path / "a.db", "PRAGMA user_version = 7")
    with pytest.raises(NewerFormat, match="format 7"):
        open_store(f"sqlite:{tmp_path}/a.db")


def test_a_missing_folder_is_named_as_the_cause(tmp_path):
    with pytest.raises(StoreUnreachable, match="folder does not exist"):
        open_store(f"sqlite:{tmp_path}/no/a.db")


def test_a_store_in_memory_needs_no_file():
    with open_store("sqlite::memory:") as store:
        store.append("inn", notes(2), None)
        assert store.read("inn") == notes(2)
