"""How long `affray replay` takes from start to exit, on a fight of an evening's length."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from affray.events.store import open_store
from benchmarks.fights import fight
from benchmarks.harness import STORES, Bench, seconds
from benchmarks.report import Comparison, Goal, Row

_IMPORTS = "import redis, msgspec"
_GOAL = Goal(2, 1.5, at_most=True)
_ROUNDS = 11


def measure(bench: Bench) -> Iterator[Row]:
    programs = {_IMPORTS: [sys.executable, "-c", _IMPORTS]}
    for kind in STORES:
        with open_store(url := bench.store_url(kind)) as store:
            store.append("arena", fight(100), None)
        affray = str(Path(sys.executable).with_name("affray"))
        programs[kind] = [affray, "replay", "arena", "--store", url]
    sides = {name: partial(_milliseconds, program) for name, program in programs.items()}
    times = bench.interleave(sides, rounds=_ROUNDS)
    for kind in STORES:
        label, beside = f"ms for `affray replay`, {kind}", f'`python -c "{_IMPORTS}"`'
        yield Comparison(label, times[kind], beside, times[_IMPORTS], _GOAL)


def _milliseconds(program: list[str]) -> float:
    # An installed package has its bytecode, as the libraries do.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return 1000 * seconds(partial(subprocess.check_output, program, env=env))
