"""What becomes of someone who has left the fight, and of a newcomer who takes his name."""

import pytest

from affray.core.history import state_at
from tests.table import Fight, duel

AT_RISK = {"conditions": [{"name": "at_risk", "source": "ARM-7", "part": "left_arm"}]}


def replace_bob(fight, **fields):
    fight.do("remove", who="bob")
    fight.join("bob", "blue", (2, 0), initiative=10, **fields)


def test_mastered_fear_does_not_cover_a_namesake():
    fight = duel()
    replace_bob(fight, talents=["frightening"])
    fight.end_turn(2, willpower=1)
    replace_bob(fight, talents=["frightening"])
    assert fight.end_turn(2, willpower=1).rolls == ["willpower 38"]


def test_a_feint_does_not_pass_to_a_namesake():
    fight = duel()
    fight.do("feint", target="bob", weapon_skill=[1, 99])
    replace_bob(fight, skills=["dodge_blow"])
    assert fight.attack("bob", hit=5, dodge=5).rolls == ["hit 40", "dodge 32"]


def test_a_namesake_has_a_turn_of_his_own():
    fight = duel(bob={"initiative": 99})
    fight.end_turn()
    replace_bob(fight)
    fight.end_turn()
    assert (fight.state.round, fight.state.turn) == (1, "bob")


def test_a_namesake_has_another_identity_after_a_removal_or_an_undo():
    fight = Fight()
    identities = set()
    for leaving, fields in [("rewind", {}), ("remove", {"who": "bob"})] * 2:
        fight.join("bob", "blue")
        identities.add(fight["bob"].identity)
        fight.do(leaving, **fields)
    assert len(identities) == 4


def test_crt_7_whoever_left_by_fate_or_fled_rolls_for_his_injuries_in_the_order_of_joining():
    hurt = {"carried": AT_RISK, "fate": 1}
    fight = duel(hurt, hurt, apart=9, cy={"side": "red", "at": (0, 9)} | hurt)
    fight.do("set_wounds", who="bob", wounds=0, alive=False)
    fight.do("spend_fate", who="bob")
    fight.do("flee")
    before = fight.state
    fight.send("end_encounter", toughness=1)
    assert fight.prompt.who == "bob"
    assert fight.send("answer", dice={"toughness:bob": 99, "toughness": 1}).rollers == ["bob", "cy"]
    kept = {who: [c.name for c in one.conditions] for who, one in fight.state.departed.items()}
    assert kept == {"ann": [], "bob": ["maimed"]}
    assert before == state_at(fight.commits, len(fight.commits) - 2)


def test_crt_7_fate_that_is_spent_after_the_end_brings_the_roll_too():
    fight = duel(bob={"carried": AT_RISK, "fate": 1})
    fight.do("set_wounds", who="bob", wounds=0, alive=False)
    fight.do("end_encounter")
    assert fight.do("spend_fate", who="bob", toughness=99).rolls == ["toughness 36"]


@pytest.mark.parametrize("hidden_at", [None, (0, 2)])
def test_someone_hidden_makes_room_for_a_newcomer_who_is_placed_as_if_alone(hidden_at):
    fight = Fight(map=True)
    fight.join("ann", "red")
    fight.join("spy", "blue", hidden_at, hidden=True)
    fight.join("bob", "blue")
    assert [fight[who].at for who in ("ann", "bob", "spy")] == [(0, 0), (0, 2), (0, 4)]
