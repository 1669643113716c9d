"""Measure Affray beside its peers, and print the tables of docs/benchmarks.md."""

import argparse
import sys
import time
from importlib import import_module

from benchmarks.harness import Bench
from benchmarks.report import PAGE, Row, machine, tables, with_figures

# Each is a module here, with a function `measure`.
MEASURES = (
    "replay",
    "commands",
    "doors",
    "ageing",
    "fanout",
    "simulation",
    "terrain",
    "casting",
    "start",
    "footprint",
    "memory",
    "timeline",
    "first_screen",
    "statblocks",
    "stages",
)


def main() -> None:
    parser = argparse.ArgumentParser("./run bench", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    parser.add_argument("--quick", action="store_true", help="only see that they still run")
    parser.add_argument("--write", action="store_true", help=f"put the figures in {PAGE.name}")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)}. Choose from {', '.join(MEASURES)}.")
    if options.write and (options.measures or options.quick):
        parser.error("--write replaces every figure, so it takes a full run.")
    heading = machine()
    rows: list[Row] = []
    for name in options.measures or MEASURES:
        began = time.monotonic()
        with Bench(quick=options.quick) as bench:
            rows += import_module(f"benchmarks.{name}").measure(bench)
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    figures = "\n\n".join([heading, *tables(rows)])
    print(figures)
    if options.write:
        PAGE.write_text(with_figures(PAGE.read_text("utf-8"), figures), "utf-8")


if __name__ == "__main__":
    main()
