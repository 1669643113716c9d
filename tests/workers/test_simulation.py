import time

import pytest

from affray.workers.process_pool import ProcessPool
from affray.workers.simulation import simulate
from tests.table import Fight


def test_a_simulation_that_is_given_up_frees_its_process_in_the_middle_of_a_run():
    fight = Fight(dice="auto")
    for side in ("red", "blue"):  # Nobody can fall, so each run is 100 rounds of 120 turns.
        fight.join(side, side, count=60, w=1000, t=90, a=5)
    told = []

    def give_up(runs):
        told.append(runs)
        raise TimeoutError

    with ProcessPool(1) as processes:
        before = processes.submit(time.process_time).result()
        with pytest.raises(TimeoutError):
            simulate(fight.state, 100, "seed", processes, give_up)
        assert told == [0]
        assert processes.submit(time.process_time).result() - before < 2
