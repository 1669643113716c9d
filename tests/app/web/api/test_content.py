"""A GM's own content over HTTP."""

import pytest

from tests.serving import code, route
from tests.workers.brawl import PROFILE

TEXT = "[weapon.widowmaker]\ndamage = 9\n"
FILES = "/api/content/files"
NAMED = {"name": "Secret.toml"}


@pytest.fixture
def added(web):
    response = web.gm.post(FILES, params=NAMED, content=TEXT)
    assert response.json()["entries"] == ["weapon.widowmaker"]
    yield
    assert web.gm.delete(FILES, params=NAMED).status_code == 204


def test_an_added_file_is_listed_and_can_be_read_back(web, added):
    listing = web.gm.get("/api/content").json()
    assert [file["name"] for file in listing["files"]] == ["Secret.toml"]
    assert [one["id"] for one in listing["weapons"] if one["file"]] == ["widowmaker"]
    assert web.gm.get(FILES, params=NAMED).json()["text"] == TEXT
    assert web.gm.get("/api/content/entry", params={"name": "widowmaker"}).json()["toml"] == TEXT


def test_an_added_weapon_is_known_to_checks_joins_and_stat_blocks(web, added, fight):
    profile = PROFILE | {"name": "Ute", "weapons": ["Widowmaker"]}
    join = {"type": "join", "who": "ute", "side": "foes", "profile": profile}
    assert web.gm.post(route(fight, "check"), json=join).json()["allowed"]
    [joined] = [e for e in web.gm.send(fight, join).json()["events"] if e["type"] == "joined"]
    assert joined["sheet"]["weapons"][0]["damage"] == 9
    [entry] = web.gm.post("/api/statblocks", json=profile).json()["entries"]
    assert entry["profile"]["weapons"] == ["widowmaker"]


def test_a_mistake_is_refused_and_a_check_stores_nothing(web):
    response = web.gm.post(FILES, params=NAMED, content=TEXT.replace("damage", "damge"))
    assert code(response) == (422, "bad_content")
    assert response.json()["error"]["message"].startswith("Secret.toml, weapon.widowmaker, damge:")
    assert web.gm.post("/api/content/check", content=TEXT).status_code == 200
    assert web.gm.get("/api/content").json()["files"] == []
    assert web.gm.delete(FILES, params=NAMED).status_code == 404


def test_a_creature_is_found_and_joins_by_its_name(web, fight):
    first = web.gm.get("/api/creatures", params={"search": "wolf"}).json()["creatures"][0]
    join = {"type": "join", first["source"]: first["id"], "side": "pack", "count": 2}
    assert {"Wolf 1", "Wolf 2"} < web.gm.send(fight, join).json()["state"]["combatants"].keys()


def test_players_get_nothing_of_the_gms_content(web, added, fight):
    seat = web.invite(fight, "gerda")
    for path in ("/api/content", "/api/content/entry", FILES, "/api/creatures"):
        assert seat.get(path, params=NAMED).status_code == 403
    for path in (FILES, "/api/content/check"):
        assert seat.post(path, params=NAMED, content=TEXT).status_code == 403
    assert seat.delete(FILES, params=NAMED).status_code == 403
    assert code(seat.send(fight, {"type": "join", "bestiary": "wolfe"}))[0] == 400
    for path in ("/dashboard/kit", "/schema/content.json", route(fight, "state")):
        response = seat.get(path)
        assert (response.status_code, "widowmaker" in response.text) == (200, False)
