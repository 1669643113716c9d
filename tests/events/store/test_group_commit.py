from concurrent.futures import ThreadPoolExecutor

import pytest

from affray.events.store.group_commit import GroupCommit
from tests.waiting import eventually


def test_writes_that_arrive_during_a_flush_share_the_next_and_keep_their_own_errors():
    groups = []

    def flush(writes):
        groups.append(sorted(writes))
        if writes == [0]:
            eventually(lambda: len(grouped._gathering.writes) == 5)
        return [KeyError(write) if write == 3 else None for write in writes]

    grouped = GroupCommit(flush)
    with ThreadPoolExecutor(6) as pool:
        pool.submit(grouped.submit, 0)
        eventually(lambda: groups)
        later = [pool.submit(grouped.submit, write) for write in range(1, 6)]
    assert groups == [[0], [1, 2, 3, 4, 5]]
    assert [bool(write.exception()) for write in later] == [False, False, True, False, False]


def test_a_failed_flush_does_not_stop_later_ones():
    grouped = GroupCommit(lambda writes: [None for write in writes if 1 / write])
    with pytest.raises(ZeroDivisionError):
        grouped.submit(0)
    assert grouped.submit(1) is None
