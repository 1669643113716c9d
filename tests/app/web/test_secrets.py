"""By difference: two fights that differ only in secrets give players the same bytes, at every door.

Where one fight has a secret command the other has a private note, so that the seqs agree.
"""

import json
import re

import pytest

from tests.commandline import affray
from tests.serving import route
from tests.workers.brawl import ATTACK, PROFILE, end_turn, join
from tests.workers.streams import clients

LURKER = "Zzyzx"
NOTHING = {"type": "note", "text": "Nothing stirs."}
UNDO = {"type": "rewind"}
READINGS = ("state", "legal", "offers", "rounds", "statistics")
PROBES = (
    ATTACK | {"target": LURKER},
    ATTACK | {"target": "Zzyz"},
    end_turn(LURKER),
    {"type": "move", "actor": "gerda", "to": [-40, 0]},
    {"type": "answer", "key": "no such key", "dice": {f"hit:{LURKER}": 5}},
    {"type": "remove", "who": LURKER},
    {"type": "dance"},
)


def script(*, haunted):
    """Each command, and whether Gerda's player sends it."""

    def secretly(command):
        return command if haunted else NOTHING

    tough = {"ws": 71, "t": 50, "w": 33, "armour": {"body": 1, "head": 1}}
    orc = join("orc", at=[1, 0], initiative=30, defence="none")
    orc["profile"] = PROFILE | (tough if haunted else {})
    gerda = join("gerda", "heroes", at=[0, 0], initiative=40, player=True, defence="none")
    creep = {"type": "move", "actor": LURKER, "to": [-2, 0]}
    return [
        ({"type": "open", "options": {"seed": 1234567 if haunted else 7654321}}, False),
        (secretly(join(LURKER, at=[-6, 0], initiative=35, hidden=True)), False),
        (gerda, False),
        (orc, False),
        ({"type": "start"}, False),
        (ATTACK | {"id": "mine", "dice": {"hit": 16, "damage": 9}}, True),
        (end_turn("gerda"), True),
        (secretly(creep), False),
        (UNDO, False),
        (secretly(end_turn(LURKER)), False),
        (ATTACK | {"actor": "orc", "target": "gerda", "dice": {"hit": 16, "damage": 5}}, False),
        (UNDO, False),
        (UNDO | {"to": 7}, False),
        (secretly({"type": "remove", "who": LURKER}), False),
    ]


def over_http(web, name, *, haunted):
    (opening, _), *rest = script(haunted=haunted)
    web.gm.play(name, opening)
    players, got = [web.invite(name)], []
    live = players[0].follow(name)
    for command, by_player in rest:
        answer = (players[1] if by_player else web.gm).play(name, command)
        got += [json.dumps(answer)] if by_player else []
        if command.get("who") == "gerda":
            players.append(web.invite(name, "gerda"))
        for player in players:
            got += [player.get(route(name, reading)).text for reading in READINGS]
        for probe in PROBES if players[1:] else ():
            for door in ("commands", "check"):
                response = players[1].post(route(name, door), json=probe)
                got.append(f"{response.status_code} {response.text}")
        clients.wait_until_published(web.redis.client, name, answer["seq"])
        got.append(json.dumps(clients.state(web.redis.client, name, "table")))
    end = web.gm.play(name, {"type": "note", "text": "The end.", "public": True})["seq"]
    got.append(json.dumps(live.until(end)))
    for player in players:
        got += [player.get(route(name, "state"), params={"at": at}).text for at in range(end + 2)]
        got += [json.dumps(player.follow(name).backlog()), player.get("/api/encounters").text]
    return got


def over_redis(web, name):
    clients.wait_until_published(web.redis.client, name, web.gm.read(name, "state")["seq"])
    return [json.dumps(entry) for entry in clients.published(web.redis.client)["table", name]]


def over_the_command_line(web, name, audience):
    kinds = [("replay", name), ("replay", name, "--json")]
    kinds += [("export", name, "-o", "-", *flag) for flag in ((), ("--markdown",), ("--csv",))]
    return [
        affray(*kind, "--as", audience, "--store", web.redis.url, status=0).out for kind in kinds
    ]


def received(web, name, *, haunted):
    got = over_http(web, name, haunted=haunted) + over_redis(web, name)
    got += over_the_command_line(web, name, "table") + over_the_command_line(web, name, "gerda")
    return [re.sub(r'"(time|id)": ?"[^"]*"', "", text).replace(name, "FIGHT") for text in got]


@pytest.fixture(scope="module")
def haunted(web):
    return received(web, "hauntedfight", haunted=True)


def test_players_get_the_same_bytes_whatever_the_secrets_are(web, haunted):
    plain = received(web, "plainfight", haunted=False)
    for one, other in zip(haunted, plain, strict=True):
        assert one == other
    assert any('"health":"wounded"' in text for text in plain)


def test_the_gm_does_see_those_secrets(web, haunted):
    everything = json.dumps(web.gm.follow("hauntedfight").backlog())
    assert all(secret in everything for secret in (LURKER, "1234567", '"wounds": 27'))


def test_the_gm_can_look_through_a_players_eyes(web, haunted):
    for seen_as, seats in (("table", ()), ("gerda", ("gerda",))):
        theirs = web.invite("hauntedfight", *seats).read("hauntedfight", "state", at=6)
        assert web.gm.read("hauntedfight", "state", at=6, **{"as": seen_as}) == theirs


def test_an_ambusher_is_revealed_before_the_defender_is_asked_and_his_past_is_not(web, name):
    gerda = join("gerda", "heroes", at=[0, 0], initiative=10, player=True, defence="ask")
    gerda["profile"] = PROFILE | {"skills": ["dodge_blow"]}
    lurker = join(LURKER, at=[-6.0625, 0], initiative=35, hidden=True)
    creep = {"type": "move", "actor": LURKER, "to": [-1, 0]}
    web.gm.play(name, {"type": "open"}, gerda, lurker, {"type": "start"}, creep)
    phone = web.invite(name, "gerda")
    stream = phone.follow(name)
    assert LURKER not in json.dumps(stream.backlog())
    web.gm.play(name, ATTACK | {"actor": LURKER, "target": "gerda", "dice": {"hit": 5}})
    ambush = stream.next()
    types = [event["type"] for event in ambush["events"]]
    assert types.index("revealed") < types.index("declared") < types.index("prompted")
    assert ambush["last"] is False
    assert phone.read(name, "state")["state"]["prompt"]["who"] == "gerda"
    afterwards = json.dumps([phone.follow(name).backlog(), phone.read(name, "rounds")])
    assert "6.0625" not in afterwards
    assert '"moved"' not in afterwards
