"""Whether the time to read stat blocks grows in step with their number."""

import time
from collections.abc import Iterator
from functools import partial

from msgspec import convert

from affray.events.profile import Profile
from affray.statblocks import read_stat_blocks
from benchmarks.harness import Bench, require, seconds
from benchmarks.report import Comparison, Goal, Row
from tests.app.statblocks.writing import HEADINGS, LAYOUTS

_IN_STEP = Goal(12, 10, at_most=True)
_ROUNDS = 1
_CREATURE = {
    **dict.fromkeys(("bs", "s", "t", "ag", "int", "wp", "fel"), 35),
    **{"a": 1, "m": 4, "sb": 3, "tb": 3},
    "skills": ["dodge_blow", "perception"],
    "talents": ["night_vision"],
    "armour": {"arms": 1, "body": 1},
    "weapons": ["spear"],
}


def measure(bench: Bench) -> Iterator[Row]:
    few = bench.size(1000, quick=2)
    many = 10 * few
    for layout in ("book", "csv", "xlsx"):
        sides = {size: partial(_seconds, _bestiary(layout, size), size) for size in (few, many)}
        times = bench.interleave(sides, rounds=_ROUNDS, warm_up=False)
        label = f"CPU seconds to read {many:,} stat blocks, {layout}"
        yield Comparison(label, times[many], f"{few:,}", times[few], _IN_STEP)


def _bestiary(layout: str, size: int) -> bytes:
    cast = [_CREATURE | {"name": f"Wader {n}", "ws": n % 97, "w": 1 + n % 41} for n in range(size)]
    written = LAYOUTS[layout](convert(cast, list[Profile]), HEADINGS["English"].split())
    return written.encode() if isinstance(written, str) else bytes(written)


def _seconds(data: bytes, size: int) -> float:
    def read() -> None:
        reading = read_stat_blocks(data)
        require(len(reading.entries) == size, reading.problems[:1])

    return seconds(read, time.process_time)
