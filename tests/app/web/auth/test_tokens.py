"""What each token opens, and how it is kept."""

import re
import stat

import pytest

from tests.commandline import affray
from tests.serving import code, route
from tests.workers.brawl import ATTACK, end_turn, opening


def routes(web):
    """Every method and path of the API, with whether it is the GM's alone."""
    paths = web.gm.get("/schema/openapi.json").json()["paths"]
    return [
        (method, path, operation["description"].startswith("For the GM alone"))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if path.startswith("/api/")
    ]


@pytest.mark.parametrize("header", [None, b"Bearer", b"Bearer wrong", b"Basic abc", b"Bearer \xff"])
def test_without_a_valid_token_every_route_of_the_api_is_401(web, fight, header):
    stranger, headers = web.client(), {"Authorization": header} if header else {}
    for method, path, _ in routes(web):
        response = stranger.request(method, path.format(name=fight, id="x"), headers=headers)
        assert code(response) == (401, "bad_token"), path
        assert response.headers["www-authenticate"] == "Bearer"


def test_a_token_counts_only_in_the_header(web):
    response = web.client().get("/api/me", params={"token": web.token, "access_token": web.token})
    assert response.status_code == 401


def test_an_oddly_spelt_path_still_needs_a_token(web, fight):
    for path in (f"//api/encounters/{fight}/state", "/%61pi/encounters", "/api//encounters/"):
        assert web.client().get(web.url + path).status_code in (401, 404)


def test_each_token_is_told_what_it_opens(web, fight):
    holders = [web.gm, web.invite(fight), web.invite(fight, "gerda", "orc")]
    assert [
        (me["audience"], me["encounter"], me["seats"], me["addresses"])
        for me in (holder.get("/api/me").json() for holder in holders)
    ] == [("gm", None, [], []), ("table", fight, [], []), ("seat", fight, ["gerda", "orc"], [])]


def test_a_seat_acts_for_its_own_and_the_table_only_watches(web, fight):
    seat, table = web.invite(fight, "gerda"), web.invite(fight)
    for command in (
        end_turn("orc"),
        ATTACK | {"dice": {"parry:orc": 99}},
        ATTACK | {"circumstances": ["unaware"]},
        {"type": "set_wounds", "who": "orc", "wounds": 0},
        {"type": "rewind"},
        {"type": "open"},
    ):
        assert code(seat.send(fight, command)) == (403, "forbidden")
    assert code(table.send(fight, ATTACK)) == (403, "forbidden")
    assert code(seat.get(route(fight, "state"), params={"as": "gm"})) == (403, "forbidden")
    assert seat.play(fight, ATTACK)["seq"] == 5


def test_a_player_is_kept_from_the_gms_routes(web, fight):
    seat = web.invite(fight, "gerda")
    the_gms = [(method, path) for method, path, gm_only in routes(web) if gm_only]
    assert {("post", "/api/tokens"), ("get", "/api/roster")} < set(the_gms)
    for method, path in the_gms:
        assert code(seat.request(method, path.format(name=fight, id=seat.id))) == (403, "forbidden")


def test_a_player_cannot_tell_another_fight_from_none(web, fight):
    web.gm.play(f"{fight}-2", *opening())
    seat = web.invite(fight, "gerda")
    for method, path, _ in routes(web):
        if "{name}" in path:
            real = seat.request(method, path.format(name=f"{fight}-2"))
            unreal = seat.request(method, path.format(name=f"{fight}-3"))
            by_query = seat.request(method, path.format(name="-"), params={"encounter": "x"})
            assert code(real) == (403, "forbidden")
            assert real.content == unreal.content == by_query.content
    assert [each["encounter"] for each in seat.get("/api/encounters").json()] == [fight]


@pytest.mark.parametrize("id", ["1", "x" * 200])
def test_each_sender_has_ids_of_its_own(web, fight, id):
    seat, aim = web.invite(fight, "gerda"), {"type": "aim", "actor": "gerda", "id": id}
    assert web.gm.play(fight, aim, {"type": "rewind"})["seq"] == 6
    first = seat.play(fight, aim)
    assert first["seq"] == 7
    assert seat.play(fight, aim) == first
    assert code(seat.send(fight, end_turn("gerda", id=id))) == (409, "id_reused")
    assert web.gm.play(fight, aim)["seq"] == 5


def test_a_token_is_only_for_a_fight_and_combatants_that_exist(web, fight):
    def issue(**fields):
        return web.gm.post("/api/tokens", json=fields)

    assert code(issue(encounter=f"{fight}!")) == (404, "unknown_encounter")
    assert (
        'Did you mean "gerda"' in issue(encounter=fight, seats=["gerd"]).json()["error"]["message"]
    )
    assert code(issue(encounter=fight, seat="gerda")) == (400, "bad_request")
    assert web.gm.get("/api/tokens", params={"encounter": fight}).json() == []


def test_a_revoked_token_is_refused_and_its_stream_ends(web, fight):
    seat, table = web.invite(fight, "gerda"), web.invite(fight)
    ended, kept = seat.follow(fight, after=4), table.follow(fight, after=4)
    assert web.gm.delete(f"/api/tokens/{seat.id}").status_code == 204
    web.gm.play(fight, ATTACK)
    assert (ended.next(), kept.next()["seq"]) == (None, 5)
    assert code(seat.get("/api/me")) == (401, "bad_token")
    assert code(web.gm.delete(f"/api/tokens/{seat.id}")) == (404, "unknown_token")
    listed = web.gm.get("/api/tokens", params={"encounter": fight}).json()
    assert [grant["id"] for grant in listed] == [table.id]


def test_the_command_line_hands_out_lists_and_revokes_tokens_of_a_running_server(web, fight):
    def token(*args, status=0):
        return affray("token", *args, "--store", web.redis.url, status=status)

    seat = web.client(token("new", fight, "--seat", "gerda", "--label", "Ann's phone").out.strip())
    stream = seat.follow(fight, after=4)
    (id,) = re.findall(r"^(\w+) .* gerda +Ann's phone", token("list", fight).out, re.M)
    assert seat.token not in token("revoke", seat.token, status=1).err
    token("revoke", id)
    assert stream.next() is None
    assert token("list", fight, "--json").json == []


def test_tokens_survive_a_restart_and_are_in_no_store_and_no_log(server, tmp_path, home):
    server.gm.play("inn", *opening())
    gm_token, seat = server.token, server.invite("inn", "gerda")
    seat.get("/nowhere", params={"token": seat.token})
    server.gm.delete(f"/api/tokens/{seat.token}")
    assert seat.token not in server.gm.get("/api/tokens").text
    server.kill()
    server.start()
    assert server.token == gm_token == affray("token", "gm").out.strip()
    assert seat.play("inn", ATTACK)["seq"] == 5
    kept = b"".join(file.read_bytes() for file in tmp_path.glob("fights.sqlite3*"))
    assert seat.id.encode() in kept
    for token in (gm_token, seat.token):
        assert token.encode() not in kept + server.stderr.encode()
    assert stat.S_IMODE((home / "gm-token").stat().st_mode) == 0o600


def test_the_gms_token_can_be_replaced(home):
    first, second = affray("token", "gm").out, affray("token", "gm", "--renew").out
    assert first != second == affray("token", "gm").out
    assert [file.name for file in home.iterdir()] == ["gm-token"]


def test_a_token_from_the_environment_is_never_printed(web):
    assert web.token not in web.stdout + web.stderr
    assert "secret" not in affray("token", "gm", status=2, AFFRAY_TOKEN="secret").err
