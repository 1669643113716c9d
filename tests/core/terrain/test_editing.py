"""Adding, changing and removing terrain, and working doors."""

from itertools import combinations
from math import dist

import pytest

from affray.core.geometry import flaws
from affray.events.terrain import MAX_SEGMENTS
from tests.core.geometry.maps import across, box, door, wall
from tests.core.terrain.fields import PICTURE, among, overruled
from tests.table import PROFILE, Fight, duel

GATE = (wall((4, -400), (4, -1)), door((4, -1), (4, 1), id="gate"), wall((4, 1), (4, 400)))


def test_ter_1_a_feature_with_no_id_is_given_one_that_is_never_reused():
    fight = among(across(5), door((1, 1), (1, 2), id="wall-3"))
    fight.do("remove_terrain", ids=["wall-1"])
    fight.do("add_terrain", features=[across(6), box(8, 0, 9, 1)])
    assert list(fight.state.terrain.by_id) == ["wall-3", "wall-3.1", "area-4"]
    fight.refuses("id_taken", None, "add_terrain", features=[across(7, id="area-4")])
    fight.refuses("unknown_feature", None, "remove_terrain", ids=["area-4", "wall-1"])


def test_terrain_needs_a_map_and_gives_an_empty_fight_one():
    duel(apart=None).refuses("no_map", None, "add_terrain", features=[across(5)])
    fight = Fight()
    fight.do("add_terrain", features=[across(0)])
    fight.join("ann", "red")
    assert fight["ann"].at == (2, 0)


def test_new_ground_and_set_position_change_elevation_and_hurt_nobody():
    fight = among(box(-1, -1, 1, 1, elevation=9, id="roof"))
    assert fight["ann"].elevation == 9
    fight.do("set_position", who="bob", at=(1, 1))
    fight.join("cy", "red", (0, 1), initiative=1)
    assert fight["bob"].elevation == fight["cy"].elevation == 9
    fight.do("remove_terrain", ids=["roof"])
    assert (fight["ann"].elevation, fight["ann"].wounds, fight.state.terrain) == (0, 12, None)
    fight.do("rewind")
    assert fight["ann"].elevation == 9


def test_nobody_joins_stops_or_is_put_on_a_wall():
    fight = among(wall((2, -1), (2, 1), height=1))
    fight.refuses("on_a_wall", "TER-1", "join", who="cy", side="red", at=(2, 0), profile=PROFILE)
    fight.refuses("on_a_wall", "TER-1", "set_position", who="ann", at=(2, 1))
    fight.refuses("on_a_wall", "TER-1", "move", to=(2, 0))
    refusal = fight.refuses("on_a_wall", "TER-1", "add_terrain", features=[across(5), across(0)])
    assert "on top of ann" in str(refusal)


def test_several_who_join_at_once_stay_in_the_room():
    fight = among(wall((10, 0), (15, 0), (15, 5), (10, 5), (10, 0)))
    fight.join("rat", "blue", (14, 4), count=4, initiative=1)
    assert {fight[f"rat {n}"].at for n in range(1, 5)} == {(14, 4), (12, 4), (14, 2), (12, 2)}


def test_before_the_start_a_picture_takes_in_those_who_are_off_it_or_under_its_walls():
    fight, places = Fight(), {"ann": (5, 5), "bob": (10, 5), "cy": (0, -3), "di": (90, 0)}
    for who, at in places.items():
        fight.join(who, "red" if who in ("ann", "cy") else "blue", at, hidden=who == "di")
    fight.join("rider", "red", riding="cy")
    fight.do("add_terrain", features=[across(10)], picture=PICTURE)
    ann, bob, cy, di = (fight[who].at for who in places)
    assert (ann, dist(ann, cy), dist(bob, di), fight["rider"].at) == ((5, 5), 2, 2, cy)
    assert all(10 < x < 20 and 0 < y < 10 for x, y in (bob, di))
    fight.do("rewind")
    assert {who: fight[who].at for who in places} == places


def test_a_second_batch_does_not_crowd_the_first():
    fight = Fight()
    fight.join("rat", "blue", (10, 0), count=3)
    fight.join("rat", "blue", (10, -3), count=3)
    everyone = [one.at for one in fight.state.combatants.values()]
    assert min(dist(*pair) for pair in combinations(everyone, 2)) == 2


