"""The memory of an open fight, the bytes of a stored command, and what a million fights need."""

import gc
import tracemalloc
from collections.abc import Iterator
from statistics import mean

from affray.events.commit import Commit
from affray.events.store import Store, open_store
from affray.events.store.codec import encode_commit
from affray.workers.handler import Handler
from benchmarks.fights import fight
from benchmarks.harness import Bench
from benchmarks.report import Figure, Row

_MILLION = 1_000_000


def measure(bench: Bench) -> Iterator[Row]:
    length, count = bench.size(200, quick=20), bench.size(200, quick=2)
    logs = {f"fight-{number}": fight(length, number % 10) for number in range(count)}
    redis, path = bench.redis(), bench.path()
    empty = redis.client.info("memory")["used_memory"]
    for url in (redis.url, f"sqlite:{path}"):
        with open_store(url) as store:
            _store_in_turns(store, logs)
    commits = [commit for log in logs.values() for commit in log]
    taken = {
        "in an SQLite file": path.stat().st_size,
        "in Redis's memory": redis.client.info("memory")["used_memory"] - empty,
    }
    yield Figure("events a command", [mean(len(commit.events) for commit in commits)])
    yield Figure("bytes a command, as JSON", [mean(map(len, map(encode_commit, commits)))])
    for where, size in taken.items():
        yield Figure(f"bytes a command, {where}", [size / len(commits)])
    with open_store(f"sqlite:{path}") as store:
        held = _held_by_a_handler(store, list(logs))
    yield Figure("kB an open fight of six, in the handler", [held / count / 1e3])
    for where, size in (taken | {"if all were open at once": held}).items():
        label = f"on paper, GB for a million fights of {length} commands, {where}"
        yield Figure(label, [size / count * _MILLION / 1e9])


def _store_in_turns(store: Store, logs: dict[str, list[Commit]], turn: int = 20) -> None:
    """Fights that are played side by side leave SQLite's index pages less full."""
    for done in range(0, max(map(len, logs.values())), turn):
        for name, log in logs.items():
            store.append(name, log[done : done + turn], log[done - 1] if done else None)


def _held_by_a_handler(store: Store, names: list[str]) -> int:
    handler = Handler(store)
    tracemalloc.start()
    try:
        for name in names:
            handler.current(name)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
