"""A small fight's worst lag on the Redis streams while a long one is worked on, beside idle."""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from affray.events.store import open_store
from benchmarks import fights
from benchmarks.harness import Bench, require
from benchmarks.report import Comparison, Goal, Row
from tests.serving import route

_GOAL = Goal(5, 2, at_most=True)
_IDLE_SECONDS = 3.0
_BETWEEN_COMMANDS = 0.04
_PATIENCE_SECONDS = 120


def measure(bench: Bench) -> Iterator[Row]:
    length, export = bench.size(10_000, quick=60), bench.path().with_suffix(".json")
    with open_store(url := bench.store_url("SQLite")) as store:
        store.append("arena", fights.fight(length), None)
    _affray(url, "export", "arena", "--output", str(export))
    worst = defaultdict[str, list[float]](list)
    for _ in range(bench.rounds):
        with Bench(quick=bench.quick) as fresh:  # A rebuild takes in every fight of its store.
            table = _Table(fresh, length)
            jobs: dict[str, Callable[[], object]] = {
                "idle": partial(time.sleep, 0 if bench.quick else _IDLE_SECONDS),
                "an import": partial(table.import_from, export),
                "a rebuild": table.rebuild,
                "a branch": table.branch,
                "a long undo": table.undo,
            }
            for name, job in jobs.items():
                worst[name].append(1000 * table.worst_lag(name, job))
    idle = worst.pop("idle")
    for name, lags in worst.items():
        label = f"ms of a small fight's worst lag, during {name} of {length:,} commands"
        yield Comparison(label, lags, "idle", idle, _GOAL)


def _affray(store_url: str, *arguments: str) -> None:
    command = [sys.executable, "-m", "affray", *arguments, "--store", store_url]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


class _Table:
    """One server. Each job ends when all that it made is published."""

    def __init__(self, bench: Bench, length: int) -> None:
        self._length = length
        self._script = fights.commands(length)
        self._redis = bench.redis()
        self._server = bench.serve(self._redis.url)

    def import_from(self, export: Path) -> None:
        _affray(self._redis.url, "import", str(export), "--name", "long")
        self._wait_for("long", self._length)

    def rebuild(self) -> None:
        _affray(self._redis.url, "rebuild")

    def branch(self) -> None:
        self._server.gm.post(route("long", "branches"), json={"name": "copy"}).raise_for_status()
        self._wait_for("copy", self._length)

    def undo(self) -> None:
        self._server.gm.play("long", {"type": "rewind", "to": fights.OPENING})
        self._wait_for("long", self._length + 1)

    def worst_lag(self, fight: str, job: Callable[[], object]) -> float:
        """From sending a command of a new fight until it is published, while `job` runs."""
        line = HTTPConnection("127.0.0.1", self._server.port)
        headers = {"Authorization": f"Bearer {self._server.token}"}

        def lag(seq: int) -> float:
            began = time.perf_counter()
            line.request("POST", route(fight, "commands"), self._script[seq - 1], headers)
            require((answer := line.getresponse().read()).startswith(b'{"ok":true'), answer)
            self._wait_for(fight, seq, pause=0.0005)
            return time.perf_counter() - began

        with closing(line), ThreadPoolExecutor(1) as thread:
            lags = [lag(seq) for seq in range(1, fights.OPENING + 1)]
            working = thread.submit(job)
            while len(lags) == fights.OPENING or not (working.done() or len(lags) == self._length):
                lags.append(lag(len(lags) + 1))
                time.sleep(_BETWEEN_COMMANDS)
            working.result()
        return max(lags[fights.OPENING :])

    def _wait_for(self, fight: str, seq: int, pause: float = 0.05) -> None:
        """The state key is written in one step with the events, and is cheaper to watch."""
        key, start = f"affray:{{0}}:state:gm:{fight}", f'{{"seq":{seq},'
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._redis.client.getrange(key, 0, len(start) - 1) != start:
            require(time.monotonic() < deadline, f"{fight} was not published up to {seq}.")
            time.sleep(pause)
