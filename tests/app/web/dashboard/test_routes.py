"""The page's own routes, and the exported file."""

import re

import pytest

from tests.commandline import affray
from tests.table import PROFILE

OWN = ("steps", "recap", "buttons", "summary", "download")


def test_the_page_needs_no_token_and_may_load_nothing_from_elsewhere(web):
    page = web.client().get("/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in re.findall(r'(?:href|src)="([^"]+)"', page.text):
        assert web.client().get(f"/{path}").status_code == 200


@pytest.mark.parametrize("path", ["types.d.ts", "nothing.js", "%2e%2e/server.py", "..%2fserver.py"])
def test_only_the_pages_own_files_are_served(web, path):
    assert web.client().get(f"/static/{path}").status_code == 404


def test_the_pages_routes_keep_to_the_token(web, name):
    web.gm.post("/api/encounters", json={"type": "open", "encounter": name})
    hidden = {"type": "join", "who": "Zzyzx", "side": "x", "profile": PROFILE, "hidden": True}
    web.gm.play(name, hidden)
    table, query = web.invite(name), {"encounter": name, "kind": "html"}
    for route in (f"/dashboard/{own}" for own in OWN):
        assert web.client().get(route, params=query).status_code == 401
        assert table.get(route, params=query | {"as": "gm"}).status_code == 403
        assert table.get(route, params=query | {"encounter": "other"}).status_code == 403
    assert table.post("/dashboard/qr", json={"url": "x"}).status_code == 403
    for route in ("/dashboard/recap", "/dashboard/summary", "/dashboard/download"):
        assert "Zzyzx" in web.gm.get(route, params=query).text
        assert "Zzyzx" not in table.get(route, params=query).text


def test_an_exported_replay_is_the_tables_view_unless_the_gm_asks(tmp_path):
    store = ("--store", f"sqlite:{tmp_path / 'fights.sqlite3'}")
    script = '{"type": "open", "encounter": "inn"}\n{"type": "note", "text": "The cook did it"}\n'
    affray("run", "-", *store, input=script, status=0)
    affray("export", "inn", "-o", tmp_path / "inn.html", *store, status=0)
    own = affray("export", "inn", "--html", "--as", "gm", "-o", "-", *store, status=0).out
    shared = (tmp_path / "inn.html").read_text()
    assert shared.startswith("<!doctype html>") and "default-src 'none'" in shared
    assert "The cook did it" in own and "The cook did it" not in shared
