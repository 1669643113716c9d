"""Clients that are too many, too slow or silent."""

import re
import socket
from contextlib import ExitStack

from tests.serving import PATIENCE_SECONDS, Server, code, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, opening

# The real server, with its two clocks sped up.
IMPATIENT = (
    "-c",
    "from affray.web import connections; from affray.web.sse import hub;"
    "from affray.cli import main;"
    "connections.STALL_SECONDS = 1; hub.KEEP_ALIVE_SECONDS = 0.1; main()",
    "serve",
)


def connect(server):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE_SECONDS)
    line.connect(("127.0.0.1", server.port))
    return line


def subscribe(server, fight):
    line = connect(server)
    head = f"GET {route(fight, 'events')} HTTP/1.1\r\nAuthorization: Bearer {server.token}\r\n\r\n"
    line.sendall(head.encode())
    assert line.recv(12) == b"HTTP/1.1 200"
    return line


def test_stalled_clients_are_dropped_while_a_quiet_stream_is_kept_alive():
    long_note = {"type": "note", "text": "Rain. " * 600}
    with Server("sqlite::memory:", program=IMPATIENT) as server, ExitStack() as stack:
        for fight in ("inn", "quiet"):
            server.gm.play(fight, {"type": "open"})
        quiet = stack.enter_context(subscribe(server, "quiet"))
        silent, halfway = (stack.enter_context(connect(server)) for _ in range(2))
        halfway.sendall(b"GET /healthz HTTP/1.1\r\nHost: loc")
        mid_body, late_body = (stack.enter_context(connect(server)) for _ in range(2))
        head = f"POST {route('inn', 'commands')} HTTP/1.1\r\nContent-Length: 2\r\n"
        mid_body.sendall(f"{head}Authorization: Bearer {server.token}\r\n\r\n{{".encode())
        late_body.sendall(f"{head}\r\n".encode())
        assert late_body.recv(12) == b"HTTP/1.1 401"
        late_body.sendall(b"{}")
        stack.enter_context(subscribe(server, "inn"))  # It reads no further.
        attentive = server.gm.follow("inn", after=1)
        for seq in range(2, 100):
            server.gm.play("inn", long_note)
            assert attentive.next()["seq"] == seq
        eventually(lambda: server.metric("affray_streams") == 2)
        assert "stopped reading" in server.stderr
        assert silent.recv(1) == halfway.recv(1) == mid_body.recv(1) == b""
        assert b"bad_token" in late_body.makefile("rb").read()  # It reads until the server closes.
        eventually(lambda: b": keep-alive\n\n" in quiet.recv(65536))
        server.gm.play("inn", long_note)
        assert attentive.next()["seq"] == 100


def test_a_flood_gets_a_clear_503_and_players_streams_leave_room_for_the_gm():
    too_many = (503, "too_many_connections")
    with Server("sqlite::memory:", "--max-connections", "20") as server:
        server.gm.play("inn", *opening())
        table = server.invite("inn")
        watching = [table.follow("inn", after=4) for _ in range(10)]
        assert code(table.get(route("inn", "events"))) == too_many
        watching.append(server.gm.follow("inn", after=4))
        server.gm.play("inn", ATTACK)
        assert [stream.next()["seq"] for stream in watching] == [5] * 11

        with ExitStack() as flood:
            for _ in range(100):
                flood.enter_context(connect(server))
            assert code(server.gm.get("/healthz")) == too_many
        eventually(lambda: server.gm.get("/healthz").status_code == 200)


def test_a_client_that_has_stopped_reading_does_not_hold_up_a_stop(server):
    server.gm.play("inn", {"type": "open"}, *[{"type": "note", "text": "Rain. " * 600}] * 100)
    with subscribe(server, "inn"):
        assert server.stop() == 0
    assert server.stderr == ""


def test_pipelined_requests_are_answered_in_order_however_they_are_framed(web, fight):
    head = f"POST {route(fight, 'commands')} HTTP/1.1\r\nAuthorization: Bearer {web.token}\r\n"
    note = '{"type": "note", "text": "Rain."}'
    sized = f"Content-Length: {len(note)}\r\n\r\n{note}"
    chunked = f"Transfer-Encoding: chunked\r\n\r\n{len(note):x}\r\n{note}\r\n0\r\nA: b\r\n\r\n"
    offer = "Connection: Upgrade\r\nUpgrade: h2c\r\n"
    rests = (sized, chunked, offer + chunked, offer + sized, "Connection: close\r\n" + sized)
    with connect(web) as line:
        line.sendall("".join(head + rest for rest in rests).encode())
        answers = line.makefile("rb").read().decode()
    assert re.findall(r'"seq":(\d+)', answers) == ["5", "6", "7", "8", "9"]


def test_a_path_that_is_not_percent_encoded_is_refused_in_json(web):
    with connect(web) as line:
        line.sendall("GET /api/encounters/Żbik/state HTTP/1.1\r\n\r\n".encode())
        assert b'"bad_request"' in line.makefile("rb").read()
