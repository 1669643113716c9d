"""Play a fight out many times, in batches, here or in other processes."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice

from affray.core.odds.fight import FightOdds, Tally, fight_odds, play_runs
from affray.core.state import State
from affray.events.refusal import Refusal
from affray.workers.process_pool import ProcessPool, check_wanted

_COMBATANTS_A_BATCH = 60  # Some 50 ms: often enough to report progress, and to give up.
_BATCHES_AHEAD = 3
_LONGEST_SILENCE = 0.2  # Seconds. One run of a great battle can take far longer.


def simulate(
    state: State,
    runs: int,
    seed: str,
    processes: ProcessPool | None = None,
    progress: Callable[[int], None] | None = None,
) -> FightOdds:
    """`progress` is told the size of each batch as it ends, or 0, and may raise to give up."""
    if not state.combatants:
        problem = "Nobody is in the fight at that point."
        raise Refusal("nobody_here", problem, "Add combatants, or choose another moment.")
    size = max(1, _COMBATANTS_A_BATCH // len(state.combatants))
    batches = (range(first, min(runs, first + size)) for first in range(0, runs, size))
    whole = Tally()

    def add(tally: Tally) -> None:
        whole.add(tally)
        if progress:
            progress(tally.runs)

    if processes:
        _share_out(processes, state, seed, batches, add)
    else:
        for batch in batches:
            add(play_runs(state, seed, batch))
    return fight_odds(state, whole)


def _share_out(
    processes: ProcessPool,
    state: State,
    seed: str,
    batches: Iterator[range],
    add: Callable[[Tally], None],
) -> None:
    """Only a few are sent ahead, so that others get their turn. If `add` raises, they stop."""
    sent: set[Future[Tally]] = set()
    with losing_a_process(), processes.job() as job:
        check = partial(check_wanted, job)
        while True:
            more = islice(batches, _BATCHES_AHEAD * processes.size - len(sent))
            sent |= {processes.submit(play_runs, state, seed, batch, check) for batch in more}
            if not sent:
                return
            done, sent = wait(sent, _LONGEST_SILENCE, FIRST_COMPLETED)
            for tally in [future.result() for future in done] or [Tally()]:
                add(tally)


@contextmanager
def losing_a_process() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        problem = "A process that was working out the odds has been stopped."
        raise Refusal("odds_interrupted", problem, "Ask again.") from None
