"""Results, and the Markdown tables that docs/benchmarks.md takes as they are."""

import os
import platform
import re
import sqlite3
import subprocess
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


class Goal(NamedTuple):
    """Ratios to reach, and to aim for."""

    reach: float
    aim: float | None = None
    at_most: bool = False

    def verdict(self, ratio: float) -> str:
        def meets(bound: float | None) -> bool:
            return bound is not None and (ratio <= bound if self.at_most else ratio >= bound)

        return "aim met" if meets(self.aim) else "reached" if meets(self.reach) else "**missed**"

    def __str__(self) -> str:
        bounds = ", ".join(f"{bound:g}" for bound in (self.reach, self.aim) if bound)
        return f"{'≤' if self.at_most else '≥'} {bounds}"


class Comparison(NamedTuple):
    """Two sides' figures, paired round by round."""

    measure: str
    ours: Sequence[float]
    beside: str
    theirs: Sequence[float]
    goal: Goal | None = None

    def cells(self) -> list[str]:
        ratios = [round(a / b, 2) for a, b in zip(self.ours, self.theirs, strict=True)]
        goal = [str(self.goal), self.goal.verdict(median(ratios))] if self.goal else ["", ""]
        ours, theirs = _number(median(self.ours)), _number(median(self.theirs))
        return [self.measure, ours, self.beside, theirs, _with_spread(ratios), *goal]


class Figure(NamedTuple):
    """A figure that has no peer."""

    measure: str
    values: Sequence[float]

    def cells(self) -> list[str]:
        return [self.measure, _with_spread(self.values)]


Row = Comparison | Figure

_HEADINGS = {
    Comparison: ("measure", "Affray", "beside", "its figure", "ratio", "reach, aim", "verdict"),
    Figure: ("measure", "figure"),
}
_BEFORE_THE_GOALS = 5


def tables(rows: Sequence[Row], *, with_goals: bool = False) -> str:
    """Goals are for whoever tunes Affray, so the page leaves them out."""
    width, found = None if with_goals else _BEFORE_THE_GOALS, []
    for kind, headings in _HEADINGS.items():
        if body := [row.cells() for row in rows if type(row) is kind]:
            lines = (headings, ["---"] * len(headings), *body)
            found.append("\n".join(f"| {' | '.join(cells[:width])} |" for cells in lines))
    return "\n\n".join(found)


def with_figures(page: str, measure: str, figures: str) -> str:
    """The page with new figures between one measure's marks."""
    begin, end = f"<!-- {measure} -->", f"<!-- end of {measure} -->"
    return f"{page[: page.index(begin)]}{begin}\n{figures}\n{page[page.index(end) :]}"


def machine() -> str:
    """The hardware and the versions."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    redis = subprocess.check_output(["redis-server", "--version"], text=True).split()[2]
    return (
        f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}, Redis {redis.removeprefix('v=')}, "
        f"eventsourcing {version('eventsourcing')}."
    )


def _number(value: float) -> str:
    """To three figures, which is more than the spread can bear."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def _with_spread(values: Sequence[float]) -> str:
    spread = f" ({_number(min(values))} to {_number(max(values))})" if len(values) > 1 else ""
    return _number(median(values)) + spread
