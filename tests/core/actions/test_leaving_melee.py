import pytest

from tests.table import duel, flier


def test_eng_1_each_enemy_left_behind_strikes_first_in_order_of_initiative():
    fight = duel(cat={"side": "blue", "at": (0, 2), "initiative": 85})
    move = fight.do("move", to=(-6, 0), hit=[90, 37], damage=2)
    assert (move.rollers, move.rolls[:2]) == (["cat", "bob", "bob"], ["hit 50", "hit 50"])
    assert (move.types[-1], fight["ann"].at, fight["ann"].wounds) == ("moved", (-6, 0), 10)


def test_eng_1_a_free_attack_can_be_defended_and_is_not_the_attack_of_his_turn():
    fight = duel({"skills": ["dodge_blow"]})
    assert fight.do("move", to=(-4, 0), hit=1, dodge=1).rolls == ["hit 40", "dodge 32"]
    fight.end_turn()
    assert fight.do("charge", target="ann", hit=90).rolls == ["hit 50"]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("run", {"to": (-20, 0)}),
        ("run", {"altitude": "low"}),
        ("leap", {"to": (-4, 0), "leap": 1}),
        ("flee", {}),
    ],
)
def test_eng_1_every_way_out_of_reach_draws_a_plain_blow(action, fields):
    assert duel(flier()).do(action, hit=90, **fields).rolls[0] == "hit 40"


def test_eng_1_charging_someone_else_draws_the_blow_before_the_charge():
    fight = duel(cat={"side": "blue", "at": (-9, 0)})
    assert fight.do("charge", target="cat", hit=[90, 90]).rollers == ["bob", "ann"]


def test_eng_1_moving_within_reach_or_past_it_draws_nothing():
    assert duel().do("move", to=(4, 0)).rolls == []
    assert duel(apart=4).do("move", to=(8, 0)).rolls == []


@pytest.mark.parametrize(
    ("ruling", "fields"),
    [
        ("add_condition", {"condition": "dazed"}),
        ("change_side", {"side": "red"}),
        ("set_wounds", {"wounds": 0, "alive": False}),
    ],
)
def test_eng_1_only_an_enemy_who_can_act_strikes(ruling, fields):
    fight = duel()
    fight.do(ruling, who="bob", **fields)
    assert fight.do("move", to=(-6, 0)).rolls == []


def test_eng_1_an_enemy_who_holds_a_bow_strikes_with_his_fist():
    move = duel(bob={"weapons": ["bow"]}).do("move", to=(-6, 0), hit=90)
    assert move.one("attacked", "weapon", "free") == ("unarmed", True)


@pytest.mark.parametrize(
    ("hit", "critical", "to", "ends_at"),
    [(37, 10, -6, 0), (9, 50, -6, 0), (9, 50, -2, -2), (37, 50, -6, -6)],
)
def test_eng_1_the_move_goes_on_only_if_he_can_still_make_it(hit, critical, to, ends_at):
    fight = duel({"w": 1})
    fight.do("move", to=(to, 0), hit=hit, damage=2, critical=critical)
    assert fight["ann"].at == (ends_at, 0)


def test_act_2_disengaging_is_a_full_action_that_draws_no_blow():
    fight = duel()
    fight.refuses("too_far", "ACT-2", "disengage", to=(-8.1, 0))
    fight.do("disengage", to=(-8, 0))
    assert (fight["ann"].at, fight["ann"].halves) == ((-8, 0), 0)


def test_whoever_flees_past_the_free_attacks_leaves_the_fight_and_the_order_holds():
    fight = duel(cat={"side": "red", "at": (50, 0)})
    assert fight.do("flee", hit=37, damage=1).one("removed", "cause") == "fled"
    assert (fight.state.turn, fight.state.order) == ("bob", ("bob", "cat"))


def test_whoever_is_floored_as_he_flees_stays_in_the_fight():
    fight = duel({"w": 1})
    fight.do("flee", hit=37, damage=2, critical=10)
    assert (fight.state.turn, fight["ann"].has("prone")) == ("ann", True)
