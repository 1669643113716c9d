import pytest

from tests.table import duel


def test_mov_1_distance_is_a_straight_line_and_nobody_blocks_it():
    fight = duel({"m": 5}, {"at": (3, 4)})
    fight.refuses("too_far", "MOV-3", "move", to=(6, 8.1))
    assert fight.do("move", to=(6, 8)).one("moved", "at", "yards") == ([6, 8], 10)


def test_mov_2_reach_is_anything_under_3_yards():
    assert duel(apart=2.99).attack("bob", hit=90).rolls == ["hit 40"]
    duel(apart=3).refuses("out_of_reach", "ATK-1", "standard_attack", target="bob")


def test_mov_3_a_move_is_twice_movement_and_may_be_taken_twice():
    fight = duel(apart=50)
    fight.do("move", to=(8, 0))
    fight.refuses("too_far", "MOV-3", "move", to=(16.1, 0))
    fight.do("move", to=(16, 0))
    assert (fight["ann"].at, fight["ann"].halves) == ((16, 0), 0)


@pytest.mark.parametrize(("apart", "stops_at"), [(7, 5), (30, 8)])
def test_mov_3_a_move_towards_someone_stops_beside_him_or_as_near_as_can_be(apart, stops_at):
    assert duel(apart=apart).do("move", target="bob").one("moved", "at") == [stops_at, 0]


def test_mov_4_a_runner_is_easy_to_strike_and_hard_to_shoot_until_his_next_turn():
    fight = duel(apart=26, cat={"side": "blue", "at": (24, 20), "weapons": ["bow"]})
    fight.refuses("too_far", "MOV-4", "run", to=(24.1, 0))
    fight.do("run", to=(24, 0))
    fight.end_turn()
    assert fight.attack("ann", hit=90).rolls == ["hit 60"]
    fight.do("set_position", who="bob", at=(60, 0))
    fight.end_turn()
    assert fight.attack("ann", hit=90).rolls == ["hit 25"]
    fight.end_turn()
    assert fight.conditions("ann") == set()


@pytest.mark.parametrize("action", ["move", "run"])
@pytest.mark.parametrize("fields", [{}, {"to": (0, 0), "altitude": "ground"}])
def test_mov_6_a_move_must_go_somewhere(action, fields):
    duel().refuses("no_movement", "MOV-6", action, **fields)


@pytest.mark.parametrize("action", ["move", "run", "charge", "leap", "disengage"])
def test_mov_6_the_prone_stay_where_they_are(action):
    fight = duel(apart=6)
    fight.do("add_condition", who="ann", condition="prone")
    fight.refuses(
        "prone", "MOV-6", action, to=(4, 0), **{"target": "bob"} if action == "charge" else {}
    )


def test_act_5_standing_up_is_a_half_action_for_the_prone():
    fight = duel(apart=9)
    fight.refuses("not_prone", "ACT-5", "stand")
    fight.do("add_condition", who="ann", condition="prone")
    fight.do("stand")
    assert (fight.conditions("ann"), fight["ann"].halves) == (set(), 1)


@pytest.mark.parametrize(("action", "rule"), [("move", "MOV-3"), ("disengage", "ACT-2")])
def test_eng_4_difficult_terrain_halves_a_move_and_forbids_a_run(action, rule):
    fight = duel(apart=50)
    fight.refuses("difficult_terrain", "ENG-4", "run", to=(1, 0), difficult_terrain=True)
    fight.refuses("too_far", rule, action, to=(4.5, 0), difficult_terrain=True)
    assert fight.do(action, to=(4, 0), difficult_terrain=True).one("moved", "yards") == 4
