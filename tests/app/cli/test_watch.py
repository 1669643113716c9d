import json
import signal
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from tests.commandline import running
from tests.workers.brawl import ATTACK, end_turn, join, opening, play


def read_until(stream, text):
    """All that came, up to the line that holds the text."""
    seen = ""
    while text not in seen:
        line = stream.readline()
        assert line, seen
        seen += line
    return seen


def test_watch_recaps_then_tells_what_happens_until_ctrl_c(store, store_url):
    handler = Handler(store)
    play(handler, "ford", *opening())
    with running("watch", "ford", "--store", store_url) as process:
        read_until(process.stdout, "12 of 12")
        play(handler, "elsewhere", {"type": "open"}, join("stranger"))
        play(handler, "ford", ATTACK | {"dice": {"hit": 23, "damage": 5}})
        assert "stranger" not in read_until(process.stdout, "WS 45")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        assert "Traceback" not in process.stderr.read()


def test_the_table_is_not_told_of_the_hidden(brawl, handler):
    with running("watch", brawl, "--as", "table", "--json") as process:
        assert json.loads(process.stdout.readline())["seq"] == 7
        play(handler, brawl, join("lurker", at=[9, 9], initiative=1, hidden=True))
        play(handler, brawl, end_turn("gerda"))
        line = process.stdout.readline()
    assert json.loads(line)["seq"] == 9
    assert "lurker" not in line


def test_an_answered_question_goes_though_a_hidden_one_is_still_asked(handler):
    cast = join("lurker", at=[9, 9], initiative=None, hidden=True), join("gerda", initiative=None)
    play(handler, "loft", {"type": "open", "options": {"dice": "typed"}}, *cast, {"type": "start"})
    with running("watch", "loft", "--as", "table", "--json") as process:
        assert json.loads(process.stdout.readline())["state"]["prompt"]["who"] == "gerda"
        for who in ("gerda", "lurker"):
            play(handler, "loft", {"type": "answer", "dice": {f"initiative:{who}": 4}})
        news = json.loads(process.stdout.readline())
    assert (news["seq"], news["events"], news["state"]["prompt"]) == (5, [], None)


def test_watch_outlasts_a_restart_of_redis(redis_server):
    with open_store(redis_server.url) as store:
        handler = Handler(store)
        play(handler, "ford", *opening())
        with running("watch", "ford", "--json", "--store", redis_server.url) as process:
            assert json.loads(process.stdout.readline())["seq"] == 4
            redis_server.kill()
            read_until(process.stderr, "does not answer")
            redis_server.start()
            play(handler, "ford", end_turn("gerda"), end_turn("orc"))
            assert [json.loads(process.stdout.readline())["seq"] for _ in range(2)] == [5, 6]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_kill_or_a_closed_terminal_leaves_no_private_redis_behind(stop):
    with open_store() as store:
        play(Handler(store), "ford", *opening())
    socket = Path(unquote(urlsplit(store.address).path))
    with running("watch", "ford") as process:
        read_until(process.stderr, "Watching")
        assert socket.is_socket()
        process.send_signal(stop)
        assert process.wait() == 128 + stop
    assert not socket.exists()


def test_watch_starts_afresh_when_the_log_is_replaced(redis_url, redis_client):
    with open_store(redis_url) as store:
        play(Handler(store), "ford", *opening())
        with running("watch", "ford", "--json", "--store", redis_url) as process:
            assert json.loads(process.stdout.readline())["seq"] == 4
            redis_client.delete("affray:{0}:log:ford")
            play(Handler(store), "ford", {"type": "open"})
            assert json.loads(process.stdout.readline())["seq"] == 1
