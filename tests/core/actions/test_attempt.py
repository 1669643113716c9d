import pytest

from tests.table import duel

ADVANCED = {
    "all_out_attack": {"target": "bob", "hit": 90},
    "defensive_stance": {},
    "delay": {},
    "feint": {"target": "bob", "weapon_skill": [90, 90]},
    "guarded_attack": {"target": "bob", "hit": 90},
    "jump_down": {"height": 1, "agility": 1},
    "leap": {"to": (1, 1), "leap": 1},
    "manoeuvre": {"target": "bob", "weapon_skill": [90, 90]},
    "parrying_stance": {},
    "run": {"to": (1, 1)},
}


@pytest.mark.parametrize("actions", [("move", "move", "move"), ("run", "move"), ("move", "run")])
def test_opt_3_the_extra_half_action_goes_before_or_after_a_full_one(actions):
    fight = duel(apart=50, options={"extra_half_action": True})
    for step, action in enumerate(actions, 1):
        fight.do(action, to=(step, 0))
    fight.refuses("no_actions_left", "TRN-2", "aim")


@pytest.mark.parametrize("action", ADVANCED)
def test_opt_4_an_advanced_action_is_open_only_if_the_table_lists_it(action):
    others = [other for other in ADVANCED if other != action]
    duel(options={"advanced_actions": others}).refuses(
        "action_not_used", "OPT-4", action, **ADVANCED[action]
    )
    allowed = duel(options={"advanced_actions": [action]}).do(action, **ADVANCED[action])
    assert allowed.one("declared", "action") == action


def test_opt_4_basic_actions_stay_when_no_advanced_ones_are_allowed():
    fight = duel({"a": 2}, options={"advanced_actions": []})
    assert fight.do("swift_attack", target="bob", hit=[90, 90]).rolls == ["hit 40"] * 2


def test_con_1_the_stunned_take_not_even_free_actions_and_are_struck_at_plus_20():
    fight = duel(bob={"fate": 1})
    fight.do("add_condition", who="bob", condition="stunned")
    assert fight.attack("bob", hit=90).rolls == ["hit 60"]
    fight.end_turn()
    fight.refuses("cannot_act", "CRT-8", "spend_fortune", on="half_action")
