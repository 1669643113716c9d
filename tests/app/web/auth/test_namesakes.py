"""A seat belongs to a combatant, and not to whoever takes his name."""

import json

import pytest

from affray.events.store import open_store
from tests.serving import code, route
from tests.workers.brawl import opening

GERDA = next(each for each in opening() if each.get("who") == "gerda")
LEAVING = {"removed": {"type": "remove", "who": "gerda"}, "undone": {"type": "rewind", "to": 1}}
IMPOSTOR = GERDA | {"id": None, "name": "Zzyzx", "side": "foes", "player": False}


@pytest.mark.parametrize("how", LEAVING)
def test_an_old_link_does_not_show_a_hidden_namesake(web, fight, how):
    seat = web.invite(fight, "gerda")
    web.gm.play(fight, LEAVING[how])
    before = seat.read(fight, "state")["state"], seat.send(fight, {"type": "aim", "actor": "gerda"})
    web.gm.play(fight, IMPOSTOR | {"hidden": True})
    assert seat.read(fight, "state")["state"] == before[0]
    assert seat.send(fight, {"type": "aim", "actor": "gerda"}).json() == before[1].json()
    assert "Zzyzx" not in seat.get(route(fight, "rounds")).text
    assert "Zzyzx" not in web.gm.get(route(fight, "rounds"), params={"as": "gerda"}).text


def test_an_old_link_neither_knows_nor_plays_a_namesake_in_sight(web, fight):
    seat = web.invite(fight, "gerda")
    web.gm.play(fight, LEAVING["removed"], IMPOSTOR, {"type": "set_turn", "who": "gerda"})
    assert "wounds" not in seat.read(fight, "state")["state"]["combatants"]["gerda"]
    assert seat.read(fight, "legal")["legal"] == []
    assert code(seat.send(fight, {"type": "aim", "actor": "gerda"})) == (403, "forbidden")


def test_a_link_from_format_1_belongs_to_whoever_had_the_name_then(web, fight):
    seat = web.invite(fight, "gerda")
    with open_store(web.redis.url, notify=print) as store:
        tokens = store.records("tokens")
        for digest, text in tokens.all().items():
            if (grant := json.loads(text))["encounter"] == fight:
                del grant["identities"]
                tokens.put(digest, json.dumps(grant))
    assert seat.send(fight, {"type": "aim", "actor": "gerda"}).status_code == 200
    web.gm.play(fight, LEAVING["removed"], IMPOSTOR | {"hidden": True})
    assert "gerda" not in seat.read(fight, "state")["state"]["combatants"]
