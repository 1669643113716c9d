import json
import threading

import msgspec
import pytest

from affray.events.store import StoreUnreachable
from affray.workers.handler import Handler
from affray.workers.streams.projector import Projector
from affray.workers.streams.rebuild import rebuild
from tests.workers.brawl import ATTACK, end_turn, join, opening, play
from tests.workers.streams.clients import entries, published, state, wait_until_published

GM, TABLE = "affray:{0}:events:gm", "affray:{0}:events:table"


@pytest.fixture
def handler(redis_store):
    handler = Handler(redis_store)
    play(handler, "inn", *opening())
    return handler


@pytest.fixture
def projector(redis_store, handler):
    projector = Projector(redis_store, 0)
    projector.catch_up()
    return projector


def logged(store, encounter):
    return [
        (str(commit.seq), str(index), json.loads(msgspec.json.encode(event)))
        for commit in store.read(encounter)
        for index, event in enumerate(commit.events)
    ]


def told(client, encounter):
    fields = published(client)["gm", encounter]
    return [(each["seq"], each["index"], json.loads(each["data"])) for each in fields]


def test_the_gms_stream_holds_every_event_once(projector, handler, redis_store, redis_client):
    play(handler, "inn", ATTACK | {"id": "blow"})
    projector.step(30)
    assert told(redis_client, "inn") == logged(redis_store, "inn")

    declared = next(each for each in entries(redis_client, GM) if each["type"] == "declared")
    assert declared.keys() >= {"time", "text"}
    assert declared.items() >= {"encounter": "inn", "id": "blow", "format": "1"}.items()


def test_last_marks_the_end_of_an_action_that_spans_commits(projector, handler, redis_client):
    play(handler, "inn", {"type": "rewind", "to": 2})
    play(handler, "inn", join("orc", at=[1, 0], initiative=50, rolls="typed"), {"type": "start"})
    play(handler, "inn", ATTACK | {"actor": "orc", "target": "gerda"})
    play(handler, "inn", {"type": "answer", "dice": {"hit": 99}})
    projector.step(30)
    for stream in (GM, TABLE):
        action = [each for each in entries(redis_client, stream) if each["action"] == "8"]
        assert {each["seq"] for each in action} == {"8", "9"}
        assert [each["last"] for each in action] == ["0"] * (len(action) - 1) + ["1"]


def test_an_undo_says_what_it_cancels_and_the_state_follows(projector, handler, redis_client):
    before = state(redis_client, "inn")
    play(handler, "inn", ATTACK, end_turn("gerda"), {"type": "rewind", "to": 4})
    projector.step(30)
    assert json.loads(entries(redis_client, GM)[-1]["data"])["cancels"] == [5, 6]
    assert state(redis_client, "inn") == before | {"seq": 7}


def test_the_state_key_offers_commands_that_are_accepted(projector, handler, redis_client):
    snapshot = state(redis_client, "inn")
    assert (snapshot["seq"], snapshot["state"]["turn"]) == (4, "gerda")
    assert play(handler, "inn", snapshot["legal"][0]["command"]).seq == 5


def test_the_table_is_told_nothing_of_a_hidden_combatant(projector, handler, redis_client):
    lurker = join("Skritch", at=[9, 9], initiative=35, hidden=True)
    play(handler, "inn", lurker, end_turn("gerda"), end_turn("Skritch"), {"type": "rewind"})
    projector.step(30)
    assert "Skritch" in str([entries(redis_client, GM), state(redis_client, "inn")])
    assert "Skritch" not in str([entries(redis_client, TABLE), state(redis_client, "inn", "table")])


def test_a_long_imported_log_is_published_whole(projector, redis_store, redis_client):
    turns = [end_turn("gerda"), end_turn("orc"), {"type": "rewind"}, end_turn("orc")]
    play(Handler(redis_store), "inn", *turns * 110)
    redis_store.append("copy", redis_store.read("inn"), None)
    projector.step(30)
    projector.catch_up()
    assert told(redis_client, "copy") == logged(redis_store, "copy")


def test_projectors_that_overlap_publish_nothing_twice(
    projector, handler, redis_store, redis_client, monkeypatch
):
    play(handler, "inn", ATTACK)
    publish = redis_store.connection.run_each

    def overtaken(*arguments):
        monkeypatch.setattr(redis_store.connection, "run_each", publish)
        Projector(redis_store, 0).catch_up()
        return publish(*arguments)

    monkeypatch.setattr(redis_store.connection, "run_each", overtaken)
    projector.step(30)
    play(handler, "inn", end_turn("gerda"))
    projector.catch_up()
    assert told(redis_client, "inn") == logged(redis_store, "inn")


