import subprocess
import sys
import traceback

import pytest

from affray.events.store import (
    BadAddress,
    StoreError,
    StoreUnreachable,
    open_private_redis,
    open_store,
)
from tests.events.store.notes import notes
from tests.servers import RedisServer, free_port


def default_store():
    said = []
    with open_store(notify=said.append) as store:
        return store.address.partition(":")[0], said


def test_an_address_wins_over_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFRAY_STORE", f"sqlite:{tmp_path}/env.db")
    with open_store() as by_environment, open_store(f" SQLite://{tmp_path}/a b.db") as by_address:
        assert by_environment.address.endswith("/env.db")
        assert by_address.address == f"sqlite:{tmp_path.resolve()}/a b.db"


def test_a_new_folder_gets_a_private_redis(home):
    assert default_store() == ("unix", [f"Store: a private Redis, in {home.resolve()}/redis"])
    assert home.stat().st_mode & 0o777 == 0o700


def test_without_redis_a_new_folder_gets_sqlite_and_keeps_it(monkeypatch):
    with monkeypatch.context() as bare:
        bare.setenv("PATH", "")
        kind, [said] = default_store()
    assert (kind, default_store()[0]) == ("sqlite", "sqlite")
    assert "SQLite" in said


def test_a_redis_that_is_too_old_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "redis-server").write_text("#!/bin/sh\necho Redis server v=6.0.16\n")
    (tmp_path / "redis-server").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert default_store()[0] == "sqlite"
    with pytest.raises(StoreUnreachable, match="apt install"):
        open_private_redis()


def test_fights_kept_by_redis_are_not_hidden_when_it_is_uninstalled(monkeypatch):
    default_store()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(StoreUnreachable, match="Install one"):
        open_store()


def test_a_data_folder_that_cannot_be_made_is_explained(home):
    home.write_text("a file")
    with pytest.raises(StoreUnreachable, match="AFFRAY_HOME"):
        open_store()


def test_sqlite_is_opened_without_importing_redis():
    code = "import sys, affray.events.store as store; store.open_store('sqlite::memory:');"
    subprocess.run([sys.executable, "-c", code + "assert 'redis' not in sys.modules"], check=True)


@pytest.mark.parametrize(
    "url",
    [
        "fights.db",
        "sqlite:",
        "redis://",
        "postgres://gm:hunter2@127.0.0.1/db",
        "redis://gm:hunter2",
        "redis://gm:hunter2/x@127.0.0.1:{port}",
        "redis://gm:12#hunter2@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}/fights",
        "redis://127.0.0.1:{port}?wait=all",
        "redis://127.0.0.1:{port}?pasword=hunter2",
    ],
)
def test_a_bad_address_is_refused_without_showing_its_password(url):
    with pytest.raises(BadAddress) as caught:
        open_store(url.format(port=free_port()))
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "url",
    [
        "redis://gm:hunter2@127.0.0.1:{port}",
        "rediss://127.0.0.1:{port}?password=hunter2",
        "redis+cluster://:hunter2@127.0.0.1:{port}",
        "unix://:hunter2@{folder}/none.sock",
    ],
)
def test_an_unreachable_store_is_named_without_its_password(url, tmp_path):
    with pytest.raises(StoreUnreachable, match="Cannot use Redis at") as caught:
        open_store(url.format(port=free_port(), folder=tmp_path))
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_a_password_opens_the_store_and_stays_out_of_its_address(tmp_path):
    with RedisServer(tmp_path, requirepass="hunter/2") as server:
        with open_store(f"redis://:hunter%2F2@127.0.0.1:{server.port}/3?protocol=3") as store:
            store.append("inn", notes(1), None)
            assert store.read("inn") == notes(1)
            assert store.address == f"{server.url}/3"
        with pytest.raises(StoreError, match="password"):
            open_store(server.url)


def test_an_address_shared_with_another_client_may_ask_for_other_replies(redis_url):
    with open_store(f"{redis_url}?protocol=3&decode_responses=True") as store:
        store.append("inn", notes(2), None)
        assert [(fight.encounter, fight.seq) for fight in store.encounters()] == [("inn", 2)]


def test_a_sentinel_is_refused_by_name():
    with pytest.raises(BadAddress, match="does not support Redis Sentinel"):
        open_store("redis+sentinel://127.0.0.1/primary")


def test_the_sqlite_file_that_play_has_left_is_opened_with_a_warning(home):
    said = []
    open_private_redis().close()
    open_store(f"sqlite:{home / 'affray.sqlite3'}", notify=said.append).close()
    assert "play has moved" in said[0]
