"""The field `as` on the command stream, held against a seat's token over HTTP."""

import json
import re

import pytest

from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, join, opening
from tests.workers.streams.clients import entries


@pytest.fixture
def send_as(web):
    def send(who, fight, command):
        client, replies = web.redis.client, "affray:{0}:replies"
        before = client.xlen(replies)
        fields = {"encounter": fight, "as": who, "command": json.dumps(command)}
        client.xadd("affray:{0}:commands", fields)
        [reply] = eventually(lambda: entries(client, replies)[before:])
        assert reply.get("as", "") == who
        return json.loads(reply["answer"])

    return send


def test_the_stream_answers_a_seat_exactly_as_http_does(web, name, send_as):
    fights = by_http, by_stream = f"{name}-1", f"{name}-2"
    lurker = join("lurker", at=[0, 1], initiative=10, hidden=True)
    for fight in fights:
        web.gm.play(fight, *opening(), lurker, {"type": "note", "text": "A trap.", "id": "gms"})
    seat, outcomes = web.invite(by_http, "gerda"), []
    blow = ATTACK | {"id": "blow", "dice": {"hit": 5, "damage": 6}}
    for command in [
        {"type": "fly_away"},
        {"type": "note", "text": "A trap.", "id": "gms"},
        {"type": "rewind"},
        {"type": "open"},
        end_turn("orc"),
        ATTACK | {"target": "lurker"},
        ATTACK | {"dice": {"parry:orc": 99}},
        ATTACK | {"expect_seq": 1},
        blow,
        blow,
        end_turn("gerda", id="blow"),
        end_turn("gerda", id="gms"),
        blow,
        end_turn("gerda"),
    ]:
        expected = seat.send(by_http, command).text.replace(by_http, by_stream)
        answer = send_as("gerda", by_stream, command)
        in_other_words = re.sub(r"seat-\w{12}", seat.id, json.dumps(answer))
        assert json.loads(in_other_words) == json.loads(expected), command
        assert "lurker" not in json.dumps(answer["state"])
        outcomes.append(answer["seq"] if answer["ok"] else answer["error"]["code"])
    assert outcomes == [
        *("invalid_command", "forbidden", "forbidden", "forbidden", "forbidden"),
        *("unknown_combatant", "forbidden", "stale_seq", 7, 7, "id_reused", 8, 7, "not_your_turn"),
    ]


@pytest.mark.parametrize(
    ("who", "code"), [("", "invalid_command"), ("gm", "forbidden"), ("nobody", "forbidden")]
)
def test_no_value_of_as_means_the_gm(web, fight, send_as, who, code):
    answer = send_as(who, fight, end_turn("gerda"))
    assert answer["error"]["code"] == code
    assert "wounds" not in answer["state"]["combatants"]["orc"]


def test_a_hidden_foe_under_a_players_old_name_is_not_his(web, fight, send_as):
    ambusher = join("gerda", at=[5, 5], initiative=99, hidden=True)
    web.gm.play(fight, {"type": "remove", "who": "gerda"}, ambusher)
    answer = send_as("gerda", fight, end_turn("gerda"))
    assert (answer["ok"], list(answer["state"]["combatants"])) == (False, ["orc"])
