import socket
from contextlib import ExitStack

import pytest

from affray.web.odds_pool import MOST_SIMULATIONS
from tests.serving import Server, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, opening


def test_the_gm_gets_all_the_odds_of_an_action_and_a_player_his_own(web, fight):
    seat, path = web.invite(fight, "gerda"), route(fight, "odds")
    assert web.gm.post(path, json=ATTACK).json()["chances"]["kill"] > 0
    assert seat.post(path, json=ATTACK).json()["chances"] == {"hit": 0.45}
    assert seat.post(path, json=ATTACK, params={"at": 4}).status_code == 403
    assert web.gm.read(fight, "state")["seq"] == 4


def test_an_illegal_action_gets_its_usual_refusal(web, fight):
    for command in (end_turn("orc"), {"type": "dance"}):
        asked, sent = web.gm.post(route(fight, "odds"), json=command), web.gm.send(fight, command)
        assert asked.status_code == sent.status_code != 200
        assert asked.json()["error"] == sent.json()["error"]


def test_the_odds_of_a_fight_come_for_a_seq_and_round_by_round(web, fight):
    web.gm.play(fight, end_turn("gerda"), end_turn("orc"))
    then = web.gm.read(fight, "odds", at=4, runs=40)
    rounds = web.gm.read(fight, "odds-by-round", runs=40)["rounds"]
    assert (then["runs"], set(then["wins"])) == (40, {"heroes", "raiders"})
    assert (rounds[0], [each["round"] for each in rounds]) == (then, [1, 2])
    too_many = web.gm.get(route(fight, "odds"), params={"runs": 10**6})
    assert too_many.json()["error"]["code"] == "bad_runs"


@pytest.mark.parametrize(
    "asked",
    [
        "GET odds",
        "GET odds-by-round",
        "GET comparison",
        "POST branches",
        "POST autoplay",
        "POST runs",
    ],
)
def test_only_the_gm_may_ask_what_if(web, fight, asked):
    method, path = asked.split()
    assert web.invite(fight, "gerda").request(method, route(fight, path)).status_code == 403


def test_a_branch_is_played_by_the_tactic_and_compared(web, fight):
    new = f"{fight}/again"
    made = web.gm.post(route(fight, "branches"), json={"name": new, "at": 4})
    assert (made.status_code, made.json()) == (201, {"ok": True, "encounter": new, "seq": 4})
    turn = web.gm.post(route(new, "autoplay"), json={"who": "gerda"}).json()
    assert (turn["played"][-1]["type"], turn["seq"], turn["waiting"]) == ("end_turn", 7, False)
    assert web.gm.post(route(new, "autoplay"), json={"who": "gerda"}).status_code == 409
    comparison = web.gm.read(fight, "comparison", other=new)
    assert (comparison["shared"], [each["seq"] for each in comparison["fights"]]) == (4, [4, 7])


def test_a_full_queue_stalls_no_fight_and_empties_when_its_callers_leave(tmp_path):
    def status():
        return web.gm.get(route("f", "odds"), params={"runs": 1}).status_code

    def ask_for_too_much():
        caller = callers.enter_context(socket.create_connection(("127.0.0.1", web.port)))
        head = f"GET {route('f', 'odds')}?runs=100000 HTTP/1.1\r\nHost: 127.0.0.1:{web.port}\r\n"
        caller.sendall(f"{head}Authorization: Bearer {web.token}\r\n\r\n".encode())

    with Server(f"sqlite:{tmp_path / 'fights.db'}") as web, ExitStack() as callers:
        web.gm.play("f", *opening())
        for _ in range(MOST_SIMULATIONS):
            ask_for_too_much()
        eventually(lambda: status() == 503 or ask_for_too_much())
        assert web.gm.post(route("f", "odds"), json=ATTACK).status_code == 200
        assert web.gm.play("f", ATTACK)["seq"] == 5
        callers.close()
        eventually(lambda: status() == 200)
        ask_for_too_much()
        assert (web.stop(), "Traceback" in web.stderr) == (0, False)


def test_a_run_is_safe_to_repeat_and_is_summed_up_for_a_player(web, fight):
    web.gm.play(fight, end_turn("gerda"))
    first = web.gm.post(route(fight, "runs"), json={"id": "press", "rounds": 1}).json()
    assert (first["run"], first["played"][-1]["type"]) == (6, "end_turn")
    assert web.gm.post(route(fight, "runs"), json={"id": "press", "rounds": 1}).json() == first
    [told] = web.invite(fight, "gerda").read(fight, "runs")["runs"]
    assert (told["last_seq"], told["summary"][0]) == (first["seq"], "orc acts.")
    web.gm.play(fight, {"type": "rewind"})
    assert web.gm.read(fight, "runs") == {"runs": []}
