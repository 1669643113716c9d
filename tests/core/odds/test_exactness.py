"""Odds that are called exact are those of rolling every die, one face at a time."""

import msgspec
import pytest

from affray.core.content.library import BUILT_IN
from affray.core.odds.enumeration import distribution_of
from affray.core.odds.unattended import unattended
from affray.events.commands.parsing import read_command
from affray.events.content.records import Content, Spell
from tests.core.odds.brute_force import brute_force
from tests.table import duel, flier

ATTACK = {"type": "standard_attack", "target": "bob"}
SWIFT = {"type": "swift_attack", "target": "bob"}
CLUMSY = {"ws": 2, "bs": 2}  # He hits on two faces, one to the head and one to an arm.
SURE = {"casting": [10, 9, 8, 7]}
NO_FURY = {"fury_players_only": True}
GUARD = {"skills": ["dodge_blow"], "armour": {"head": 1, "body": 3}, "w": 6}
OWN = {
    "buffet": {
        "target": {"kind": "one"},
        "steps": [
            {
                "do": "test",
                "of": "t",
                "passed": [{"do": "apply", "condition": "prone"}],
                "failed": [{"do": "apply", "condition": "prone"}, {"do": "slay"}],
            }
        ],
    },
    "hail": {
        "target": {"kind": "several", "missile": True, "count": {"dice": 1}},
        "steps": [
            {"do": "test", "of": "ag", "modifier": -100, "failed": [{"do": "harm", "wounds": 1}]}
        ],
    },
}
LIBRARY = BUILT_IN.overlaid(msgspec.convert({"spell": OWN}, Content))


def cast(spell, **fields):
    return {"type": "cast", "spell": spell, "target": "bob"} | fields


def having(fight, who, condition, **fields):
    fight.do("add_condition", who=who, condition=condition, **fields)
    return fight


def after_casting(fight, *spells, **fields):
    """Ann casts each, and it is her turn again."""
    for spell in spells:
        fight.send("cast", spell=spell, dice=SURE, **fields)
        fight.end_turn(len(fight.state.order))
    return fight


def stunned_for_five_rounds():
    fight = duel({"talents": ["strike_to_stun"]})
    fight.attack("bob", instead="stun", hit=1, strength=1, toughness=99, duration=6)
    fight.end_turn(2)
    return fight


def poisoned(dose):
    fight = duel(CLUMSY, {"w": 8}, options=NO_FURY)
    fight.send("give_dose", who="ann", dose=dose, dice={"agility": 1})
    return fight


