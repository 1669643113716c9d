"""Events replayed into state, from a store with nothing cached but the operating system's pages."""

from collections.abc import Callable, Iterator
from functools import partial

from affray.core.history import state_at
from affray.core.state import State
from affray.events.store import Store, open_store
from benchmarks import peer
from benchmarks.fights import fight
from benchmarks.harness import STORES, Bench, require, seconds
from benchmarks.report import Comparison, Goal, Row

_IN_STEP = Goal(1.2, 1, at_most=True)
_ROUNDS = 15


def measure(bench: Bench) -> Iterator[Row]:
    length = bench.size(10_000, quick=50)
    logs = {"long": fight(length), "short": fight(length)[: length // 10]}
    replays: dict[tuple[str, str], Callable[[], State]] = {}
    for kind in STORES:
        store = bench.stack.enter_context(open_store(bench.store_url(kind)))
        for name, commits in logs.items():
            store.append(name, commits, None)
            replays[kind, name] = partial(_replay, store, name)
    for set_up in (peer.STOCK, peer.MSGSPEC, peer.PACKED):
        theirs = bench.stack.enter_context(peer.Peer(set_up, bench.path()))
        theirs.save("long", [commit.events for commit in logs["long"]])
        replays[set_up, "long"] = partial(theirs.replay, "long")

    def rate(side: str, name: str) -> float:
        return sum(len(commit.events) for commit in logs[name]) / seconds(replays[side, name])

    for (side, name), replay in replays.items():
        require(replay() == state_at(logs[name]), f"{side} replays to another state.")
    rates = bench.interleave({key: partial(rate, *key) for key in replays}, rounds=_ROUNDS)
    for kind, set_up in (
        ("SQLite", peer.STOCK),
        ("SQLite", peer.MSGSPEC),
        ("SQLite", peer.PACKED),
        ("Redis", peer.PACKED),
    ):
        label = f"events replayed a second, {kind}"
        yield Comparison(label, rates[kind, "long"], set_up, rates[set_up, "long"])
    for kind in STORES:
        long, short = ([1e6 / each for each in rates[kind, name]] for name in logs)
        label = f"µs to replay an event of {length:,} commands, {kind}"
        yield Comparison(label, long, f"of {length // 10:,}", short, _IN_STEP)


def _replay(store: Store, name: str) -> State:
    return state_at(store.read(name))
