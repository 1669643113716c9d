"""Measure Affray beside its peers, and print the tables of docs/benchmarks.md."""

import argparse
import os
import sys
import time
from importlib import import_module

from benchmarks.harness import Bench
from benchmarks.installs import FIRST_RELEASE
from benchmarks.report import PAGE, machine, tables, with_figures

# Each is a module here, with a function `measure`.
MEASURES = (
    "doors",
    "lag",
    "rules",
    "replay",
    "commands",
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
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help=f"the commit, or the folder of a checkout, to compare with (default: {FIRST_RELEASE})",
    )
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)}. Choose from {', '.join(MEASURES)}.")
    if options.write and options.quick:
        parser.error("--quick measures nothing, so there is nothing to --write.")
    against = options.against or (None if options.quick else FIRST_RELEASE)
    print(f"{machine()} Load average: {os.getloadavg()[0]:.1f}.", end="\n\n")
    for name in options.measures or MEASURES:
        began = time.monotonic()
        with Bench(quick=options.quick, against=against) as bench:
            rows = list(import_module(f"benchmarks.{name}").measure(bench))
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
        print(tables(rows, with_goals=True), end="\n\n", flush=True)
        if options.write:
            page = with_figures(PAGE.read_text("utf-8"), name, tables(rows))
            PAGE.write_text(with_figures(page, "machine", machine()), "utf-8")


if __name__ == "__main__":
    main()
