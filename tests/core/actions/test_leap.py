import pytest

from tests.table import flier, given


def alone(options=None, **fields):
    return given(options, ann={"side": "red", "at": (0, 0)} | fields)


def test_lep_1_a_run_up_is_from_4_yards_to_twice_movement():
    for yards in (3.9, 8.1):
        alone().refuses("bad_run_up", "LEP-1", "leap", to=(12, 0), run_up=yards)
    for yards in (4, 8):
        assert (
            alone().do("leap", to=(12, 0), run_up=yards, leap=1).one("leapt", "gap") == 12 - yards
        )


@pytest.mark.parametrize(("roll", "yards"), [(1, 7), (34, 7), (43, 7), (44, 6), (64, 4), (100, 1)])
def test_lep_2_a_running_leap_is_movement_plus_strength_bonus_less_a_yard_a_degree(roll, yards):
    assert alone().do("leap", to=(11, 0), run_up=4, leap=roll).one(
        "leapt", "distance", "cleared"
    ) == (yards, yards == 7)


def test_lep_2_a_leap_is_never_under_a_yard():
    assert alone(s=10).do("leap", to=(11, 0), run_up=4, leap=100).one("leapt", "distance") == 1


def test_lep_3_an_acrobat_may_test_fellowship_instead():
    alone().refuses("skill_missing", "LEP-3", "leap", to=(2, 0), acrobat=True)
    for choice, number in ((True, 26), (False, 34)):
        leap = alone(skills=["Performer (Acrobat)"]).do("leap", to=(2, 0), acrobat=choice, leap=1)
        assert leap.rolls == [f"leap {number}"]


@pytest.mark.parametrize(("roll", "yards"), [(1, 4), (44, 3), (54, 3), (64, 2), (100, 1)])
def test_lep_4_a_standing_leap_is_halved_and_rounded_up_after_the_degrees(roll, yards):
    assert alone().do("leap", to=(9, 0), leap=roll).one("leapt", "distance") == yards


@pytest.mark.parametrize(
    ("m", "roll", "height"),
    [(6, 1, 4), (6, 43, 4), (6, 54, 2), (6, 100, 1), (3, 100, 1), (2, 1, 0), (1, 100, 0)],
)
def test_lep_5_height_is_movement_less_2_less_degrees_and_is_never_halved(m, roll, height):
    assert alone(m=m).do("leap", to=(1, 0), leap=roll).one("leapt", "height") == height


@pytest.mark.parametrize(
    ("roll", "size"), [(34, (7, 2)), (35, (6, 1)), (44, (6, 1)), (54, (5, 0)), (100, (1, 0))]
)
def test_lep_5_by_option_any_failure_loses_a_yard_and_height_can_reach_0(roll, size):
    leap = alone({"leap_minimum_is_loss": True}).do("leap", to=(5, 0), run_up=4, leap=roll)
    assert leap.one("leapt", "distance", "height") == size


def test_lep_6_a_leap_is_a_full_action_that_ends_at_its_landing_point():
    fight = alone()
    fight.do("leap", to=(3, 4), run_up=4, drop=30, leap=1)
    assert (fight["ann"].at, fight["ann"].halves, fight["ann"].wounds) == ((3, 4), 0, 12)


def test_lep_6_a_short_leap_with_no_drop_ends_on_the_line_and_upright():
    fight = alone()
    fight.do("leap", to=(9, 12), run_up=4, leap=44)
    assert (fight["ann"].at, fight.conditions("ann")) == ((6, 8), set())


def test_lep_6_a_leap_starts_on_the_ground_and_lands_beyond_its_run_up():
    alone(**flier("hovering")).refuses("not_on_the_ground", "LEP-6", "leap", to=(2, 0))
    alone().refuses("no_landing_point", "LEP-6", "leap")
    alone().refuses("no_movement", "LEP-6", "leap", to=(4, 0), run_up=4)


def test_act_14_jumping_down_takes_an_agility_test_for_each_3_yards_or_part():
    fight = alone()
    assert fight.do("jump_down", height=7, agility=[1, 1, 1]).rolls == ["agility 32"] * 3
    assert (fight["ann"].halves, fight.conditions("ann")) == (0, set())


def test_act_14_at_the_first_failure_he_falls_the_height_that_is_left():
    assert alone().do("jump_down", height=10, agility=[1, 90], fall=1).one("fell", "yards") == 7
