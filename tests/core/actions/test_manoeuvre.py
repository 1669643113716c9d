import pytest

from tests.table import duel


@pytest.mark.parametrize(
    ("rolls", "fields", "places"),
    [
        ([1, 90], {}, [(0, 0), (4, 0)]),
        ([1, 90], {"follow": True}, [(2, 0), (4, 0)]),
        ([1, 90], {"to": (2, 2)}, [(0, 0), (2, 2)]),
        ([90, 90], {"follow": True}, [(0, 0), (2, 0)]),
    ],
)
def test_act_13_a_win_shifts_the_foe_2_yards_with_no_free_attacks(rolls, fields, places):
    fight = duel()
    fight.do("manoeuvre", target="bob", weapon_skill=rolls, **fields)
    assert ([fight["ann"].at, fight["bob"].at], fight["ann"].halves) == (places, 1)


def test_act_13_nobody_is_shifted_further_or_into_another_or_out_of_a_grapple():
    fight = duel(cat={"side": "red", "at": (4, 0)})
    fight.refuses("too_far", "ACT-13", "manoeuvre", target="bob", to=(2, 3))
    fight.refuses("occupied", "ACT-13", "manoeuvre", target="bob")
    fight.do("set_grapple", who="cat", holds="bob")
    fight.refuses("in_a_grapple", "ACT-13", "manoeuvre", target="bob", to=(2, 2))
