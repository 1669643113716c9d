"""One backup of everything, and restoring it."""

import gzip

import pytest

from affray.campaign import backup
from affray.campaign.backup import write_backup
from affray.campaign.deleting import delete
from affray.campaign.restoring import restore
from affray.events.refusal import Refusal
from affray.events.store import StoreError, StoreFull, open_store
from affray.roster.editing import edit_member
from affray.roster.storage import Roster
from affray.web.auth.tokens import Invitation, Tokens
from affray.workers.handler import Handler
from tests.app.campaign.campaigns import NOTHING, contents, fill
from tests.commandline import affray
from tests.serving import Server
from tests.workers.brawl import ATTACK, end_turn, opening, play


@pytest.fixture
def data(monkeypatch, tmp_path):
    """A backup from another machine."""
    with monkeypatch.context() as elsewhere, open_store("sqlite::memory:") as source:
        elsewhere.setenv("AFFRAY_HOME", str(tmp_path / "elsewhere"))
        fill(source)
        return write_backup(source, Roster()).data


def test_a_backup_of_a_running_server_is_the_same_in_the_other_kind_of_store(
    store, store_url, redis_url, tmp_path, monkeypatch
):
    fill(store)
    before, file = contents(store), tmp_path / "all.affray"
    with Server(store_url) as server:
        affray("backup", file, "--store", store_url, status=0)
        assert backup.read_backup(server.gm.get("/api/backup").content).fights == before["fights"]
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path / "empty"))
    other = f"sqlite:{tmp_path / 'other.db'}" if store_url == redis_url else redis_url
    assert "Fights: 2." in affray("restore", file, "--store", other, status=0).out
    with open_store(other) as restored:
        assert contents(restored) == before
        last = before["fights"]["inn"][-1]
        assert restored.find("inn", last.id) == last
        play(Handler(restored), "inn", ATTACK)


def test_a_second_restore_undoes_no_play_and_brings_back_no_revoked_token(store, data):
    restore(store, data)
    play(Handler(store), "inn", end_turn("gerda"))
    Tokens(store).revoke(Tokens(store).grants()[0].id)
    before = contents(store)
    assert restore(store, data, "replace").kept == ['the fight "inn", which has been played on']
    assert contents(store) == before


def test_what_differs_is_refused_kept_or_replaced(store, data):
    restore(store, data)
    original = contents(store)
    delete(store, "inn")
    delete(store, "what {if} ☠")
    play(Handler(store), "inn", *opening())
    Tokens(store).issue(Invitation("inn"))
    edit_member(Roster(), "heroes", "gerda", {"ws": 50})
    mine = contents(store)

    with pytest.raises(Refusal, match='the fight "inn", the party "heroes"'):
        restore(store, data)
    assert contents(store) == mine
    assert restore(store, data, "keep").fights == 1
    mine["records"]["branched"] = original["records"]["branched"]  # It came with its fight.
    assert contents(store) | {"fights": mine["fights"]} == mine
    restore(store, data, "replace")
    assert contents(store) == original


def rewritten(old, new):
    return lambda data: gzip.decompress(data).replace(old, new, 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a file that affray backup wrote"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (rewritten(b'"format":1', b'"format":99'), "Upgrade"),
        (rewritten(b'"backup"', b'"fight"'), "affray import"),
        (rewritten(b'"seq":3', b'"seq":4'), "Entry 3"),
    ],
)
def test_a_bad_file_changes_nothing(data, spoil, message):
    with open_store("sqlite::memory:") as store:
        with pytest.raises(Refusal, match=message):
            restore(store, spoil(data))
        assert contents(store) == NOTHING


def test_a_file_that_unpacks_past_the_limit_is_refused(data, monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", len(data) + 1)
    with pytest.raises(Refusal, match="over the limit"):
        backup.read_backup(data)


def test_the_roster_is_taken_back_if_the_store_refuses_its_part(data, redis_url, redis_client):
    redis_client.set("affray:{0}:feed", "another program's")
    with open_store(redis_url) as store:
        with pytest.raises(StoreError, match="Another program"):
            restore(store, data)
        assert contents(store) == NOTHING


def test_a_full_redis_takes_none_of_it(data, redis_server):
    with open_store(redis_server.url) as store:
        redis_server.client.config_set("maxmemory", 1)
        with pytest.raises(StoreFull):
            restore(store, data)
        assert contents(store) == NOTHING


def test_a_damaged_fight_is_named_and_the_rest_is_backed_up(redis_url, redis_client):
    with open_store(redis_url) as store:
        fill(store)
        redis_client.xadd("affray:{0}:log:inn", {"commit": "torn"}, id="7-0")
        written = write_backup(store, Roster())
    assert written.fights == 1
    assert "'inn' is damaged" in written.left_out[0]
