"""Natural healing (HEA-1)."""

import pytest

from affray.core.rules.resting import rested
from affray.events.profile import Carried


@pytest.mark.parametrize(
    ("wounds", "days", "after"),
    [(4, 1, 5), (4, 30, 12), (3, 6, 3), (3, 7, 4), (3, 9, 6), (0, 28, 4), (None, 1, 12)],
)
def test_the_heavily_wounded_heal_by_the_week_and_others_by_the_day(wounds, days, after):
    assert rested(Carried(wounds=wounds), 12, days).wounds == after


def test_short_rests_add_up_to_a_long_one():
    carried = Carried(wounds=2)
    for _ in range(16):
        carried = rested(carried, 12, 1)
    assert carried == rested(Carried(wounds=2), 12, 16) == Carried(wounds=6)
