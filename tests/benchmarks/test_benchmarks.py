"""The benchmarks still run, and measure what they say. No timing is asserted."""

import re
from importlib import import_module

import pytest

from benchmarks.__main__ import MEASURES
from benchmarks.fights import fight
from benchmarks.harness import Bench
from benchmarks.installs import install
from benchmarks.report import PAGE, Comparison, Figure, Goal, tables, with_figures

# The others start servers or browsers, and take a minute more. `./run bench --quick` tries them.
IN_ONE_PROCESS = ("replay", "ageing", "terrain", "casting", "footprint", "statblocks", "stages")


@pytest.mark.parametrize("name", IN_ONE_PROCESS)
def test_a_measure_runs_and_fills_a_line_for_each_row(name):
    with Bench(quick=True) as bench:
        rows = list(import_module(f"benchmarks.{name}").measure(bench))
    printed = tables(rows)
    assert rows
    assert all(printed.count(f"| {row.measure} |") for row in rows)


def test_the_measured_fight_has_blows_shots_flight_and_deaths():
    events = [event for commit in fight(300) for event in commit.events]
    told = {event.tag for event in events}
    assert {"defended", "damaged", "critical_hit", "died", "altitude_changed"} <= told
    assert {event.ranged for event in events if event.tag == "attacked"} == {True, False}


def test_the_sides_take_turns_and_the_first_round_is_not_kept():
    calls = []
    sides = {side: lambda side=side: calls.append(side) or len(calls) for side in "ab"}
    with Bench(quick=False) as bench:
        assert bench.interleave(sides, rounds=2) == {"a": [4, 5], "b": [3, 6]}


@pytest.mark.parametrize(
    ("goal", "verdict"),
    [
        (Goal(2, 3), "≥ 2, 3 | reached"),
        (Goal(1, 2), "≥ 1, 2 | aim met"),
        (Goal(10, 20), "≥ 10, 20 | **missed**"),
        (Goal(1.2, 1, at_most=True), "≤ 1.2, 1 | **missed**"),
        (Goal(3, at_most=True), "≤ 3 | reached"),
    ],
)
def test_the_verdict_goes_by_the_median_of_each_rounds_ratio(goal, verdict):
    rows = [Figure("bytes", [1234.5]), Comparison("rate", [10, 40, 90], "peer", [10, 20, 10], goal)]
    compared, alone = tables(rows, with_goals=True).split("\n\n")
    assert compared.endswith(f"| rate | 40 | peer | 10 | 2 (1 to 9) | {verdict} |")
    assert alone.endswith("| bytes | 1,230 |")
    assert "| 2 (1 to 9) |\n" in tables(rows)


@pytest.mark.parametrize("name", [*MEASURES, "machine"])
def test_new_figures_replace_those_of_their_measure_alone(name):
    page = PAGE.read_text("utf-8")
    before, _, after = re.split(f"<!-- (?:end of )?{name} -->", page)
    written = with_figures(page, name, "| fresh |")
    assert written == f"{before}<!-- {name} -->\n| fresh |\n<!-- end of {name} -->{after}"


def test_a_commit_that_the_clone_lacks_is_named():
    with pytest.raises(SystemExit, match="no commit no-such-commit in this clone"):
        install("no-such-commit")
