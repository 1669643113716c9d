from tests.table import duel


def test_act_6_a_swift_attack_is_a_full_action_for_those_with_2_attacks_or_more():
    duel().refuses("too_few_attacks", "ACT-6", "swift_attack", target="bob")
    fight = duel({"a": 3})
    assert (fight.do("swift_attack", target="bob", hit=[90] * 3).rolls, fight["ann"].halves) == (
        ["hit 40"] * 3,
        0,
    )


def test_act_6_the_attacks_may_be_shared_out():
    fight = duel({"a": 3}, cat={"side": "blue", "at": (0, 2)})
    fight.refuses("too_few_attacks", "ACT-6", "swift_attack", target="bob", then=["cat"] * 3)
    flurry = fight.do("swift_attack", target="bob", then=["cat"], hit=[90] * 3)
    assert [event["target"] for event in flurry.all("attacked")] == ["bob", "cat", "cat"]


def test_act_6_each_attack_meets_the_target_as_the_last_one_left_him():
    fight = duel({"a": 3}, {"w": 1})
    flurry = fight.do("swift_attack", target="bob", hit=[37, 37], damage=[2, 9], critical=[10, 10])
    assert [roll for roll in flurry.rolls if "hit" in roll] == ["hit 40", "hit 50"]


def test_act_6_shots_are_swift_only_if_reloading_is_free():
    archer = {"a": 2, "weapons": ["bow"]}
    duel(archer, apart=9).refuses("slow_to_reload", "ACT-6", "swift_attack", target="bob")
    fight = duel(archer | {"talents": ["rapid_reload"]}, apart=9)
    assert fight.do("swift_attack", target="bob", hit=[90, 90]).rolls == ["hit 45"] * 2
