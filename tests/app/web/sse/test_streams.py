"""Server-sent events."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from tests.serving import Server, code, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, join, opening
from tests.workers.streams import clients

NOTE = {"type": "note", "text": "Rain.", "public": True}


def seqs(commits):
    return [commit["seq"] for commit in commits]


def test_a_stream_has_an_event_for_each_commit_from_the_start_and_then_live(web, fight):
    stream = web.gm.follow(fight)
    assert stream.response.headers["content-type"].startswith("text/event-stream")
    assert seqs(stream.backlog()) == [1, 2, 3, 4]
    answer = web.gm.play(fight, ATTACK | {"id": "blow"})
    commit = stream.next()
    assert (commit["seq"], commit["action"], commit["id"], commit["last"]) == (5, 5, "blow", True)
    assert commit["events"] == answer["events"]
    assert len(commit["text"]) == len(commit["events"])
    assert "gerda" in " ".join(commit["text"]).lower()


def test_commits_from_the_redis_stream_reach_subscribers(web, fight):
    stream = web.gm.follow(fight, after=4)
    clients.send(web.redis.client, fight, "from a bot", ATTACK)
    assert stream.next()["id"] == "from a bot"


def test_commits_from_another_process_reach_subscribers_on_either_store(store_url, store):
    with Server(store_url) as server:
        server.gm.play("inn", *opening())
        stream = server.gm.follow("inn", after=4)
        Handler(store).handle("inn", ATTACK | {"id": "from afar"})
        assert stream.next()["id"] == "from afar"


def test_players_get_no_event_for_a_commit_that_they_do_not_see(web, fight):
    stream = web.invite(fight).follow(fight, after=4)
    web.gm.play(fight, join("lurker", at=[9, 9], hidden=True), NOTE)
    assert stream.next()["seq"] == 6


def test_a_phone_that_missed_ten_commits_and_an_undo_matches_a_fresh_view(web, fight):
    phone = web.invite(fight, "gerda")
    stream = phone.follow(fight)
    before = stream.backlog()
    stream.close()
    round_ = (end_turn("gerda"), end_turn("orc"))
    web.gm.play(fight, *round_, *round_, ATTACK, {"type": "rewind"}, *round_, *round_)
    missed = phone.follow(fight, after=before[-1]["seq"]).backlog()
    assert seqs(missed) == list(range(5, 15))
    assert before + missed == phone.follow(fight).backlog()
    assert missed[5]["events"] == [{"type": "rewound", "to": 8, "cancels": [9]}]


def test_subscribers_who_come_and_go_while_others_write_see_no_gap_and_no_repeat(web, fight):
    def write(_):
        web.client(web.token).play(fight, *[NOTE] * 30)

    def follow(every):
        got = []
        while len(got) < 64:
            stream = web.client(web.token).follow(fight, after=len(got))
            got += stream.until(min(len(got) + every, 64))
            stream.close()
        return seqs(got)

    with ThreadPoolExecutor(8) as pool:
        followed = pool.map(follow, (1, 3, 7, 64))
        list(pool.map(write, range(2)))
    assert list(followed) == [list(range(1, 65))] * 4


@pytest.mark.parametrize(
    ("after", "refusal"),
    [("abc", (400, "bad_request")), ("-1", (400, "bad_request")), ("5", (409, "no_such_seq"))],
)
def test_a_stream_cannot_resume_after_what_is_no_seq_of_the_fight(web, fight, after, refusal):
    assert code(web.gm.get(route(fight, "events"), headers={"Last-Event-ID": after})) == refusal
    assert code(web.gm.get(route(fight, "events"), params={"after": after})) == refusal


def test_a_stream_ends_if_the_log_loses_what_it_has_sent(redis_url, redis_client):
    with Server(redis_url) as server, open_store(redis_url) as store:
        server.gm.play("inn", *opening())
        stream = server.gm.follow("inn", after=4)
        redis_client.flushall()  # As a restore from an older backup would.
        Handler(store).handle("inn", {"type": "open"})
        assert stream.next() is None
        assert seqs(server.gm.follow("inn").backlog()) == [1]


def test_a_replaced_log_of_the_same_length_is_not_spliced_onto_a_stream(redis_url, redis_client):
    with Server(redis_url) as server:
        server.gm.play("inn", *opening())
        server.gm.play("mill", *opening())
        stream = server.gm.follow("inn", after=4)
        redis_client.copy("affray:{0}:log:mill", "affray:{0}:log:inn", replace=True)
        server.gm.play("inn", NOTE)
        assert stream.next() is None


def test_a_restored_log_ends_its_streams_though_nobody_writes_and_is_not_resumed(web, fight):
    stream = web.gm.follow(fight)
    last = stream.backlog()[-1]
    resuming = {"after": last["seq"], "time": last["time"]}
    web.gm.play(fight, NOTE)
    resumed = web.gm.get("/dashboard/steps", params=resuming | {"encounter": fight, "stay": False})
    assert resumed.text.startswith("id: 5\n") and resumed.text.endswith(": live\n\n")
    assert stream.next()["seq"] == 5

    web.gm.play(f"{fight}-backup", *opening(), NOTE, NOTE)
    log = f"affray:{{0}}:log:{fight}"
    web.redis.client.copy(f"{log}-backup", log, replace=True)
    assert stream.next() is None
    assert code(web.gm.get(route(fight, "events"), params=resuming)) == (409, "no_such_seq")


def test_a_stream_from_the_start_is_whole_though_another_began_at_the_present(web, fight):
    web.gm.play(fight, ATTACK, NOTE, {"type": "rewind"})
    late = web.gm.follow(fight, after=6)
    undo = late.backlog()
    whole = web.gm.follow(fight)
    backlog = whole.backlog()
    assert (seqs(backlog), backlog[6:]) == ([1, 2, 3, 4, 5, 6, 7], undo)
    web.gm.play(fight, NOTE)
    assert late.next() == whole.next()


def test_a_subscriber_who_leaves_is_forgotten(server):
    server.gm.play("inn", *opening())
    open_streams = [server.gm.follow("inn") for _ in range(3)]
    assert server.metric("affray_streams") == 3
    for stream in open_streams:
        stream.close()
    eventually(lambda: server.metric("affray_streams") == 0)
