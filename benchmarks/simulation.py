"""Simulated fights on two cores beside one, and the time that exact odds take."""

import time
from collections.abc import Iterator, Mapping
from functools import partial

from affray.core.history import state_at
from affray.core.odds.action import action_odds
from affray.events.commands.actions import Action
from affray.events.commands.parsing import read_command
from affray.workers.process_pool import ProcessPool
from affray.workers.simulation import simulate
from benchmarks import fights
from benchmarks.harness import Bench, require, seconds
from benchmarks.report import Comparison, Figure, Goal, Row
from tests.table import Fight, duel

_GOAL = Goal(1.7, 1.9)
_FLIER = {"fly": 8, "talents": ["flier"], "altitude": "low"}
_GUARD = {"skills": ["dodge_blow"], "armour": {"head": 1, "body": 2}}


def measure(bench: Bench) -> Iterator[Row]:
    yield from _on_two_cores(bench)
    for name, (fight, fields) in list(_actions().items())[: 1 if bench.quick else None]:
        action = read_command({"actor": "ann", "target": "bob", **fields})
        assert isinstance(action, Action)
        work = partial(action_odds, fight.state, action)
        times = [1000 * seconds(work, time.process_time) for _ in range(min(3, bench.rounds))]
        yield Figure(f"CPU ms for the odds of {name}", times)


def _on_two_cores(bench: Bench) -> Iterator[Row]:
    """One core plays in this process, so it pays for no messages."""
    state, runs = state_at(fights.fight(fights.OPENING - 1)), bench.size(160, quick=4)
    pair, answers = bench.stack.enter_context(ProcessPool(2)), []

    def rate(processes: ProcessPool | None) -> float:
        return runs / seconds(lambda: answers.append(simulate(state, runs, "seed", processes)))

    def ceiling() -> float:
        """Two runs that share nothing show how much of a second core the machine really gives."""
        halves = (pair.submit(simulate, state, runs // 2, "seed", None) for _ in range(2))
        return runs / seconds(lambda: [half.result() for half in list(halves)])

    rates = bench.interleave({1: partial(rate, None), 2: partial(rate, pair), "apart": ceiling})
    require(all(answer == answers[0] for answer in answers), "The cores disagree on the odds.")
    label = "simulated fights a second"
    yield Comparison(f"{label}, 2 cores", rates[2], "1 core", rates[1], _GOAL)
    yield Comparison(f"{label}, 2 unconnected processes", rates["apart"], "1 core", rates[1])


def _actions() -> dict[str, tuple[Fight, Mapping[str, object]]]:
    attack, swift = {"type": "standard_attack"}, {"type": "swift_attack"}
    crowd = {f"rat {n}": {"side": "blue", "at": (8 + n, 0)} for n in range(8)}
    helpless = duel(bob=_GUARD)
    helpless.do("add_condition", who="bob", condition="helpless")
    return {
        "an attack, with a dodge": (duel(bob=_GUARD), attack),
        "an attack with Impact": (duel({"weapons": ["great_weapon"]}, _GUARD), attack),
        "a force down": (duel(_FLIER, _FLIER, apart=10), {"type": "force_down"}),
        "a shot at a flier": (duel({"weapons": ["bow"]}, _FLIER), attack),
        "an attack on the helpless": (helpless, attack),
        "a swift attack of 5": (duel({"a": 5}, _GUARD), swift),
        "a blunderbuss into 9": (duel({"weapons": ["blunderbuss"]}, apart=6, **crowd), attack),
    }
