"""What an attack, its exact odds and a simulated fight cost, beside another commit."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, require
from benchmarks.installs import HERE, Install
from benchmarks.report import Comparison, Goal, Row

_PROBE = Path(__file__).with_name("probe.py")
_ROUNDS = 7


def measure(bench: Bench) -> Iterator[Row]:
    other = bench.other()
    probes = {"ours": _start(bench, HERE), "theirs": _start(bench, other)}
    for job, count, label, goal in (
        ("attack", 200, "plain attacks a second", Goal(0.83)),
        ("odds", 2, "exact odds of a plain attack a second", Goal(3, 10)),
        ("simulation", 30, "simulated fights a second, 1 core", Goal(1, 2)),
    ):
        order = f"{job} {bench.size(count, quick=1)}"
        rates = bench.interleave(
            {side: partial(_rate, probes[side], order) for side in probes}, rounds=_ROUNDS
        )
        yield Comparison(label, rates["ours"], other.name, rates["theirs"], goal)


def _start(bench: Bench, install: Install) -> "subprocess.Popen[str]":
    command = [install.python, "-P", str(_PROBE)]
    pipe = subprocess.PIPE
    return bench.stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))


def _rate(probe: "subprocess.Popen[str]", order: str) -> float:
    assert probe.stdin and probe.stdout
    print(order, file=probe.stdin, flush=True)
    require(answer := probe.stdout.readline(), f"The probe failed at {order}.")
    return 1 / float(answer)
