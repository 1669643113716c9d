"""How long a page takes to show a long or a crowded fight, beside a small one."""

import time
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser

from affray.events.commit import Commit
from affray.events.store import open_store
from benchmarks import fights
from benchmarks.harness import Bench
from benchmarks.report import Comparison, Goal, Row
from tests.browsing import chromium
from tests.projections.fights import PROFILE, Fight

# The tokens, the narration and the recap are drawn, and the console has its buttons.
_READY = """() =>
  [".above .token", ".narration .line", ".recap", ".console[aria-busy=false] button"].every(
    (part) => document.querySelector(part))"""


def measure(bench: Bench) -> Iterator[Row]:
    long, short = bench.size(10_000, quick=60), bench.size(100, quick=20)
    many, few = bench.size(500, quick=6), bench.size(50, quick=4)
    logs = {
        "long": fights.fight(long),
        "short": fights.fight(short),
        "many": crowd(many),
        "few": crowd(few),
    }
    url = bench.store_url("SQLite")
    store, server = bench.stack.enter_context(open_store(url)), bench.serve(url)
    browser, names = bench.stack.enter_context(chromium()), fights.names()

    def first_screen(log: list[Commit]) -> float:
        """Of a fresh copy, so that the server has nothing of it in a cache."""
        name = next(names)
        store.append(name, log, None)
        return _milliseconds_to_open(browser, f"{server.link}&fight={name}")

    costs = bench.interleave({side: partial(first_screen, log) for side, log in logs.items()})
    label = f"ms to the first screen of {long:,} commands"
    yield Comparison(
        label, costs["long"], f"of {short}", costs["short"], Goal(3, 1.5, at_most=True)
    )
    label = f"ms to the first screen with {many} combatants"
    yield Comparison(label, costs["many"], f"with {few}", costs["few"], Goal(12, 10, at_most=True))


def crowd(size: int) -> list[Commit]:
    """Two armies in ranks of 25, who have each joined by a command and have just begun to fight."""
    joins = (
        {
            "type": "join",
            "who": f"{side} {n + 1}",
            "side": side,
            "at": [facing * (1 + 2 * (n // 25)), 2 * (n % 25)],
            "profile": PROFILE,
        }
        for n in range(size // 2)
        for side, facing in (("Guard", -1), ("Orc", 1))
    )
    log: list[Commit] = Fight(*joins, {"type": "start"}).commits
    return log


def _milliseconds_to_open(browser: Browser, link: str) -> float:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        began = time.perf_counter()
        page.goto(link, wait_until="commit")
        page.wait_for_function(_READY, timeout=120_000)
        return 1000 * (time.perf_counter() - began)
