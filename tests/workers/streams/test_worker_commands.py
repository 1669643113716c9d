"""`affray rebuild` and `affray partitions`. `affray worker` is in test_supervisor.py."""

import pytest

from affray.cli import main
from affray.workers.handler import Handler
from tests.workers.brawl import opening, play
from tests.workers.streams.clients import state


@pytest.fixture
def affray(redis_url, capsys):
    def run(*args, store=redis_url):
        with pytest.raises(SystemExit) as stopped:
            main([*args, "--store", store])
        return stopped.value.code, *capsys.readouterr()

    return run


def test_rebuild_publishes_what_it_can_and_names_the_rest(affray, redis_store, redis_client):
    play(Handler(redis_store), "inn", *opening())
    assert affray("rebuild")[:2] == (0, "Published 1 fight again.\n")

    play(Handler(redis_store), "ruin", *opening())
    redis_client.xadd("affray:{0}:log:ruin", {"commit": "?"}, id="5-0")
    status, _, complaint = affray("rebuild")
    assert (status, state(redis_client, "inn")["seq"]) == (3, 4)
    assert "Entry 5 of 'ruin' is damaged" in complaint


def test_partitions_can_be_set_until_there_is_a_fight(affray, redis_store):
    assert affray("partitions")[:2] == (0, "1\n")
    assert affray("partitions", "8")[:2] == (0, "8\n")
    assert affray("partitions", "0")[0] == 2
    play(Handler(redis_store), "inn", *opening())
    assert affray("partitions", "4")[0] == 1
    assert affray("partitions")[1] == "8\n"


@pytest.mark.parametrize("subcommand", ["rebuild", "partitions"])
def test_on_sqlite_they_say_how_to_get_a_redis(affray, subcommand):
    status, _, complaint = affray(subcommand, store="sqlite::memory:")
    assert status == 2
    assert "affray serve --redis" in complaint
