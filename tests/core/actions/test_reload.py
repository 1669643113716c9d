from tests.table import duel


def test_act_4_each_shot_empties_the_weapon_and_reloads_add_up_across_turns():
    fight = duel({"weapons": ["crossbow"]}, apart=20)
    fight.refuses("already_loaded", "ACT-4", "reload")
    fight.attack("bob", hit=90)
    fight.do("reload")
    fight.end_turn(2)
    fight.do("move", to=(1, 0))
    fight.refuses("not_loaded", "ACT-4", "standard_attack", target="bob")
    fight.do("reload")
    fight.end_turn(2)
    assert fight.attack("bob", hit=90).rolls == ["hit 45"]


def test_act_4_a_repeater_shoots_until_its_magazine_is_empty_and_is_then_refilled():
    gun = {"name": "repeater", "damage": 2, "range": [16, 32], "shots": 3, "refill": 2}
    fight = duel({"weapons": [gun], "a": 4}, apart=9)
    assert len(fight.do("swift_attack", target="bob", hit=[90] * 3).rolls) == 3
    fight.end_turn(2)
    assert [fight.do("reload").one("weapon_changed", "shots") for _ in range(2)] == [None, 3]