CASES = {
    "a guard": lambda: (duel(CLUMSY, GUARD), ATTACK),
    "Impact and Strike to Injure": lambda: (
        duel(
            CLUMSY | {"weapons": ["great_weapon"], "talents": ["strike_to_injure"]},
            {"w": 10},
            options=NO_FURY,
        ),
        ATTACK,
    ),
    "the helpless": lambda: (
        having(duel(bob={"w": 17}, options=NO_FURY), "bob", "helpless"),
        ATTACK | {"called_shot": "body"},
    ),
    "no hit locations": lambda: (duel(CLUMSY, GUARD, options={"hit_me_anywhere": True}), ATTACK),
    "the ethereal": lambda: (duel(CLUMSY, {"talents": ["ethereal"]}), ATTACK),
    "a typed Fury": lambda: (duel(bob={"w": 8}), ATTACK | {"dice": {"hit": 1, "damage": 10}}),
    "poisoned attacks": lambda: (
        duel(CLUMSY | {"talents": ["poisoned_attacks"]}, {"w": 10}, options=NO_FURY),
        ATTACK,
    ),
    "black lotus": lambda: (poisoned("black_lotus"), ATTACK | {"dice": {"critical": [95, 5]}}),
    "two blows": lambda: (
        duel({"a": 2}, GUARD | {"w": 14}, options=NO_FURY),
        SWIFT | {"dice": {"hit": [6, 6]}},
    ),
    "a shot at a flier": lambda: (
        duel({"weapons": ["bow"]}, flier("low", w=9), options=NO_FURY),
        ATTACK | {"dice": {"hit": 9, "fall": 2}},
    ),
    "a reroll": lambda: (
        after_casting(duel({"mag": 4, "ws": 1}, {"w": 25}), "second_portent_of_amul"),
        ATTACK | {"dice": {"hit": 50, "fury": [99, 99]}},
    ),
    "swapped digits": lambda: (
        after_casting(duel({"mag": 4, "ws": 12}, options=NO_FURY), "good_fortune"),
        ATTACK,
    ),
    "swapped digits in a contest": lambda: (
        after_casting(duel({"mag": 4}, options={"opposed_tests": "margin"}), "good_fortune"),
        {"type": "feint", "target": "bob", "dice": {"weapon_skill:ann": 73}},
        ("weapon_skill",),
    ),
    "a stun on the stunned": lambda: (stunned_for_five_rounds(), ATTACK | {"instead": "stun"}, ()),
    "Dark Magic": lambda: (
        duel({"mag": 2, "talents": ["dark_magic"]}),
        cast("drop", dark_magic=True, dice={"willpower": [1]}),
    ),
    "Hedge Magic": lambda: (
        duel({"mag": 2, "talents": ["hedge_magic"]}),
        cast("silence", dice={"casting": 3}),
    ),
    "a magic missile": lambda: (duel({"mag": 4}, GUARD | {"w": 8}), cast("magic_dart", dice=SURE)),
    "two missiles": lambda: (
        duel({"mag": 2}, {"w": 17}),
        cast("fire_ball", dice=SURE | {"location": [1, 60]}),
    ),
    "a template on a friend too": lambda: (
        duel({"mag": 4}, apart=20, cal={"side": "red", "at": (25, 0)}),
        {"type": "cast", "spell": "wind_of_death", "at": (20, 0), "dice": SURE},
    ),
    "steps that go on after a fall": lambda: (
        duel({"spells": ["buffet"]}, flier("low", w=30), options={"library": LIBRARY}),
        cast("buffet"),
    ),
    "a die's worth of missiles": lambda: (
        duel({"spells": ["hail"]}, options={"library": LIBRARY}),
        cast("hail"),
    ),
    "a draught of poison": lambda: (
        duel({"doses": {"heartkill": 1}}),
        {"type": "use_dose", "dose": "heartkill"},
    ),
}


def assert_exact(state, command, in_full=("hit",)):
    action = read_command({"actor": "ann"} | command)
    found = distribution_of(unattended(state), action, patience=6)
    endings, wounds, healing = brute_force(state, action, in_full)
    assert (found.samples, found.cut_short) == (None, False)
    assert dict(found.endings) == endings
    assert found.healing == healing
    assert 0 <= found.wounds - wounds < 0.01  # The brute force cuts Fury short.


@pytest.mark.parametrize("case", CASES)
def test_the_odds_are_those_of_rolling_every_die(case):
    fight, command, *in_full = CASES[case]()
    assert_exact(fight.state, command, *in_full)


def aimed(spell):
    kind = spell.target.kind
    if kind == "point" or (kind == "template" and not spell.target.on_caster):
        return {"at": (6, 0) if spell.target.template == "large" else (4, 0)}
    at_bob = spell.target.others_only or not spell.target.friendly
    return {"target": "bob"} if at_bob and kind in ("touch", "one", "several") else {}


@pytest.mark.parametrize("id", [id for id, spell in BUILT_IN.all(Spell).items() if spell.steps])
def test_each_spell_has_the_odds_of_rolling_every_die(id):
    spell = BUILT_IN.get(Spell, id)
    kinds = [fact[3:] for fact in spell.target.when_any if fact.startswith("is:")][:1]
    bob = {"w": 14, "kinds": kinds, "talents": ["resistance_to_magic"], "skills": ["dodge_blow"]}
    fight = duel({"mag": 1, "weapons": ["spear" if "spear" in id else "hand_weapon"]}, bob)
    fight.do("damage", who="ann", total=8, location="body")
    dice = {"casting": 9, "location": [60] * 2}
    if spell.target.kind == "several":
        dice |= {"amount": 1}
    opposed = any(getattr(step, "opposed", False) for step in spell.steps)
    dice |= {"willpower:ann": 15} if opposed else {}
    command = {"type": "cast", "spell": id, "ingredient": 30, "casting_time": 1, "dice": dice}
    command |= {"choice": spell.choices[0]} if spell.choices else {}
    assert_exact(fight.state, command | aimed(spell), in_full=("willpower",) * opposed)
