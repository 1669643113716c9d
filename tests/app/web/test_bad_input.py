"""Each bad request gets the right status, and JSON that names the cause."""

import socket

import pytest

from tests.serving import PATIENCE_SECONDS, code, route
from tests.workers.brawl import ATTACK


def raw(web, request):
    with socket.create_connection(("127.0.0.1", web.port), PATIENCE_SECONDS) as line:
        line.sendall(request)
        return line.makefile("rb").read()


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"null", b"\xff\xfe\x00", b"\x00\x01\x02", b'{"type": 1e999}'),
        b"[" * 30_000 + b"]" * 30_000,
        b'{"type": "open", "options": ' + b'{"options":' * 900 + b"1" + b"}" * 901,
        b'{"type": "note", "text": "\\ud800"}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_malformed_body_is_400(web, fight, body):
    for path in (route(fight, "commands"), route(fight, "check"), "/api/encounters"):
        assert code(web.gm.post(path, content=body)) == (400, "invalid_command")
    for path in ("/api/tokens", "/api/roster/profiles"):
        assert code(web.gm.post(path, content=body)) == (400, "bad_request")


def test_an_oversized_body_is_413_whether_or_not_its_length_is_given(web, fight):
    piece = b" " * 100_000
    for body in (piece * 30, iter([piece] * 30)):
        assert code(web.gm.post(route(fight, "commands"), content=body)) == (413, "too_large")


def test_an_oversized_body_is_refused_before_it_is_sent(web):
    head = f"Authorization: Bearer {web.token}\r\nContent-Length: {10**12}\r\nConnection: close"
    answer = raw(web, f"POST /api/statblocks HTTP/1.1\r\n{head}\r\n\r\n".encode())
    assert answer.startswith(b"HTTP/1.1 413")


def test_a_body_that_is_cut_short_is_not_carried_out(web, fight):
    head = f"Authorization: Bearer {web.token}\r\nContent-Length: 99"
    request = f'POST {route(fight, "commands")} HTTP/1.1\r\n{head}\r\n\r\n{{"type": "rewind"}}'
    with socket.create_connection(("127.0.0.1", web.port)) as line:
        line.sendall(request.encode())
    assert web.gm.play(fight, ATTACK)["seq"] == 5


def test_endless_headers_and_what_is_not_http_are_turned_away(web):
    assert b'"headers_too_large"' in raw(web, b"GET / HTTP/1.1\r\nX: " + b"x" * 500_000)
    assert b'"bad_request"' in raw(web, b"\x16\x03\x01 hello\r\n\r\n")


def test_an_offer_to_upgrade_to_http_2_is_passed_over_and_the_body_is_read(web, fight):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    note = b'{"type": "note", "text": "Rain."}'
    for seq, body in enumerate((note, iter([note[:9], note[9:]]), note), 5):
        answer = web.gm.post(route(fight, "commands"), content=body, headers=offer)
        assert answer.json()["seq"] == seq
    assert web.gm.get(route(fight, "state"), headers=offer).json()["seq"] == 7


def test_an_unknown_fight_is_404_on_every_route(web, name):
    for reading in ("state", "state?at=1", "events", "legal", "offers", "rounds", "statistics"):
        assert code(web.gm.get(route(name, reading))) == (404, "unknown_encounter")
    for door in ("commands", "check"):
        assert code(web.gm.post(route(name, door), json=ATTACK)) == (404, "unknown_encounter")


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [
        ("GET", "/api/nothing", (404, "unknown_route")),
        ("GET", "/api/encounters/{}/nothing", (404, "unknown_route")),
        ("PUT", "/api/encounters/{}/commands", (405, "wrong_method")),
        ("GET", "/api/encounters/{}/state?at=soon", (400, "bad_request")),
        ("GET", "/api/encounters/{}/state?at=0", (409, "no_such_seq")),
        ("GET", "/api/encounters/{}/state?at=99999999999999999999999", (409, "no_such_seq")),
        ("GET", "/api/encounters/{}/undo?to=-1", (409, "no_such_seq")),
        ("GET", "/api/encounters/{}/state?as=nobody", (409, "unknown_audience")),
        ("GET", "/api/encounters/%FF/state", (400, "bad_request")),
        ("GET", "/api/encounters/%00/state", (404, "unknown_encounter")),
        ("DELETE", "/api/roster/profiles", (400, "bad_request")),
    ],
)
def test_a_bad_address_is_named(web, fight, method, path, refusal):
    assert code(web.gm.request(method, path.format(fight))) == refusal


@pytest.mark.parametrize(
    "origin",
    ["https://evil.example", "null", "http://127.0.0.1:1", "http://127.0.0.1.evil.example"],
)
def test_another_sites_page_cannot_drive_the_server_even_with_a_token(web, fight, origin):
    response = web.gm.post(route(fight, "commands"), json=ATTACK, headers={"Origin": origin})
    assert code(response) == (403, "foreign_origin")
    preflight = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    asked = web.client().options(route(fight, "commands"), headers=preflight)
    assert "access-control-allow-origin" not in asked.headers
    assert web.gm.read(fight, "state")["seq"] == 4


@pytest.mark.parametrize("host", ["evil.example:8000", "localhost.evil.example", "1.2.3.4.nip.io"])
def test_a_public_name_that_was_pointed_at_the_server_is_refused(web, host):
    for path in ("/api/me", "/metrics"):
        response = web.gm.get(path, headers={"Host": host, "Origin": f"http://{host}"})
        assert code(response) == (403, "foreign_host")


@pytest.mark.parametrize(
    "host", ["192.168.1.20:8000", "[::1]:8000", "localhost:8000", "Laptop.local", "api:8000"]
)
def test_a_phone_on_the_home_network_is_let_in(web, host):
    headers = {"Host": host, "Origin": f"http://{host.lower()}"}
    assert web.gm.get("/api/me", headers=headers).status_code == 200


def test_a_name_that_was_allowed_is_let_in_whether_or_not_a_proxy_keeps_the_host(web):
    for host in ("affray.example.org", "127.0.0.1:8000"):
        headers = {"Host": host, "Origin": "https://affray.example.org"}
        assert web.gm.get("/api/me", headers=headers).status_code == 200
