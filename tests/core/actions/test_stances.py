import pytest

from tests.table import duel

GUARDED = {"weapons": ["hand_weapon", "dagger"], "skills": ["dodge_blow"]}


def test_act_7_an_all_out_attack_is_plus_20_and_costs_his_defence_until_his_next_turn():
    fight = duel(bob=GUARDED)
    fight.end_turn()
    assert fight.do("all_out_attack", target="ann", hit=90).rolls == ["hit 60"]
    fight.end_turn()
    assert fight.attack("bob", hit=37, damage=1).rolls == ["hit 40", "damage"]
    assert fight.end_turn().types[-2:] == ["turn_started", "condition_ended"]


@pytest.mark.parametrize(
    ("action", "rule"), [("all_out_attack", "ACT-7"), ("guarded_attack", "ACT-11")]
)
def test_act_7_act_11_neither_attack_can_be_a_shot(action, rule):
    duel({"weapons": ["bow"]}, apart=9).refuses("not_a_melee_weapon", rule, action, target="bob")


@pytest.mark.parametrize(("weapon", "apart", "number"), [("spear", 2, 20), ("bow", 9, 45)])
def test_act_8_a_defensive_stance_is_minus_20_to_melee_attacks_only(weapon, apart, number):
    fight = duel(bob={"weapons": [weapon]}, apart=apart)
    fight.do("defensive_stance")
    fight.end_turn()
    assert fight.attack("ann", hit=90).rolls == [f"hit {number}"]
    fight.end_turn()
    assert fight.conditions("ann") == set()


def test_act_8_a_third_half_action_buys_no_attack_before_or_after_the_stance():
    fight = duel(options={"extra_half_action": True})
    fight.do("defensive_stance")
    fight.refuses("defensive_stance", "ACT-8", "standard_attack", target="bob")
    fight.end_turn()
    fight.attack("ann", hit=90)
    fight.refuses("already_attacked", "ACT-8", "defensive_stance")


def test_act_11_a_guarded_attack_is_minus_10_and_gives_plus_10_to_both_defences():
    fight = duel(GUARDED, {"a": 2})
    assert fight.do("guarded_attack", target="bob", hit=90).rolls == ["hit 30"]
    fight.end_turn()
    flurry = fight.do("swift_attack", target="ann", hit=[1, 1], parry=1, dodge=1)
    assert flurry.rolls[1::2] == ["parry 50", "dodge 42"]


def test_act_12_a_parrying_stance_lets_him_parry_with_any_melee_weapon_in_hand():
    duel({"weapons": ["bow"]}).refuses("nothing_to_parry_with", "ACT-12", "parrying_stance")
    fight = duel({"weapons": ["quarter_staff"]})
    fight.do("parrying_stance")
    fight.end_turn()
    assert fight.attack("ann", hit=1, parry=1).rolls == ["hit 40", "parry 50"]


def test_act_12_the_stance_adds_no_second_parry_to_a_round():
    fight = duel({"weapons": ["spear", "dagger"]}, {"a": 2})
    fight.do("parrying_stance")
    fight.end_turn()
    assert (
        len(fight.do("swift_attack", target="ann", hit=[1, 1], parry=1, damage=1).all("defended"))
        == 1
    )


def test_act_12_the_stance_is_good_for_one_parry_though_it_spans_two_rounds():
    fight = duel(cat={"side": "green", "at": (4, 0)})
    fight.end_turn()
    fight.do("parrying_stance")
    fight.end_turn()
    fight.attack("bob", hit=1, parry=1)
    fight.end_turn()
    assert fight.attack("bob", hit=1, damage=1).rolls == ["hit 40", "damage"]
