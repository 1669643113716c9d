import pytest

from tests.table import duel

DODGER = {"skills": ["dodge_blow"]}


def feinted(rolls=(1, 90)):
    fight = duel(bob=DODGER, cat=DODGER | {"side": "blue", "at": (0, 2)})
    fight.do("feint", target="bob", weapon_skill=list(rolls))
    return fight


def test_act_10_after_a_won_feint_a_standard_attack_on_that_foe_meets_no_defence():
    assert feinted().attack("bob", hit=1, damage=1).rolls == ["hit 40", "damage"]


@pytest.mark.parametrize(
    ("rolls", "target"), [((90, 1), "bob"), ((90, 90), "bob"), ((1, 90), "cat")]
)
def test_act_10_a_feint_that_is_not_won_or_was_for_another_opens_nothing(rolls, target):
    assert feinted(rolls).attack(target, hit=1, dodge=1).rolls == ["hit 40", "dodge 32"]


def test_act_10_only_the_very_next_action_profits_and_only_a_standard_attack():
    fight = feinted()
    fight.end_turn(3)
    assert fight.do("all_out_attack", target="bob", hit=1, dodge=1).rolls[-1] == "dodge 32"
    fight.end_turn(3)
    assert fight.attack("bob", hit=1, dodge=1).rolls[-1] == "dodge 32"
