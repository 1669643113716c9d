"""What a command costs late in a fight, beside early in one. One client, in a warm process."""

from collections.abc import Iterator
from functools import partial

from affray.events.store import open_store
from affray.workers.handler import Handler
from benchmarks import fights
from benchmarks.harness import STORES, Bench, require, seconds
from benchmarks.report import Comparison, Goal, Row

_GOAL = Goal(1.2, 1, at_most=True)
_YOUNG_FIGHTS = 3


def measure(bench: Bench) -> Iterator[Row]:
    """No two commands cost the same, so each round takes 300 from either age, turn about."""
    early, late = bench.size(100, quick=20), bench.size(10_000, quick=40)
    length = late + bench.rounds * _YOUNG_FIGHTS * early
    for kind in STORES:
        handler = Handler(bench.stack.enter_context(open_store(bench.store_url(kind))))
        old = _costs(handler, "old", 0, late, length)
        late_costs, early_costs = [], []
        for number in range(bench.rounds):
            pairs = [
                (next(old), cost)
                for seed in range(1 + number * _YOUNG_FIGHTS, 1 + (number + 1) * _YOUNG_FIGHTS)
                for cost in _costs(handler, f"young {seed}", seed, early // 2, early * 3 // 2)
            ]
            late_costs.append(1e6 * sum(cost for cost, _ in pairs) / len(pairs))
            early_costs.append(1e6 * sum(cost for _, cost in pairs) / len(pairs))
        label = f"µs for command {late:,}, {kind}"
        yield Comparison(label, late_costs, f"command {early}", early_costs, _GOAL)


def _costs(handler: Handler, name: str, seed: int, after: int, until: int) -> Iterator[float]:
    """The seconds that each command takes, in a fight that is stored up to `after`."""
    handler.store.append(name, fights.fight(until, seed)[:after], None)
    handler.current(name)
    for command in fights.commands(until, seed)[after:]:
        yield seconds(partial(_send, handler, name, command))


def _send(handler: Handler, name: str, command: bytes) -> None:
    error = handler.handle(name, command).error
    require(error is None, error)
