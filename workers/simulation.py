"""Play a fight out many times, in batches, here or in other processes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice

from affray.core.odds.fight import FightOdds, Tally, fight_odds, play_runs
from affray.core.state import State
from affray.events.refusal import Refusal
from affray.workers.process_pool import ProcessPool

_COMBATANTS_A_BATCH = 60  # Some 50 ms: often enough to report progress, and to give up.
_BATCHES_AHEAD = 3


def simulate(
    state: State,
    runs: int,
    seed: str,
    processes: ProcessPool | None = None,
    progress: Callable[[int], None] | None = None,
) -> FightOdds:
    """`progress` is told the size of each batch as it ends, and may raise to give up."""
    if not state.combatants:
        problem = "Nobody is in the fight at that point."
        raise Refusal("nobody_here", problem, "Add combatants, or choose another moment.")
    size = max(1, _COMBATANTS_A_BATCH // len(state.combatants))
    batches = (range(first, min(runs, first + size)) for first in range(0, runs, size))
    tallies: Iterable[Tally]
    if processes:
        tallies = _shared_out(processes, state, seed, batches)
    else:
        tallies = (play_runs(state, seed, batch) for batch in batches)
    whole = Tally()
    for tally in tallies:
        whole.add(tally)
        if progress:
            progress(tally.runs)
    return fight_odds(state, whole)


def _shared_out(
    processes: ProcessPool, state: State, seed: str, batches: Iterator[range]
) -> Iterator[Tally]:
    """Only a few are sent ahead, so others get their turn, and one that gives up leaves little."""
    sent: set[Future[Tally]] = set()
    with losing_a_process():
        while True:
            more = islice(batches, _BATCHES_AHEAD * processes.size - len(sent))
            sent |= {processes.submit(play_runs, state, seed, batch) for batch in more}
            if not sent:
                return
            done, sent = wait(sent, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)


@contextmanager
def losing_a_process() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        problem = "A process that was working out the odds has been stopped."
        raise Refusal("odds_interrupted", problem, "Ask again.") from None
