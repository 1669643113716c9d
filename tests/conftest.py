"""Fixtures for the whole suite. Every store in it is a real one."""

import gc
import os
import signal

import pytest

from affray.events.store import open_store
from tests.servers import RedisServer
from tests.serving import Server


def pytest_configure():
    # Without cached bytecode, each of the suite's hundreds of processes would compile Affray anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _let_children_hear(signal.SIGINT, signal.SIGHUP)


def _let_children_hear(*signals):
    """A run under `&` or nohup ignores these, and so would every process that a test signals.

    A child inherits an ignored signal but not a handler, so ignore them with a handler.
    """
    for number in signals:
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_collection_finish():
    # All that is imported by now lives to the end, so spare the collector from walking it.
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)  # Tests keep many states, and collections took 8% of the CPU.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, which keeps every test away from the developer's own fights."""
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("AFFRAY_STORE", raising=False)
    monkeypatch.delenv("AFFRAY_TOKEN", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), appendfsync="no") as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis."""
    shared_redis.client.flushall()
    return shared_redis.url


@pytest.fixture
def redis_client(shared_redis, redis_url):
    """A plain client of the Redis at `redis_url`, which gives text, not bytes."""
    return shared_redis.client


@pytest.fixture
def redis_server(tmp_path):
    """A durable Redis for this test alone, to kill or to reconfigure."""
    with RedisServer(tmp_path / "redis-server") as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_url")
    return f"sqlite:{tmp_path / 'fights.sqlite3'}"


@pytest.fixture
def store(store_url):
    with open_store(store_url) as opened:
        yield opened


@pytest.fixture
def server(tmp_path):
    """A real `affray serve` on SQLite, for this test alone."""
    with Server(f"sqlite:{tmp_path / 'fights.sqlite3'}") as started:
        yield started
