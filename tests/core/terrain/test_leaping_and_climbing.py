"""Leaps, jumps and climbs among terrain. Ann leaps 7 yards and 2 high, and climbs 2 a pass."""

import pytest

from affray.core.legal import legal_actions
from affray.core.odds.action import action_odds
from affray.events.commands.actions import Leap
from affray.events.commands.terrain import Climb
from tests.core.geometry.maps import across, box, wall
from tests.core.terrain.fields import among, overruled, preview

ROOF = box(-20, -400, 4, 400, elevation=9)
CLIMBER = {"skills": ["scale_sheer_surface"]}


def alley(far=9, **ann):
    return among(ROOF, box(10, -400, 30, 400, elevation=far), ann=ann)


def cliff(height, **others):
    return among(box(1, -400, 20, 400, elevation=height), ann=CLIMBER, **others)


def test_ter_5_a_short_leap_falls_as_far_as_the_map_says():
    fight = alley()
    leapt = fight.do("leap", to=(10.5, 0), run_up=4, leap=55, fall=1)
    assert (leapt.one("fell", "yards"), fight["ann"].at, fight["ann"].elevation) == (9, (9, 0), 0)


def test_a_leap_is_previewed_with_its_gap_chance_and_fall():
    seen = preview(alley(), "leap", to=(10.5, 0), run_up=4)
    assert (seen.gap, seen.take_off, seen.chance, seen.fall) == (6.5, (4, 0), 0.43, 9)


@pytest.mark.parametrize(("drop", "falls"), [(3, [3]), (0, [])])
def test_a_typed_drop_wins(drop, falls):
    leapt = alley().send("leap", to=(10.5, 0), run_up=4, drop=drop, leap=55, fall=1)
    assert [fell["yards"] for fell in leapt.all("fell")] == falls


def test_a_short_leap_that_still_reaches_the_far_roof_is_no_fall():
    fight = alley()
    assert not fight.do("leap", to=(11, 0), run_up=4, leap=45).one("leapt", "cleared")
    assert (fight["ann"].at, fight["ann"].elevation) == ((10, 0), 9)


def test_clearing_a_gap_onto_lower_ground_is_a_jump_down():
    leapt = alley(far=4).do("leap", to=(10.5, 0), run_up=4, leap=5, agility=[1, 99], fall=1)
    assert leapt.one("fell", "yards") == 2


def test_a_roof_too_high_for_the_leap_drops_him_before_it():
    fight = alley(far=12)
    assert fight.do("leap", to=(10.5, 0), run_up=4, leap=5, fall=1).one("fell", "yards") == 9
    assert fight["ann"].at == (9.5, 0)


def test_a_leap_never_ends_on_a_wall():
    fight = among(across(3, height=1))
    fight.do("leap", to=(4, 0), leap=45)
    assert fight["ann"].at == (2.5, 0)


def test_the_run_up_must_be_walkable_and_no_leap_passes_a_wall_with_no_height():
    assert "drop of 9" in overruled(alley(), "blocked", "TER-5", "leap", to=(11, 0), run_up=5)
    cracked = among(wall((2, -9), (2, -0.05)), wall((2, 0.05), (2, 9)))
    assert "a wall" in overruled(cracked, "blocked", "TER-5", "leap", to=(3, 0))


def test_ter_6_the_map_gives_the_height_of_a_jump():
    fight = among(box(-9, -9, 1, 9, elevation=5))
    fight.refuses("too_far", "TER-6", "jump_down", to=(3.1, 0))
    fight.refuses("no_drop", "TER-6", "jump_down", to=(-1, 0))
    assert fight.do("jump_down", to=(3, 0), agility=[1, 99], fall=1).one("fell", "yards") == 2


def test_a_typed_height_works_as_before_but_not_through_a_wall():
    fight = among(box(-9, -9, 1, 9, elevation=9), across(6))
    fight.refuses("blocked", "TER-2", "jump_down", to=(7, 0), height=3)
    fight.do("jump_down", to=(5, 0), height=3, agility=1)
    assert fight["ann"].elevation == 0


def test_ter_7_a_climber_stays_below_until_he_has_gained_the_height():
    fight = cliff(5)
    fight.do("climb", to=(2, 0), test=5)
    fight.do("climb", to=(2, 0), test=40)
    fight.end_turn(2)
    fight.do("climb", to=(2, 0), test=5)
    assert (fight["ann"].at, fight.conditions("ann")) == ((0, 0), {"climbing"})
    fight.do("climb", to=(2.5, 0), test=5)
    assert (fight["ann"].at, fight["ann"].elevation, fight.conditions("ann")) == (
        (2.5, 0),
        5,
        set(),
    )


