"""A data folder's fights outlast a change of the server on PATH."""

import os

import pytest
import redis

from affray.events.store import StoreUnreachable, open_store
from affray.workers.handler import Handler
from affray.workers.streams.supervisor import Workers
from platforms.programs import installed
from tests.servers import RedisServer
from tests.waiting import eventually
from tests.workers.brawl import opening, play
from tests.workers.streams import clients

PACKAGES = {"redis-7": "redis-server=7", "redis-8": "redis-server=8", "valkey": "valkey-server"}
SIGNS = {"redis-7": "redis_version:7", "redis-8": "redis_version:8", "valkey": "valkey_version:"}


@pytest.fixture(scope="session")
def servers():
    return {name: installed(name, package) for name, package in PACKAGES.items()}


@pytest.fixture
def put_on_path(servers, monkeypatch):
    return lambda *names: monkeypatch.setenv(
        "PATH", os.pathsep.join(str(servers[name]) for name in names)
    )


def play_on(server, seq):
    """Add a commit through the command stream, and have the server rewrite its files."""
    with (
        open_store() as store,
        Workers(store),
        redis.from_url(store.address, decode_responses=True) as client,
    ):
        assert SIGNS[server] in store.connection.send("", [("INFO",)])[0].decode()
        assert store.length("inn") == seq - 1
        assert store.records("tokens").all() == {"digest": "grant"}
        clients.send(client, "inn", f"note {seq}", {"type": "note", "text": server})
        clients.wait_until_published(client, "inn", seq)
        rewrite(client)


def rewrite(client):
    client.bgrewriteaof()
    eventually(lambda: not client.info()["aof_rewrite_in_progress"])
    assert client.info()["aof_last_bgrewrite_status"] == "ok"


def fill(store):
    play(Handler(store), "inn", *opening())
    store.records("tokens").put("digest", "grant")


def keep_with_a_snapshot(home, *, rewritten):
    """As Redis does by default, and as Affray once did."""
    with RedisServer(home / "redis") as server, open_store(server.url) as store:
        fill(store)
        if rewritten:
            rewrite(server.client)


def test_a_folder_goes_from_each_server_to_each_other(put_on_path):
    put_on_path("redis-7")
    with open_store() as store:
        fill(store)
    journey = ("redis-7", "redis-8", "valkey", "redis-7", "valkey", "redis-8", "redis-7")
    for seq, server in enumerate(journey, 5):
        put_on_path(server)
        play_on(server, seq)
    with open_store() as store:
        assert tuple(commit.events[-1].text for commit in store.read("inn", after=4)) == journey


@pytest.mark.parametrize(("maker", "other"), [("redis-8", "valkey"), ("valkey", "redis-7")])
def test_an_old_folder_that_was_never_rewritten_needs_no_maker(home, put_on_path, maker, other):
    put_on_path(maker)
    keep_with_a_snapshot(home, rewritten=False)
    put_on_path(other)
    play_on(other, 5)


@pytest.mark.parametrize(
    ("maker", "other", "named"),
    [
        ("redis-8", "redis-7", "Redis 8"),
        ("redis-8", "valkey", "Redis 8"),
        ("valkey", "redis-8", "Valkey"),
    ],
)
def test_an_old_snapshot_needs_its_maker_once(home, put_on_path, maker, other, named):
    put_on_path(maker)
    keep_with_a_snapshot(home, rewritten=True)
    put_on_path(other)
    with pytest.raises(StoreUnreachable, match=f"saved by {named}.*cannot read them"):
        open_store()
    put_on_path(other, maker)
    open_store().close()
    put_on_path(other)
    play_on(other, 5)
