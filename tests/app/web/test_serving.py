"""`affray serve`: starting, stopping, and coming through restarts and outages."""

import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import redis

from affray.web.addresses import own_url, shared_urls
from tests.commandline import affray
from tests.serving import Server, code, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, join, opening
from tests.workers.streams import clients


def redis_address(server):
    return re.search(r"Redis at (\S+)", server.stdout)[1]


@pytest.mark.parametrize("by", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_it_stops_cleanly_with_a_stream_open_and_leaves_no_redis_behind(by):
    with Server() as server, redis.from_url(redis_address(server)) as private:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#token=\w{48}", server.link)
        server.gm.play("inn", *opening())
        stream = server.gm.follow("inn", after=4)
        assert private.ping()
        assert server.stop(by) == 0
        assert stream.next() is None
        assert not Path(redis_address(server).removeprefix("unix://")).exists()
        _store, *logs = server.stderr.splitlines()
        assert {json.loads(line)["level"] for line in logs} == {"info"}


def test_a_port_in_use_is_one_clear_message(web):
    done = affray("serve", "--port", web.port, status=2)
    assert (done.out, done.err.count("\n")) == ("", 1)
    assert f"Port {web.port} is in use" in done.err


def test_a_store_that_cannot_be_opened_is_exit_3(tmp_path):
    affray("serve", "--port", 0, "--store", f"unix://{tmp_path}/no.sock", status=3)


def test_only_a_server_beyond_loopback_has_addresses_for_other_devices():
    assert shared_urls("127.0.0.1", 80) == shared_urls("::1", 80) == []
    assert shared_urls("192.168.1.20", 80) == ["http://192.168.1.20:80"]
    assert not any("//127." in url or "0.0.0.0" in url for url in shared_urls("0.0.0.0", 80))
    assert (own_url("0.0.0.0", 80), own_url("::1", 80)) == (
        "http://127.0.0.1:80",
        "http://[::1]:80",
    )


def test_the_redis_option_copies_sqlites_fights_and_tokens_and_publishes_them(home):
    home.mkdir()
    with Server(f"sqlite:{home / 'affray.sqlite3'}") as server:
        assert "--redis" in server.stdout
        server.gm.play("inn", *opening())
        kept, revoked = server.invite("inn", "gerda"), server.invite("inn")
    with Server(None, "--redis") as server:
        server.gm.delete(f"/api/tokens/{revoked.id}")
        server.client(kept.token).play("inn", ATTACK)
        with redis.from_url(redis_address(server), decode_responses=True) as bot:
            clients.wait_until_published(bot, "inn", 5)
            assert clients.published(bot)["table", "inn"][0]["type"] == "opened"
    affray("demo", "--store", f"sqlite:{home / 'affray.sqlite3'}", status=0)
    with Server(None, "--redis") as server:
        listed = {
            each["encounter"]: each["seq"] for each in server.gm.get("/api/encounters").json()
        }
        assert (list(listed), listed["inn"]) == (["demo", "inn"], 5)
        assert server.client(revoked.token).get("/api/me").status_code == 401


def test_the_redis_option_says_how_to_install_redis(tmp_path):
    done = affray("serve", "--port", 0, "--redis", status=3, PATH=str(tmp_path))
    assert "apt install redis-server" in done.err


def test_an_attack_sent_again_after_a_restart_is_one_attack_with_one_answer(store_url):
    with Server(store_url) as server:
        server.gm.play("inn", *opening())
        seat, blow = server.invite("inn", "gerda"), ATTACK | {"id": "blow"}
        first = seat.send("inn", blow)
        assert seat.send("inn", blow).content == first.content
        server.kill()
        server.start()
        assert seat.send("inn", blow).content == first.content
        assert first.json()["seq"] == server.gm.read("inn", "state")["seq"] == 5


def test_initiative_for_twenty_is_recorded_whole_or_not_at_all(store_url, store):
    def start(fight):
        with suppress(httpx.TransportError):
            return server.gm.play(fight, {"type": "start", "id": "start"})["state"]["order"]

    with Server(store_url) as server, ThreadPoolExecutor(4) as pool:
        fights = [f"horde {number}" for number in range(24)]
        for fight in fights:
            server.gm.play(fight, {"type": "open"}, join("goblin", count=20))
        orders = pool.map(start, fights)
        answered = [next(orders)]
        server.kill()
        answered += orders
        server.start()
        for fight, order in zip(fights, answered, strict=True):
            state = server.gm.read(fight, "state")["state"]
            rolled = [one["initiative"] is not None for one in state["combatants"].values()]
            assert rolled == [state["round"] == 1] * 20
            assert order in (None, state["order"])
            assert len(start(fight)) == 20
            assert store.length(fight) == 3


def test_while_redis_is_down_the_api_is_503_and_then_recovers_by_itself(redis_server):
    down = (503, "store_unreachable")
    with Server(redis_server.url) as server:
        server.gm.play("inn", *opening())
        seat = server.invite("inn", "gerda")
        stream = seat.follow("inn", after=4)
        redis_server.kill()
        assert code(server.client().get("/healthz")) == down
        for client in (server.gm, seat):
            assert code(client.send("inn", ATTACK)) == down
            assert code(client.get(route("inn", "state"))) == down
            assert code(client.get(route("inn", "events"))) == down
        assert str(redis_server.port) in server.gm.get("/api/encounters").text
        assert str(redis_server.port) not in seat.get("/api/encounters").text
        redis_server.start()
        eventually(lambda: server.client().get("/healthz").status_code == 200)
        assert seat.play("inn", ATTACK)["seq"] == stream.next()["seq"] == 5


def test_a_store_that_hangs_holds_up_only_those_who_need_it(redis_server):
    with Server(redis_server.url) as server, ThreadPoolExecutor() as pool:
        server.gm.play("inn", *opening())
        redis_server.process.send_signal(signal.SIGSTOP)
        waiting = pool.submit(server.gm.send, "inn", ATTACK | {"id": "blow"})
        assert server.gm.get("/healthz").status_code == 503
        assert server.metric('affray_commands_total{outcome="accepted"}') == 4
        redis_server.process.send_signal(signal.SIGCONT)
        waiting.result()
        assert server.gm.play("inn", ATTACK | {"id": "blow"})["seq"] == 5


def test_a_damaged_log_is_named_and_spoils_no_other_fight(redis_url, redis_client):
    with Server(redis_url) as server:
        for fight in ("inn", "mill"):
            server.gm.play(fight, *opening())
        redis_client.xadd("affray:{0}:log:inn", {"commit": "{"}, id="5-0")
        for reading in ("state", "events", "rounds"):
            assert code(server.gm.get(route("inn", reading))) == (500, "damaged_log")
        assert server.gm.play("mill", ATTACK)["seq"] == 5


def test_metrics_count_commands_and_refusals(web, fight):
    names = ('affray_commands_total{outcome="accepted"}', 'affray_refusals_total{code="stale_seq"}')
    before = [web.metric(name) for name in names]
    for _ in range(2):
        web.gm.send(fight, ATTACK | {"expect_seq": 4})
    assert [web.metric(name) for name in names] == [count + 1 for count in before]
    page = web.client().get("/metrics")
    assert page.headers["content-type"] == "text/plain; version=0.0.4; charset=utf-8"
    assert "affray_projector_lag_seconds{" in page.text


def _projector_pid(client):
    """A lease is held under the name HOST:PID:RANDOM."""
    holder = client.get("affray:{0}:lease:projector")
    return holder and int(holder.split(":")[-2])


def test_the_projectors_process_is_replaced_if_it_dies_and_ends_with_the_server(
    redis_url, redis_client
):
    with Server(redis_url) as server:
        first = _projector_pid(redis_client)
        assert first != server.process.pid
        os.kill(first, signal.SIGKILL)
        redis_client.delete("affray:{0}:lease:projector", "affray:crew:projector")  # Or wait 5 s.
        server.gm.play("inn", {"type": "open"})
        clients.wait_until_published(redis_client, "inn", 1)
        assert server.metric('affray_worker_failures_total{role="projector"}') == 1
        assert _projector_pid(redis_client) not in (None, first)

        server.kill()
        eventually(lambda: not redis_client.exists("affray:crew:projector"))
