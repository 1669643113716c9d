"""The recipes in docs/operation.md, followed on a real Redis."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
import redis

from affray.events.store import open_store
from affray.workers.handler import Handler
from affray.workers.streams.rebuild import rebuild
from affray.workers.streams.supervisor import Workers
from tests.servers import RedisServer
from tests.waiting import eventually
from tests.workers.brawl import end_turn, opening, play
from tests.workers.streams.clients import (
    documented_acls,
    entries,
    replies,
    send,
    state,
    wait_until_published,
)


@pytest.fixture
def sign_in(redis_server):
    """Apply the page's ACLs, play a fight as `affray`, and give a way to be any of its users."""
    for command in documented_acls():
        redis_server.client.execute_command(*command)

    def url(user):
        return redis_server.url.replace("//", f"//{user}:PASSWORD@")

    with open_store(url("affray")) as store, Workers(store):
        play(Handler(store), "inn", *opening())
        store.records("tokens").put("a", "b")
        assert rebuild(store) == (1, {})
        assert store.watch().poll(0) == {}
        store.check_writable()
        yield lambda user: redis.Redis.from_url(url(user), decode_responses=True)


def forbidden(client, *commands):
    for command in commands:
        with pytest.raises(redis.exceptions.NoPermissionError):
            client.execute_command(*command.split())


def test_a_bot_can_play_but_cannot_forge(sign_in):
    with sign_in("bot") as bot, sign_in("affray") as service:
        send(bot, "inn", "a", end_turn("gerda"))
        eventually(lambda: entries(bot, "affray:{0}:replies"))
        assert replies(service, 1)[0][1]["ok"]
        wait_until_published(bot, "inn", 5)
        forbidden(
            bot,
            "XADD affray:{0}:log:inn 6-0 commit {}",
            "XADD affray:{0}:events:gm * type died",
            "HGET affray:records:tokens a",
        )
        forbidden(service, "GET another:programs:key", "FLUSHALL")


def test_a_spectator_can_follow_the_table_and_learn_no_secret(sign_in):
    with sign_in("spectator") as spectator:
        assert state(spectator, "inn", "table")["seq"] == 4
        spectator.xgroup_create("affray:{0}:events:table", "screens", "0")
        assert spectator.xreadgroup("screens", "tv", {"affray:{0}:events:table": ">"})
        forbidden(
            spectator,
            "XRANGE affray:{0}:events:gm - +",
            "XRANGE affray:{0}:log:inn - +",
            "XRANGE affray:{0}:replies - +",
            "GET affray:{0}:state:gm:inn",
            "SMEMBERS affray:{0}:fights:gm",
            "XADD affray:{0}:commands * command {}",
            "XADD affray:{0}:events:table * type died",
        )


def documented_commands():
    """Every Redis command in docs/integration.md, with the fight and an entry filled in."""
    page = (Path(__file__).parents[3] / "docs" / "integration.md").read_text()
    blocks = "".join(re.findall(r"```text\n(.*?)```", page, re.S)).splitlines()
    inline = re.findall(r"`([A-Z]+ [^`]*affray:[^`]*)`", page)
    from_the_shell = re.findall(r"^redis-cli -s \S+ (.*?) +#", page, re.M)
    lines = [*blocks, *inline, *from_the_shell]
    return [line.replace("NAME", "inn").replace("LAST_ID", "0-1") for line in lines]


@pytest.mark.parametrize("user", ["bot", "spectator"])
def test_each_user_may_run_every_documented_command_on_its_own_keys(sign_in, user):
    lines = documented_commands()
    assert {"SMEMBERS", "XGROUP", "XADD", "XRANGE", "EXEC"} <= {line.split()[0] for line in lines}
    if user == "spectator":
        lines = [x.replace(":gm", ":table") for x in lines if not re.search("commands|replies", x)]
    with sign_in(user) as client:
        connection = client.connection_pool.get_connection()
        for line in lines:
            connection.send_command(*shlex.split(line))
            connection.read_response()
        assert client.smembers("affray:{0}:fights:table") == {"inn"}


def test_a_dump_restores_every_fight_with_its_ids(redis_server, tmp_path):
    with open_store(redis_server.url) as store:
        first = play(Handler(store), "inn", *opening(), end_turn("gerda", id="a"))
    redis_server.client.config_set("repl-diskless-sync-delay", 0)
    (folder := tmp_path / "restored").mkdir()
    backup = ["redis-cli", "-p", str(redis_server.port), "--rdb", folder / "dump.rdb"]
    subprocess.run(backup, check=True, capture_output=True)

    with RedisServer(folder, appendonly="no") as loading:
        loading.client.config_set("appendonly", "yes")
        eventually(lambda: not loading.client.info()["aof_rewrite_in_progress"])
    with RedisServer(folder) as restored, open_store(restored.url) as store:
        assert Handler(store).handle("inn", end_turn("gerda", id="a")).commit == first.commit
