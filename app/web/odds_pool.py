"""The server works out odds in other processes, at low priority, so no live fight waits on them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import BoundedSemaphore, Event

from affray.core.state import State
from affray.events.commands import Command
from affray.events.refusal import Refusal
from affray.fights.whatif import Forecast, Point, forecast
from affray.projections.odds import Odds, odds_for
from affray.workers.process_pool import ProcessPool, usable_cores
from affray.workers.simulation import losing_a_process

MOST_SIMULATIONS = 4
MOST_ACTIONS = 16
MOST_SECONDS = 120
_MOST_PROCESSES = 8


class OddsPool:
    """Actions have a process of their own: a GM waits on them, in the middle of a turn."""

    def __init__(self) -> None:
        self._for_fights = ProcessPool(min(usable_cores(), _MOST_PROCESSES), niceness=19)
        self._for_actions = ProcessPool(1, niceness=5)
        self._simulations = BoundedSemaphore(MOST_SIMULATIONS)
        self._actions = BoundedSemaphore(MOST_ACTIONS)

    def action(self, state: State, command: Command) -> Odds:
        with _admitted(self._actions), losing_a_process():
            return self._for_actions.submit(odds_for, state, command).result()

    def fights(
        self, points: Callable[[], Sequence[Point]], runs: int, seed: str, abandoned: Event
    ) -> list[Forecast]:
        deadline = time.monotonic() + MOST_SECONDS

        def go_on(_: int) -> None:
            if abandoned.is_set() or time.monotonic() > deadline:
                problem = f"The simulation was not done in {MOST_SECONDS} seconds."
                raise Refusal("too_slow", problem, "Ask for fewer runs, or use the command line.")

        with _admitted(self._simulations):
            return forecast(points(), runs, seed, self._for_fights, go_on)

    def close(self) -> None:
        self._for_fights.close()
        self._for_actions.close()


@contextmanager
def _admitted(places: BoundedSemaphore) -> Iterator[None]:
    if not places.acquire(blocking=False):
        problem = "The server is working out too many odds already."
        raise Refusal("odds_busy", problem, "Ask again in a moment.")
    try:
        yield
    finally:
        places.release()
