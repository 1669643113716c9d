"""Moves, charges, flight and pushes among terrain."""

import pytest

from tests.core.geometry.maps import across, box, wall
from tests.core.terrain.fields import among, overruled, preview
from tests.table import duel, flier

ROOM = wall((-3, -3), (3, -3), (3, 3), (-3, 3), (-3, -3))
MUD = box(2, -400, 5, 400, difficult=True)
ROOF = box(-20, -400, 1, 400, elevation=6)


def test_ter_2_a_move_takes_the_shortest_way_and_records_it():
    moved = among(wall((2, -2), (2, 9))).do("move", to=(4, 0)).one("moved")
    assert (moved["path"][0], moved["path"][-1], moved["yards"]) == ([0, 0], [4, 0], 5.89)
    assert all(y < -2 for _, y in moved["path"][1:-1])


def test_with_no_terrain_events_have_no_path_and_no_elevation():
    fight = duel(apart=9)
    assert "elevation" not in fight.join("cy", "red", (5, 5), initiative=1).one("joined")
    moved = fight.do("move", to=(0, 4)).one("moved")
    assert moved == {"type": "moved", "who": "ann", "at": [0, 4], "yards": 4}


def test_the_way_round_counts_against_the_limit():
    fight = among(wall((2, -5), (2, 5)))
    assert preview(fight, "move", to=(4, 0)).blocked.at == (2, 0)
    said = overruled(fight, "too_far", "TER-2", "move", to=(4, 0))
    assert "a wall is in the way, and the way round is 11.1" in said


@pytest.mark.parametrize("action", ["move", "run", "disengage"])
@pytest.mark.parametrize(
    ("terrain", "cause"), [(ROOM, "a wall"), (box(-2, -2, 2, 2, elevation=4), "a drop of 4 yards")]
)
def test_with_no_way_the_refusal_names_what_is_in_the_way(action, terrain, cause):
    assert f"{cause} is in the way" in overruled(
        among(terrain), "blocked", "TER-2", action, to=(5, 0)
    )


def test_heading_for_someone_follows_the_way_round_and_ends_in_reach():
    fight = among(wall((1, -400), (1, 6)), apart=2)
    fight.do("move", target="bob")
    assert fight["ann"].at[0] > 1
    fight.do("move", target="bob")
    fight.end_turn(2)
    fight.attack("bob", hit=99)


def test_the_ethereal_pass_through_walls_but_not_off_roofs():
    fight = among(ROOM, box(6, -9, 9, 9, elevation=4), ann={"talents": ["ethereal"]})
    assert fight.do("move", to=(5, 0)).one("moved", "yards") == 5
    fight.refuses("blocked", "TER-2", "move", to=(7, 0))


def test_ter_3_difficult_ground_counts_twice_and_bars_a_run():
    fight = among(MUD)
    assert preview(fight, "move", to=(6, 0)).cost == 9
    fight.refuses("too_far", "TER-3", "move", to=(6, 0))
    fight.refuses("difficult_terrain", "TER-3", "run", to=(6, 0))
    assert fight.do("move", target="bob").one("moved", "at", "difficult") == ([5, 0], 3)


def test_difficult_terrain_on_the_command_applies_instead():
    among(MUD).do("move", to=(4, 0), difficult_terrain=True)


def test_difficult_ground_shortens_a_charge():
    among(MUD, apart=15).do("charge", target="bob", hit=99)
    among(MUD, apart=15.5).refuses("too_far", "TER-3", "charge", target="bob")


def test_a_charge_round_a_corner_needs_four_straight_yards():
    corner = wall((5, -400), (5, 1))
    overruled(among(corner, apart=8), "not_straight", "TER-3", "charge", target="bob")
    fight = among(corner, apart=10)
    fight.do("charge", target="bob", hit=99)
    assert fight["ann"].at == pytest.approx((8.05, 0.45), abs=0.02)


def test_no_charge_goes_through_a_wall_or_strikes_through_one():
    assert "a wall" in overruled(among(ROOM, apart=10), "blocked", "TER-3", "charge", target="bob")
    screen = among(wall((9, 1), (12, 1)), apart=10)
    screen.refuses("out_of_reach", "TER-12", "charge", target="bob", to=(10, 2))


def test_ter_4_a_flier_clears_what_his_altitude_allows_and_ignores_mud():
    fight = among(
        MUD,
        across(6, height=2),
        across(13, height=15),
        across(16, height=900),
        across(20),
        ann=flier(),
    )
    fight.refuses("too_far", "TER-2", "move", to=(7, 0))
    fight.do("move", to=(12, 0), altitude="hovering")
    fight.refuses("too_far", "TER-4", "move", to=(14, 0))
    fight.do("move", to=(14, 0), altitude="low")
    fight.end_turn(2)
    fight.refuses("too_far", "TER-4", "move", to=(17, 0))
    fight.do("move", to=(17, 0), altitude="high")
    fight.refuses("too_far", "TER-4", "move", to=(21, 0))


def test_a_hoverer_who_stops_over_lower_ground_has_sunk_with_it():
    fight = among(ROOF, ann=flier("hovering"))
    fight.do("move", to=(3, 0))
    assert (fight["ann"].elevation, fight["ann"].altitude, fight["ann"].wounds) == (
        0,
        "hovering",
        12,
    )
    assert "a rise of 6" in str(fight.refuses("blocked", "TER-4", "move", to=(0, 0)))


def test_ter_8_nobody_is_pushed_into_a_wall_or_up_a_step():
    for obstacle in (across(3, height=1), across(4), box(3, -9, 9, 9, elevation=1.5)):
        fight = among(obstacle, apart=2)
        overruled(fight, "blocked", "TER-8", "manoeuvre", target="bob")


def test_a_push_over_an_edge_is_a_fall_and_the_pusher_does_not_follow():
    fight = among(ROOF, apart=1)
    assert preview(fight, "manoeuvre", target="bob").fall == 6
    pushed = fight.do("manoeuvre", target="bob", follow=True, weapon_skill=[1, 99], fall=2)
    assert pushed.one("fell", "who", "yards") == ("bob", 6)
    assert (fight["bob"].elevation, fight["ann"].at) == (0, (0, 0))


def test_nobody_falls_down_stairs_and_a_hoverer_only_sinks():
    stairs = box(0, -1, 4, 1, stairs=True)
    for fight in (among(ROOF, stairs, apart=1), among(ROOF, apart=1, bob=flier("hovering"))):
        fight.do("manoeuvre", target="bob", weapon_skill=[1, 99])
        assert (fight["bob"].elevation, fight["bob"].wounds) == (0, 12)


def test_a_frenzied_fighter_may_go_the_long_way_round():
    fight = among(wall((1, -400), (1, 6)), apart=2)
    fight.do("add_condition", who="ann", condition="frenzied")
    fight.do("move", to=(0, 5))
    fight.refuses("frenzied", "TAL-1/Frenzy", "move", to=(0, 1))
