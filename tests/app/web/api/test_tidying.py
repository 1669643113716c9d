"""Listing, titling and deleting fights over HTTP, beside the command line."""

import json
from urllib.parse import quote

import pytest

from tests.commandline import affray
from tests.serving import Server, code
from tests.workers.brawl import ATTACK, opening

INN = "/api/encounters/inn"


def test_a_fight_is_titled_found_and_deleted_under_its_players(store_url, tmp_path):
    with Server(store_url) as server:
        gm = server.gm
        for name in ("inn", "mill"):
            gm.play(name, *opening())
        seat = server.invite("inn", "gerda")
        assert gm.patch(INN, json={"title": "Last orders", "archived": True}).json()["archived"]
        page = gm.get("/api/encounters", params={"search": "ORDERS", "archived": True, "limit": 1})
        assert (page.json()[0]["encounter"], page.headers["x-total-count"]) == ("inn", "1")
        assert seat.get("/api/encounters").json()[0]["title"] == "Last orders"
        assert code(gm.get("/api/encounters?limit=-1")) == (400, "bad_request")
        assert code(seat.delete(INN)) == code(seat.patch(INN, json={})) == (403, "forbidden")
        assert gm.read("inn", "deletion")["tokens"] == 1
        assert code(gm.delete(INN, params={"expect_seq": 3})) == (409, "stale_seq")

        exported = gm.read("inn", "export")
        streams = [gm.follow("inn"), seat.follow("inn")]
        assert all(stream.backlog() for stream in streams)
        asked = affray("delete", "inn", "--store", store_url, status=2)
        assert "1 link that you gave out" in asked.err
        copy = tmp_path / "inn.json"
        affray("delete", "inn", "--yes", "--export", copy, "--store", store_url, status=0)
        assert [stream.next() for stream in streams] == [None, None]
        assert code(gm.send("inn", ATTACK)) == code(gm.delete(INN)) == (404, "unknown_encounter")

        assert json.loads(copy.read_text()) == exported
        affray("import", copy, "--store", store_url, status=0)
        assert code(seat.send("inn", ATTACK)) == (401, "bad_token")
        assert gm.delete(INN).status_code == 204
        assert [fight["encounter"] for fight in gm.get("/api/encounters").json()] == ["mill"]


@pytest.mark.parametrize(("odd", "other"), [("%41", "A"), ("/state", ""), ("/act 2", "/act")])
def test_a_name_with_a_slash_or_a_percent_sign_is_not_taken_for_another(web, name, odd, other):
    for fight in (name + odd, name + other):
        web.gm.post("/api/encounters", json={"type": "open", "encounter": fight})
    path = f"/api/encounters/{quote(name + odd, safe='')}"
    assert web.gm.patch(path, json={"title": "Odd"}).json()["encounter"] == name + odd
    assert web.gm.delete(path).status_code == 204
    left = web.gm.get("/api/encounters", params={"search": name}).json()
    assert [fight["encounter"] for fight in left] == [name + other]
