"""Commands and readings over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.serving import code, route
from tests.workers.brawl import ATTACK, end_turn, join, opening

HIT = ATTACK | {"dice": {"hit": 11, "damage": 4}}


def test_a_fight_is_opened_listed_and_played(web, name):
    opened = web.gm.post("/api/encounters", json={"type": "open", "encounter": name})
    assert (opened.status_code, opened.json()["seq"]) == (200, 1)
    answer = web.gm.play(name, *opening()[1:], HIT)
    assert answer["events"][0]["type"] == "declared"
    assert answer["state"]["combatants"]["orc"]["wounds"] == 8
    assert web.gm.read(name, "state") == {"seq": 5, "state": answer["state"]}
    assert web.gm.read(name, "state", at=4)["state"]["combatants"]["orc"]["wounds"] == 12
    listed = {each["encounter"]: each["seq"] for each in web.gm.get("/api/encounters").json()}
    assert listed[name] == 5


def test_a_fight_opened_without_a_name_is_given_one(web):
    name = web.gm.post("/api/encounters", json={"type": "open"}).json()["encounter"]
    assert web.gm.read(name, "state")["seq"] == 1


def test_only_an_open_with_a_free_name_opens_a_fight(web, fight):
    taken = web.gm.post("/api/encounters", json={"type": "open", "encounter": fight})
    assert code(taken) == (409, "encounter_exists")
    assert code(web.gm.post("/api/encounters", json={"type": "start"})) == (400, "bad_request")


def test_a_refusal_is_409_and_an_invalid_command_400_and_both_carry_the_state(web, fight):
    refused, invalid = web.gm.send(fight, end_turn("orc")), web.gm.send(fight, {"type": "dance"})
    assert code(refused) == (409, "not_your_turn")
    assert code(invalid) == (400, "invalid_command")
    now = web.gm.read(fight, "state")
    assert refused.json()["state"] == invalid.json()["state"] == now["state"]
    assert now["seq"] == 4


@pytest.mark.parametrize(
    "odd",
    [
        *('D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "<b>Ox</b>", "a/b", "/a//b/", "a/../state"),
        *("100%", "a%2Fb", "%25", "a+b c", "x?y=1#z", " padded ", "two\nlines", "a\\b", "-", "🐉"),
    ],
)
def test_any_text_names_a_fight(web, odd):
    web.gm.post("/api/encounters", json={"type": "open", "encounter": odd})
    assert web.gm.play(odd, join(odd))["encounter"] == odd
    seat = web.invite(odd, odd)
    assert list(seat.read(odd, "state")["state"]["combatants"]) == [odd]
    assert [commit["seq"] for commit in seat.follow(odd).backlog()] == [1, 2]
    assert [each["encounter"] for each in seat.get("/api/encounters").json()] == [odd]


@pytest.mark.parametrize("dots", [".", ".."])
def test_a_name_that_clients_tidy_out_of_a_path_can_go_in_the_query(web, dots):
    web.gm.post("/api/encounters", json={"type": "open", "encounter": dots})
    assert web.gm.read("-", "state", encounter=dots)["seq"] == 1
    assert web.gm.get(f"/api/encounters/{'%2E' * len(dots)}/state").json()["seq"] == 1


def test_a_slash_in_a_name_may_be_left_as_it_is(web, name):
    web.gm.play(f"{name}/act 2", {"type": "open"})
    assert web.gm.get(f"/api/encounters/{quote(f'{name}/act 2')}/state").json()["seq"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_command_from_a_file_reads_however_it_was_saved(web, fight, encoding):
    body = json.dumps(join("Żółć", at=[5, 5]), ensure_ascii=False).encode(encoding)
    answer = web.gm.post(route(fight, "commands"), content=body).json()
    assert "Żółć" in answer["state"]["combatants"]


def test_every_legal_action_is_allowed_and_the_other_offers_say_why_not(web, fight):
    legal, offers = web.gm.read(fight, "legal"), web.gm.read(fight, "offers")["offers"]
    assert legal["legal"] == [offer for offer in offers if offer["allowed"]]
    barred = next(offer for offer in offers if not offer["allowed"])
    assert web.gm.send(fight, barred["command"]).json()["error"] == barred["error"]
    assert web.gm.play(fight, legal["legal"][0]["command"])["seq"] == legal["seq"] + 1


def test_a_command_can_be_checked_without_being_sent(web, fight):
    def checked(client, command):
        return client.post(route(fight, "check"), json=command).json()

    seat = web.invite(fight, "gerda")
    for client in (web.gm, seat):
        assert checked(client, ATTACK)["needs"]["target"] == 45
        assert checked(client, ATTACK | {"called_shot": "head"})["needs"]["target"] == 25
        assert checked(client, ATTACK | {"target": "nobody"})["allowed"] is False
    assert checked(seat, end_turn("orc"))["error"]["code"] == "forbidden"
    assert checked(seat, {"type": "rewind"})["error"]["code"] == "forbidden"
    assert checked(web.gm, {"type": "rewind"})["allowed"] is True
    assert checked(web.gm, {"type": "rewind", "to": 9})["error"]["code"] == "no_such_seq"
    assert web.gm.read(fight, "state")["seq"] == 4


def test_rounds_and_statistics_follow_the_fight_and_its_undos(web, fight):
    def wounds_dealt():
        return web.gm.read(fight, "statistics")["totals"][0]["wounds_dealt"]

    assert wounds_dealt() == 0
    web.gm.play(fight, HIT)
    assert wounds_dealt() == 4
    assert "4 Wounds" in web.gm.read(fight, "rounds")["rounds"][1]["summary"]
    assert web.gm.read(fight, "undo")["to"] == 4
    web.gm.play(fight, {"type": "rewind"})
    assert wounds_dealt() == 0


def test_two_players_who_type_initiative_at_once_both_count(web, name):
    players = [join(who, player=True) for who in ("ann", "bo")]
    web.gm.play(name, {"type": "open", "options": {"dice": "typed"}}, *players, {"type": "start"})
    seats = {3: web.invite(name, "ann"), 9: web.invite(name, "bo")}

    def answer(die):
        return seats[die].send(name, {"type": "answer", "id": "1", "dice": {"initiative": die}})

    with ThreadPoolExecutor() as pool:
        assert [response.status_code for response in pool.map(answer, seats)] == [200, 200]
    state = web.gm.read(name, "state")["state"]
    assert [state["combatants"][who]["initiative"] for who in state["order"]] == [39, 33]


def test_of_two_answers_to_one_question_one_counts_and_the_other_is_told_why(web, name):
    orc = join("orc", at=[1, 0], initiative=30, defence="ask", player=True)
    orc["profile"] = orc["profile"] | {"skills": ["dodge_blow"]}
    asked = web.gm.play(name, *opening()[:2], orc, {"type": "start"}, HIT)
    answer = {"type": "answer", "key": asked["state"]["prompt"]["key"], "choice": "dodge"}
    with ThreadPoolExecutor() as pool:
        both = pool.map(lambda who: who.send(name, answer), (web.gm, web.invite(name, "orc")))
    won, lost = sorted(both, key=lambda response: response.status_code)
    assert (won.status_code, code(lost)) == (200, (409, "nothing_asked"))
    assert web.gm.read(name, "state")["seq"] == 6
