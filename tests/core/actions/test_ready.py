from tests.table import duel


def places(fight):
    return [item.place for item in fight["ann"].items]


def test_act_3_a_half_action_draws_one_weapon_and_stows_the_one_in_the_way():
    fight = duel({"weapons": ["bow", "spear"]})
    fight.do("ready", weapon="spear")
    assert places(fight) == ["stowed", "main"]
    assert fight.attack("bob", hit=90).one("attacked", "weapon") == "spear"


def test_act_3_a_weapon_goes_to_the_hand_that_is_named():
    fight = duel({"weapons": ["spear", "shield", "dagger"]})
    fight.do("ready", weapon="dagger", hand="off")
    assert places(fight) == ["main", "stowed", "off"]


def test_act_3_emptying_both_hands_takes_two_actions():
    fight = duel({"weapons": ["spear", "shield", "bow"]})
    fight.refuses("hands_full", "ACT-3", "ready", weapon="bow")
    fight.do("ready", stow="shield")
    fight.do("ready", weapon="bow")
    assert places(fight) == ["stowed", "stowed", "main"]


def test_act_3_a_dropped_weapon_can_be_picked_up():
    fight = duel({"w": 1})
    fight.end_turn()
    fight.attack("ann", hit=23, damage=2, critical=100)
    fight.end_turn()
    assert places(fight) == ["dropped"]
    fight.do("ready", weapon="hand_weapon")
    assert places(fight) == ["main"]


def test_act_3_readying_must_change_something():
    duel().refuses("already_in_hand", "ACT-3", "ready", weapon="hand_weapon")
    duel().refuses("nothing_to_ready", "ACT-3", "ready")


def test_act_3_anyone_can_pick_up_an_improvised_weapon_and_has_only_one():
    fight = duel({"weapons": ["spear", "shield"]})
    fight.do("ready", weapon="improvised")
    assert places(fight) == ["stowed", "off", "main"]
    fight.refuses("already_in_hand", "ACT-3", "ready", weapon="improvised")
    assert fight.attack("bob", hit=90).one("attacked", "weapon") == "improvised"


def test_act_3_what_is_picked_up_to_throw_is_ready_to_be_thrown():
    fight = duel({"weapons": []}, apart=5)
    fight.refuses("no_such_weapon", "PRO-2", "ready", weapon="spear")
    fight.do("ready", weapon="improvised missile")
    assert fight.attack("bob", hit=90).one("attacked", "ranged")
