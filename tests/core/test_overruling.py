"""Whatever a ruling accepts has its effect, and the rest is refused."""

import re
from pathlib import Path

import pytest

from affray.core.overruling import CONSEQUENCES, REFUSING_RULES
from tests.table import duel, flier


def test_eng_1_waived_by_name_spares_the_free_attack():
    for action, fields in [("move", {"to": (-6, 0)}), ("run", {"to": (-9, 0)}), ("flee", {})]:
        outcome = duel().do(action, ruling={"allow": ["eng-1"]}, **fields)
        assert (outcome.rolls, outcome.one("ruled", "waived")) == ([], ["ENG-1"])


def test_waiving_all_refusals_leaves_the_free_attack():
    assert duel().do("move", to=(-6, 0), ruling={"allow": ["all"]}, hit=99).rolls == ["hit 40"]


def test_fly_3_waived_keeps_a_still_flier_up():
    fight = duel(flier("low"))
    fight.do("end_turn", ruling={"allow": ["FLY-3"]})
    assert fight["ann"].altitude == "low"


def test_grp_9_waived_keeps_a_hold_that_was_not_kept_up():
    fight = duel()
    fight.do("set_grapple", who="bob", holds="ann")
    fight.end_turn()
    fight.do("end_turn", ruling={"allow": ["GRP-9"]})
    assert fight["bob"].grapple == "grappling"


@pytest.mark.parametrize("rule", ["DEF-1", "ENG-2", "XYZ-9", "free attacks"])
def test_a_rule_that_cannot_be_waived_is_refused(rule):
    refusal = duel().refuses("not_waivable", None, "aim", ruling={"allow": [rule]})
    assert refusal.field == "ruling.allow"


def test_every_rule_that_refuses_can_be_waived():
    core = Path(__file__).parents[2] / "core"
    source = "".join(path.read_text("utf-8") for path in core.rglob("*.py"))
    refusing = set(re.findall(r'(?:forbid\(\s*|Allowance\(\w+, )"([A-Z]{3}-\d+)', source))
    assert len(refusing) > 25
    assert refusing - {*REFUSING_RULES, *CONSEQUENCES} == set()


@pytest.mark.parametrize("spelt", ["Weapon Skill", "WS", "hit"])
def test_a_penalty_applies_however_its_characteristic_is_spelt(spelt):
    ruling = {"modifiers": [{"name": "glare", "value": -5, "purpose": spelt}]}
    fight = duel(bob={"skills": ["dodge_blow"]})
    fight.do("add_condition", who="ann", condition="dazzled", modifier=-20, applies_to=[spelt])
    fight.do("add_condition", who="bob", condition="stiff", modifier=-20, applies_to=["Agility"])
    assert fight.attack("bob", ruling=ruling, hit=1, dodge=1).rolls == ["hit 15", "dodge 12"]


def test_a_condition_adds_to_damage_only_if_it_says_so():
    fight = duel()
    fight.do("add_condition", who="ann", condition="keen", modifier=2, applies_to=["damage"])
    fight.do("add_condition", who="ann", condition="blessed", modifier=10)
    outcome = fight.attack("bob", hit=1, damage=4)
    assert (outcome.rolls[0], outcome.one("damaged", "total")) == ("hit 50", 9)


@pytest.mark.parametrize("roll", ["initiative", "critical", "fury"])
def test_a_condition_on_a_roll_that_takes_no_modifier_is_refused(roll):
    fields = {"who": "ann", "condition": "odd", "modifier": 5, "applies_to": [roll]}
    duel().refuses("not_modifiable", None, "add_condition", **fields)