def test_a_damaged_fight_is_skipped_and_named(handler, redis_store, redis_client):
    play(handler, "ruin", *opening())
    redis_client.xadd("affray:{0}:log:ruin", {"commit": "?"}, id="5-0")
    fights, skipped = rebuild(redis_store)
    assert (fights, list(skipped)) == (1, ["ruin"])
    assert told(redis_client, "inn") == logged(redis_store, "inn")


def test_a_rebuild_announces_itself_keeps_groups_and_repeats_every_entry(
    projector, handler, redis_store, redis_client
):
    for command in (ATTACK, end_turn("gerda"), {"type": "rewind"}, end_turn("gerda")):
        play(handler, "inn", command)
        projector.step(30)
    live, snapshot = published(redis_client), state(redis_client, "inn", "table")
    redis_client.xgroup_create(TABLE, "bots", "$")
    redis_client.set("affray:{0}:state:table:inn", "spoilt")

    assert rebuild(redis_store) == (1, {})
    assert (published(redis_client), state(redis_client, "inn", "table")) == (live, snapshot)
    [(_, news)] = redis_client.xreadgroup("bots", "one", {TABLE: ">"})
    assert news[0][1]["type"] == "rebuilt"
    assert [fields for _, fields in news[1:]] == live["table", "inn"]


def test_a_running_projector_finishes_a_rebuild_that_was_cut_short(
    projector, redis_store, redis_client, monkeypatch
):
    def cut_off(_):
        raise StoreUnreachable

    live = published(redis_client)
    monkeypatch.setattr(Projector, "catch_up", cut_off)
    with pytest.raises(StoreUnreachable):
        rebuild(redis_store)
    assert published(redis_client) == {}
    projector.step(30)
    assert published(redis_client) == live


def test_a_rebuild_needs_nothing_but_the_logs(projector, handler, redis_store, redis_client):
    first = play(handler, "inn", ATTACK | {"id": "blow"})
    play(handler, "a:b {c} *", *opening())
    projector.step(30)
    before = published(redis_client), state(redis_client, "inn"), redis_store.encounters()
    redis_client.delete(*(name for name in redis_client.scan_iter() if ":log:" not in name))
    redis_client.xadd("affray:{0}:log:spoilt", {"commit": "{"}, id="1-0")

    fights, skipped = rebuild(redis_store)
    assert (fights, list(skipped)) == (2, ["spoilt"])
    assert (published(redis_client), state(redis_client, "inn"), redis_store.encounters()) == before
    assert Handler(redis_store).handle("inn", ATTACK | {"id": "blow"}).commit == first.commit


def test_a_rebuild_forgets_a_fight_whose_log_was_deleted(projector, redis_store, redis_client):
    redis_client.delete("affray:{0}:log:inn")
    rebuild(redis_store)
    assert (published(redis_client), state(redis_client, "inn")) == ({}, {})


def test_the_streams_are_trimmed_and_the_logs_are_not(projector, handler, redis_client):
    flood = "for _ = 1, 101000 do redis.call('XADD', KEYS[1], '*', 'type', 'old') end"
    redis_client.eval(flood, 1, GM)
    play(handler, "inn", ATTACK)
    projector.step(30)
    assert 100_000 <= redis_client.xlen(GM) < 100_200
    assert redis_client.xlen("affray:{0}:log:inn") == 5


@pytest.mark.parametrize("job", ["import", "undo"])
def test_a_long_job_holds_up_no_other_fight(job, handler, redis_store, redis_client):
    play(handler, "siege", *opening(), *[end_turn("gerda"), end_turn("orc")] * 60)
    may_go_on = threading.Event()
    projector = Projector(redis_store, 0, may_work=lambda: may_go_on.wait(30))
    if job == "undo":
        Projector(redis_store, 0).catch_up()
        play(handler, "siege", {"type": "rewind", "to": 4})
    for turn in ("gerda", "orc"):
        behind, ahead = (play(handler, fight, end_turn(turn)).seq for fight in ("siege", "inn"))
        projector.step(30)
        assert state(redis_client, "inn")["seq"] == ahead
        assert state(redis_client, "siege").get("seq") != behind
    may_go_on.set()
    wait_until_published(redis_client, "siege", behind)
    assert told(redis_client, "siege") == logged(redis_store, "siege")
