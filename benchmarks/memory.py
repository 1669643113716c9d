"""Whether a server's memory stays flat over 10,000 fights. Redis's own is not counted."""

import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPResponse

from affray.events.store import Store, open_store
from benchmarks import fights
from benchmarks.harness import Bench, require
from benchmarks.report import Comparison, Goal, Row
from tests.serving import Server, route

_FLAT = Goal(1.1, at_most=True)
_CLIENTS = 8


def measure(bench: Bench) -> Iterator[Row]:
    """By the first count, every cache of the server's is full."""
    early, late = bench.size(2000, quick=2), bench.size(10_000, quick=4)
    clients = bench.stack.enter_context(ThreadPoolExecutor(_CLIENTS))
    store = bench.stack.enter_context(open_store(url := bench.store_url("Redis")))
    server, sizes = bench.serve(url), []
    for numbers in (range(early), range(early, late)):
        list(clients.map(partial(_visit, store, server), map(str, numbers)))
        sizes.append([_megabytes(server)])
    label = f"MB of a server after {late:,} fights, Redis"
    yield Comparison(label, sizes[1], f"after {early:,}", sizes[0], _FLAT)


def _visit(store: Store, server: Server, name: str) -> None:
    """Act in a new fight, sum it up and follow it, so that it passes through every cache."""

    def ask(method: str, path: str, body: bytes | None = None) -> HTTPResponse:
        line.request(method, route(name, path), body, {"Authorization": f"Bearer {server.token}"})
        response = line.getresponse()
        require(response.status == 200, f"{path} answered {response.status}.")
        return response

    *opening, action = fights.fight(fights.OPENING + 1)
    store.append(name, opening, None)
    with closing(HTTPConnection("127.0.0.1", server.port)) as line:
        ask("POST", "commands", bytes(action.command)).read()
        ask("GET", "statistics").read()
        with ask("GET", "events") as stream:
            while stream.readline() not in (b": live\n", b""):
                pass


def _megabytes(server: Server) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024
