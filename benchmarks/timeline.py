"""What a step along the timeline costs in a long fight, beside a short one, and the file's size."""

from collections.abc import Iterator
from functools import partial

from affray.projections.visibility.audience import GM
from affray.web.dashboard.export import replay_html
from benchmarks.fights import fight
from benchmarks.harness import Bench
from benchmarks.report import Comparison, Goal, Row
from tests.browsing import chromium

_SHORT = 20
_ROUNDS = 15

# Six actions back and six forward again, five times. Each step is drawn and laid out.
_STEP = """async () => {
  const [back, forth] = ["Previous action", "Next action"].map(
    (label) => document.querySelector(`[aria-label="${label}"]`));
  const place = document.querySelector(".place");
  const began = performance.now();
  for (let step = 0; step < 60; step++) {
    const before = place.textContent;
    (step % 12 < 6 ? back : forth).click();
    await new Promise(queueMicrotask);
    document.body.getBoundingClientRect();
    if (place.textContent === before) throw new Error("The timeline did not move.");
  }
  return (performance.now() - began) / 60;
}"""


def measure(bench: Bench) -> Iterator[Row]:
    long = bench.size(2000, quick=_SHORT + 1)
    browser = bench.stack.enter_context(chromium())
    steps, sizes = {}, {}
    for length in (_SHORT, long):
        file = bench.path().with_suffix(".html")
        sizes[length] = file.write_bytes(replay_html("Arena", fight(length), GM).encode())
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{file.as_uri()}#at={length}")
        page.locator(".token").first.wait_for()
        steps[length] = partial(page.evaluate, _STEP)
    costs = bench.interleave(steps, rounds=_ROUNDS)
    label = f"ms for a step along the timeline of {long:,} commands"
    yield Comparison(label, costs[long], f"of {_SHORT}", costs[_SHORT], Goal(2, at_most=True))
    label = f"MB for the HTML export of {long:,} commands"
    yield Comparison(label, [sizes[long] / 1e6], "the limit", [2], Goal(1, at_most=True))
