import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from affray.events.store import open_store

EVERY_BYTE = bytes(range(256)) * 4000
OLD_STORE = Path(__file__).parents[2] / "frozen" / "format-1" / "affray.sqlite3"


def test_blobs_are_written_listed_read_and_deleted(store, store_url):
    for name in ("b", "a", "a"):
        store.blobs().put(name, EVERY_BYTE)
    with open_store(store_url) as again:
        blobs = again.blobs()
        assert (blobs.names(), blobs.get("a"), blobs.has("a")) == (["a", "b"], EVERY_BYTE, True)
        assert [blobs.delete("a"), blobs.delete("a")] == [True, False]
        assert (blobs.names(), blobs.get("a"), blobs.has("a")) == (["b"], None, False)


def test_a_file_from_before_blobs_takes_them_and_keeps_its_format(tmp_path):
    file = shutil.copyfile(OLD_STORE, tmp_path / "old.db")
    with open_store(f"sqlite:{file}") as store:
        blobs, fights = store.blobs(), store.encounters()
        assert (blobs.names(), blobs.get("a"), blobs.delete("a")) == ([], None, False)
        blobs.put("a", EVERY_BYTE)
        assert (blobs.get("a"), store.encounters()) == (EVERY_BYTE, fights)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