@pytest.mark.parametrize("fields", [{}, {"height": 1}])
@pytest.mark.parametrize("x", [4, 4.1])
def test_a_door_that_is_drawn_over_a_wall_makes_a_doorway_in_it(x, fields):
    fight = among(across(4, **fields), door((x, 1), (x, -1), id="gate"))
    assert "closed door" in str(fight.refuses("too_far", "TER-2", "move", to=(6, 0)))
    fight.do("set_door", door="gate", open=True)
    fight.do("set_position", who="bob", at=(4, 0))
    fight.refuses("on_a_wall", "TER-1", "remove_terrain", ids=["gate"])
    fight.do("set_position", who="bob", at=(90, 0))
    assert len(fight.do("move", to=(6, 4)).one("moved")["path"]) > 2
    fight.do("remove_terrain", ids=["gate"])
    assert "a wall" in str(fight.refuses("too_far", "TER-2", "move", to=(0, 0)))


def test_terrain_that_parts_a_grapple_ends_it():
    fight = duel()
    fight.do("set_grapple", who="ann", holds="bob")
    fight.do("add_terrain", features=[across(1, height=1)])
    assert fight["ann"].grapple == "grappling"
    fight.do("add_terrain", features=[box(1.5, -9, 9, 9, elevation=-3)])
    assert fight["ann"].grapple == fight["bob"].grapple == "free"


def test_a_changed_feature_keeps_its_place_in_the_order():
    fight = among(box(5, 5, 9, 9, elevation=2, id="low"), box(-1, -1, 1, 1, elevation=6))
    fight.do("change_terrain", features=[box(-4, -4, 4, 4, elevation=2, id="low")])
    assert (fight["ann"].elevation, fight.state.terrain.features[0].points[0]) == (6, (-4, -4))


def test_a_map_replaces_the_last_in_one_commit():
    fight = among(across(5))
    fight.do("add_terrain", features=[across(7)], picture=PICTURE, clear=True)
    assert (list(fight.state.terrain.by_id), fight.state.terrain.picture.size) == (
        ["wall-2"],
        (20, 10),
    )
    assert "edge of the map" in str(fight.refuses("blocked", "TER-2", "move", to=(-1, 0)))
    fight.do("remove_terrain", picture=True)
    fight.do("move", to=(-1, 0))


@pytest.mark.parametrize(
    ("feature", "said"),
    [
        ({"kind": "area", "points": [(4, 4), (8, 8), (8, 4), (4, 8)]}, "crosses itself at (6, 6)"),
        ({"kind": "area", "points": [(4, 4), (5, 5), (6, 6)]}, "encloses no ground"),
        (wall((4, 4), (4, 4)), "has no length"),
    ],
)
def test_one_bad_shape_refuses_them_all(feature, said):
    refusal = duel().refuses("bad_terrain", None, "add_terrain", features=[across(5), feature])
    assert said in str(refusal)
    assert refusal.field == "features[1].points"


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), 1e9])
def test_a_coordinate_must_be_a_number_on_the_map(bad):
    refusal = duel().refuses("invalid_command", None, "add_terrain", features=[across(bad)])
    assert "features[0].points[0][0]" in str(refusal)


def test_the_largest_map_fits_in_one_command_and_nothing_more_does():
    posts = [wall((n / 3 + 0.1, 5.1234567), (n / 3 + 0.1, 6)) for n in range(MAX_SEGMENTS)]
    refusal = among(*posts).refuses("too_much_terrain", None, "add_terrain", features=[across(5)])
    assert "20,000" in str(refusal)


def test_a_heap_of_lines_is_refused(monkeypatch):
    monkeypatch.setattr(flaws, "MAX_NEIGHBOURS", 1000)
    refusal = duel().refuses("too_much_terrain", None, "add_terrain", features=[across(5)] * 40)
    assert "on top of each other" in str(refusal)


def test_ter_9_a_door_under_three_yards_away_opens_for_a_half_action():
    fight = among(*GATE)
    fight.refuses("out_of_reach", "TER-9", "use_door", door="gate")
    assert "closed door" in str(fight.refuses("too_far", "TER-2", "move", to=(6, 0)))
    fight.do("set_position", who="ann", at=(1.5, 0))
    fight.do("use_door", door="gate")
    fight.do("move", to=(6, 0))
    assert fight["ann"].halves == 0


def test_no_door_shuts_on_someone():
    fight = among(*GATE)
    fight.do("set_door", door="gate", open=True)
    fight.do("move", to=(4, 0))
    fight.refuses("on_a_wall", "TER-1", "set_door", door="gate", open=False)
    assert "doorway" in overruled(fight, "on_a_wall", "TER-1", "use_door", door="gate")