def test_a_climber_has_no_defence():
    fight = cliff(5, apart=-2)
    fight.do("add_condition", who="ann", condition="parrying_stance")
    fight.do("climb", to=(2, 0), test=5)
    fight.end_turn()
    assert fight.attack("ann", hit=5, damage=1).rolls == ["hit 40", "damage"]


@pytest.mark.parametrize(("height", "falls", "at"), [(9, 2, (0, 0)), (-9, 7, (2, 0))])
@pytest.mark.parametrize("slip", [("climb", {"to": (2, 0), "test": 64}), ("aim", {})])
def test_three_degrees_or_another_action_is_a_fall_from_where_he_is(height, falls, at, slip):
    fight = cliff(height)
    fight.do("climb", to=(2, 0), test=5)
    assert fight.do(slip[0], fall=1, **slip[1]).one("fell", "yards") == falls
    assert (fight["ann"].at, fight.conditions("ann")) == (at, {"prone"})


def test_someone_who_has_gained_nothing_does_not_fall():
    fight = cliff(9)
    fight.do("climb", to=(2, 0), test=40)
    fight.do("move", to=(-2, 0))
    assert (fight["ann"].at, fight.conditions("ann")) == ((-2, 0), set())


def test_a_climb_passes_one_wall_that_has_a_top():
    among(across(1, height=2), ann=CLIMBER).do("climb", to=(2, 0), test=5)
    overruled(among(across(1)), "blocked", "TER-7", "climb", to=(2, 0))
    overruled(
        among(across(1, height=1), across(2, height=1)), "blocked", "TER-7", "climb", to=(3, 0)
    )
    overruled(cliff(4), "too_far", "TER-7", "climb", to=(3.5, 0))
    overruled(cliff(4), "nothing_to_climb", "TER-7", "climb", to=(-1, 0))


def test_a_ruling_that_moves_a_climber_or_takes_his_wall_away_does_not_hurt():
    for ruling, fields in [
        ("set_position", {"who": "ann", "at": (-3, 0)}),
        ("remove_terrain", {"ids": ["area-1"]}),
    ]:
        fight = cliff(9)
        fight.do("climb", to=(2, 0), test=5)
        fight.do(ruling, **fields)
        assert fight.conditions("ann") == set()


def test_a_climb_is_offered_beside_a_step_and_on_its_very_edge():
    for at, offered in [((-3, 0), []), ((0, 0), [(1.5, 0)]), ((1, 0), [(0.5, 0)])]:
        fight = cliff(4)
        fight.do("set_position", who="ann", at=at)
        commands = [offer.command for offer in legal_actions(fight.state)]
        assert [command.to for command in commands if command.tag == "climb"] == offered


def test_a_climber_who_is_knocked_down_falls_once():
    for ruling, fields in [("add_condition", {"condition": "prone"}), ("fall", {"yards": 2})]:
        fight = cliff(9)
        fight.do("climb", to=(2, 0), test=5)
        assert fight.do(ruling, who="ann", fall=1, **fields).one("fell", "yards") == 2


def test_the_odds_of_a_climb_and_of_a_leap_follow_the_map():
    fight = cliff(-9)
    climb = action_odds(fight.state, Climb(actor="ann", to=(2, 0))).outcomes
    assert climb == pytest.approx({"over": 0, "gained": 0.34, "stuck": 0.29, "fell": 0.37})
    leap = Leap(actor="ann", to=(8, 0), run_up=4)
    assert action_odds(among(across(6, height=2)).state, leap).outcomes["cleared"] == pytest.approx(
        0.43
    )


@pytest.mark.parametrize(("brink", "run_up"), [(3, None), (5, 4.9), (6.55, 6.5), (11, 8)])
def test_the_preview_of_a_leap_gives_the_run_up_to_the_brink(brink, run_up):
    fight = among(box(brink, -9, brink + 2, 9, elevation=-5))
    assert preview(fight, "leap", to=(brink + 3, 0)).run_up == run_up
    assert preview(fight, "leap", to=(brink + 3, 0), run_up=run_up).blocked is None
