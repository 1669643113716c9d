"""The examples that use the Redis streams, run as their readers would."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from affray.workers.streams.supervisor import Workers
from tests.workers.brawl import end_turn, opening, play
from tests.workers.streams.clients import entries, wait_until_published

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def handler(redis_url):
    with open_store(redis_url) as store, Workers(store):
        handler = Handler(store)
        play(handler, "inn", *opening(defence="ask"))
        yield handler


def sentences(client):
    return [each["text"] for each in entries(client, "affray:{0}:events:table") if each["text"]]


def test_two_bots_narrate_a_fight_and_play_it_to_the_death(handler, redis_url, redis_client):
    command = [sys.executable, EXAMPLES / "bot.py", redis_url, "inn"]
    bots = [
        subprocess.Popen([*command, side], stdout=subprocess.PIPE, encoding="utf-8")
        for side in ("heroes", "raiders")
    ]
    try:
        told = [bot.communicate(timeout=120)[0].splitlines() for bot in bots]
    finally:
        for bot in bots:
            bot.kill()

    fighters = handler.current("inn").state.combatants.values()
    assert sorted(one.alive for one in fighters) == [False, True]
    assert told[0] == told[1] == sentences(redis_client)
    assert "affray" not in (EXAMPLES / "bot.py").read_text().replace("affray:", "")


def test_the_redis_cli_tail_prints_the_past_and_then_follows(handler, shared_redis, redis_client):
    command = [EXAMPLES / "tail.sh", "-p", str(shared_redis.port)]
    pipe = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, start_new_session=True, **pipe) as tail:
        try:
            told = [tail.stdout.readline()]
            wait_until_published(redis_client, "inn", play(handler, "inn", end_turn("gerda")).seq)
            expected = sentences(redis_client)
            told += [tail.stdout.readline() for _ in expected[1:]]
        finally:
            os.killpg(tail.pid, signal.SIGKILL)
    assert [line.rstrip("\n") for line in told] == expected
