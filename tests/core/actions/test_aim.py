from tests.table import duel


def test_act_1_an_aim_outlasts_the_turn_and_serves_one_standard_attack():
    fight = duel()
    fight.do("aim")
    fight.do("aim")
    for number in (50, 40):
        fight.end_turn(2)
        assert fight.attack("bob", hit=90).rolls == [f"hit {number}"]


def test_act_1_any_other_action_spoils_the_aim():
    fight = duel()
    fight.do("aim")
    fight.do("move", to=(0, 1))
    fight.end_turn(2)
    assert fight.attack("bob", hit=90).rolls == ["hit 40"]


def test_act_1_an_aim_does_not_help_a_charge():
    fight = duel(apart=9)
    fight.do("aim")
    fight.end_turn(2)
    assert fight.do("charge", target="bob", hit=90).rolls == ["hit 50"]


def test_act_1_an_aim_is_kept_while_the_attack_waits_and_then_used_up():
    fight = duel()
    fight.do("aim")
    fight.send("standard_attack", target="bob")
    assert (fight.do("answer", hit=90).rolls, fight.conditions("ann")) == (["hit 50"], set())
