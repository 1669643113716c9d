"""What the players' characters carry into the next fight."""

import msgspec
import pytest

from affray.projections.party import left_out, party_of
from tests.table import Fight, duel

HERO = {"player": True, "fate": 2, "armour": ["leather_jack"], "w": 1}


def next_fight(fight):
    later = Fight()
    for member in party_of(fight.state):
        fields = msgspec.to_builtins(member)
        later.do(fields.pop("type"), **fields)
    return later


def test_a_dent_stays_in_its_own_limb_through_any_number_of_fights():
    fight = duel(bob=HERO)
    fight.attack("bob", hit=2, damage=3, critical=25)
    armour = next_fight(next_fight(fight))["bob"].armour
    assert (armour["right_arm"], armour["left_arm"], armour["body"]) == (0, 1, 1)


def test_a_stool_that_was_picked_up_is_left_behind():
    fight = duel(ann=HERO | {"weapons": ["spear"]})
    fight.do("ready", weapon="improvised")
    assert [item.weapon.name for item in next_fight(fight)["ann"].items] == ["spear"]


def test_spent_fortune_stays_spent():
    fight = duel(ann=HERO)
    fight.do("spend_fortune", on="half_action")
    assert next_fight(fight)["ann"].fortune_points == 1


@pytest.mark.parametrize("passing", ["prone", "stunned", "ablaze", "unconscious", "snared"])
def test_a_ruled_injury_or_curse_is_carried_and_a_passing_state_is_not(passing):
    fight = duel(ann=HERO)
    for condition in (passing, "lame", "witch's curse"):
        fight.do("add_condition", who="ann", condition=condition)
    assert next_fight(fight).conditions("ann") == {"lame", "witchs_curse"}


def test_the_dead_are_left_out_aloud():
    fight = duel(ann=HERO, bob=HERO | {"fate": 0})
    for who in ("ann", "bob"):
        fight.do("set_wounds", who=who, wounds=0, alive=False)
    assert party_of(fight.state) == ()
    assert left_out(fight.state) == [
        "ann is dead, but has Fate left. Spend a point, then keep the party again.",
        "bob is dead, and is left out.",
    ]
