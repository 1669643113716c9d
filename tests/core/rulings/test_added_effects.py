"""`add_condition` can carry whatever a lasting spell can."""

import pytest

from tests.table import duel


def test_a_condition_carries_effects_until_it_ends():
    fight = duel()
    hide = [{"do": "modify", "what": ["armour"], "by": 2}, {"do": "grant", "talents": ["scales_1"]}]
    fight.do("add_condition", who="bob", condition="stone skin", effects=hide, rounds=1)
    assert fight.attack("bob", hit=6, damage=5).one("damaged", "wounds_lost") == 2
    fight.end_turn(2)
    assert fight.attack("bob", hit=6, damage=5).one("damaged", "wounds_lost") == 5


def test_a_condition_may_conjure_a_weapon():
    fight = duel()
    fight.do("add_condition", who="ann", condition="gift", conjures="Reaping Scythe")
    assert fight.attack("bob", hit=6, damage=1).one("damaged", "total") == 6
    fight.do("remove_condition", who="ann", condition="gift")
    assert [item.weapon.name for item in fight["ann"].held] == ["hand_weapon"]


def test_a_spells_id_alone_has_no_effect_and_a_modifier_changes_no_bonus():
    fight = duel()
    fight.do("add_condition", who="bob", condition="guard_of_steel")
    fight.do("add_condition", who="ann", condition="bears_paw", modifier=20, applies_to=["s"])
    blow = fight.attack("bob", hit=6, damage=1)
    assert (blow.rolls[0], blow.one("damaged", "total")) == ("hit 40", 4)


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "grant", "talents": ["sturdi"]},
        {"do": "modify", "what": ["ws"], "by": {"dice": 1}},
        {"do": "modify", "what": ["fortune"], "by": 1},
        {"do": "modify", "what": ["ws"], "by": 5, "when": ["chosen_weapon"]},
    ],
)
def test_an_effect_that_cannot_apply_is_refused(effect):
    duel().refuses("bad_effect", None, "add_condition", who="ann", condition="x", effects=[effect])
