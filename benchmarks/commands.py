"""Durable commands a second from 32 clients, through the handler and through its peers."""

import csv
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import mean

import redis

from affray.events.store import open_store
from affray.events.store.codec import encode_commit
from affray.workers.handler import Handler
from benchmarks import fights, peer
from benchmarks.clients import Connect, Scripts, Send, in_processes, in_threads
from benchmarks.harness import Bench, require
from benchmarks.report import Comparison, Goal, Row

CLIENTS = 32
_BARE = "bare XADD, redis-py"
_BARE_IN_C = "bare XADD, redis-benchmark"
_BESIDE_PEER = Goal(2, 3)
_BESIDE_REDIS = Goal(0.5, 0.7)
_PAIRS = (
    ("SQLite", peer.STOCK, _BESIDE_PEER),
    ("SQLite", peer.PACKED, _BESIDE_PEER),
    ("Redis", peer.PACKED, _BESIDE_PEER),
    ("Redis", _BARE, _BESIDE_REDIS),
)


def measure(bench: Bench) -> Iterator[Row]:
    length, seeds = bench.size(80, quick=12), range(bench.size(CLIENTS, quick=2))
    commands = [fights.commands(length, seed) for seed in seeds]
    commits = [list(map(encode_commit, fights.fight(length, seed))) for seed in seeds]
    bare_server, names = bench.redis(), fights.names()
    connections: dict[str, Connect] = {
        "SQLite": partial(through_affray, bench.store_url("SQLite")),
        "Redis": partial(through_affray, bench.store_url("Redis")),
        peer.STOCK: partial(_through_peer, peer.STOCK, bench.path()),
        peer.PACKED: partial(_through_peer, peer.PACKED, bench.path()),
        _BARE: partial(_to_bare_redis, bare_server.url),
    }
    crowds: dict[str, Callable[[Connect, Scripts], float]] = {
        "1 process": in_threads,
        "2 processes": bench.stack.enter_context(in_processes(2)),
    }

    def rate(crowd: str, side: str) -> float:
        scripts = dict(zip(names, commits if side == _BARE else commands, strict=False))
        return crowds[crowd](connections[side], scripts)

    sides = {(crowd, side): partial(rate, crowd, side) for crowd in crowds for side in connections}
    size = round(mean(len(commit) for log in commits for commit in log[fights.OPENING :]))
    sides["", _BARE_IN_C] = partial(_in_c, bare_server.port, len(seeds), 4 * length, size)
    rates = bench.interleave(sides)
    for crowd in crowds:
        for kind, side, goal in _PAIRS:
            label = f"commands a second, {crowd}, {kind}"
            yield Comparison(label, rates[crowd, kind], side, rates[crowd, side], goal)
    yield Comparison(label, rates[crowd, "Redis"], _BARE_IN_C, rates["", _BARE_IN_C], _BESIDE_REDIS)


@contextmanager
def through_affray(store_url: str) -> Iterator[Send]:
    def send(fight: str, command: bytes) -> None:
        error = handler.handle(fight, command).error
        require(error is None, error)

    with open_store(store_url) as store:
        handler = Handler(store)
        yield send


@contextmanager
def _through_peer(set_up: str, path: Path) -> Iterator[Send]:
    with peer.Peer(set_up, path) as theirs:
        yield theirs.handle


@contextmanager
def _to_bare_redis(url: str) -> Iterator[Send]:
    """Each client keeps a connection, which spares it the pool."""
    clients: dict[str, redis.Redis] = {}

    def send(fight: str, commit: bytes) -> None:
        if fight not in clients:
            clients[fight] = redis.Redis.from_url(url, single_connection_client=True)
        clients[fight].execute_command("XADD", fight, "*", "commit", commit)  # type: ignore[no-untyped-call]

    yield send
    for client in clients.values():
        client.close()


def _in_c(port: int, clients: int, each: int, size: int) -> float:
    """What Redis itself can take: entries of the commits' mean size, with no Python in the way."""
    options = f"--csv -h 127.0.0.1 -p {port} -c {clients} -n {clients * each} -r {clients}"
    command = ["redis-benchmark", *options.split(), "XADD", "c__rand_int__", "*", "commit"]
    [row] = csv.DictReader(subprocess.check_output([*command, "x" * size], text=True).splitlines())
    return float(row["rps"])
