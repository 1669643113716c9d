import os
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from affray.workers.process_pool import ProcessPool, cpu_quotas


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


@pytest.mark.parametrize(
    ("membership", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, [2]),
        ("0::/", {"cpu.max": "max 100000"}, []),
        ("0::/pod/app", {"pod/cpu.max": "50000 100000", "pod/app/cpu.max": "max 100000"}, [1]),
        ("3:cpu:/docker/1", {"cpu/cpu.cfs_quota_us": "300", "cpu/cpu.cfs_period_us": "100"}, [3]),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, []),
    ],
)
def test_a_containers_cpu_quota_is_read_in_whole_cores(tmp_path, membership, files, quotas):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert list(cpu_quotas(tmp_path)) == quotas
