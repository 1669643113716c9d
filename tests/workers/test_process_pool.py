import os
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from affray.workers.process_pool import ProcessPool


def test_work_is_done_elsewhere_at_a_lower_priority():
    with ProcessPool(1, niceness=3) as processes:
        assert processes.submit(os.getpid).result() != os.getpid()
        assert processes.submit(os.nice, 0).result() == min(19, os.nice(0) + 3)


def test_a_process_that_dies_is_replaced():
    with ProcessPool(1) as processes:
        with pytest.raises(BrokenProcessPool):
            processes.submit(os._exit, 1).result()
        assert processes.submit(abs, -2).result() == 2


def test_closing_does_not_wait_for_work_under_way():
    with ProcessPool(1) as processes:
        endless = processes.submit(time.sleep, 3600)
    assert isinstance(endless.exception(), BrokenProcessPool)
    with pytest.raises(BrokenProcessPool):
        processes.submit(abs, 1)
