"""Events in words."""

import subprocess
import sys

import pytest

from affray.events.catalogue import COMMANDS, EVENTS
from affray.events.commands.actions import Action
from affray.projections.narration.scene import NARRATORS, Scene
from affray.projections.runs import summary_of
from affray.projections.visibility.audience import TABLE
from tests.projections.fights import START, UNDO, Fight, act, attack, end, join, orc, rule, sven


def details(fight):
    return {line.type: line.detail for line in fight.last() if line.detail}


def test_every_event_type_has_a_narrator():
    # An undo is told from the lines that it cancels, so the projection makes its line.
    assert set(NARRATORS) == set(EVENTS) - {"rewound"}


@pytest.mark.parametrize("action", [t for t, kind in COMMANDS.items() if issubclass(kind, Action)])
def test_every_action_has_a_wording_of_its_own(action):
    event = {"type": "declared", "actor": "sven", "action": action, "target": "orc"}
    assert "takes an action" not in NARRATORS["declared"](event, Scene(str.title, 1)).text


def test_replaying_loads_no_rule():
    code = "import sys, affray.projections.documents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "affray.projections.narration" in loaded
    assert not {"affray.core.rules", "affray.core.context", "transitions"} & set(loaded)
    assert "affray.core.content" not in loaded


def test_a_test_shows_the_sum_behind_its_target_number():
    harpy = orc({"talents": ["flier"], "fly": 8}, x=24, altitude="low")
    fight = Fight(sven({"weapons": ["bow"]}), harpy, START, attack("sven", "orc", hit=60))
    assert fight.told() == ["Sven shoots at Orc with a bow.", "Sven rolls 60 (typed) and misses."]
    assert details(fight)["rolled"] == "needs 15: BS 45, long range -20, shooting up -10"


def test_only_typed_dice_are_marked():
    fight = Fight(sven({"ws": 100}), orc(), START, attack("sven", "orc", damage=3))
    assert ["(typed)" in line.text for line in fight.last() if line.type == "rolled"] == [0, 1]


@pytest.mark.parametrize(
    ("die", "text"),
    [
        (1, "Orc shrugs off a hit to the body."),
        (2, "Orc takes a glancing blow to the body and loses 1 Wound (11 left)."),
        (3, "Orc takes a hit to the body and loses 2 Wounds (10 left)."),
    ],
)
def test_damage_is_told_with_its_arithmetic(die, text):
    fight = Fight(sven(), orc({"armour": {"body": 1}}), START)
    assert fight.send(attack("sven", "orc", hit=37, damage=die)).told()[-1] == text
    sums = f"damage {die + 3}: d10 {die}, SB +3; less TB 3, armour 1 = {die - 1}"
    assert details(fight)["damaged"] == sums


def test_a_two_round_stun_shows_its_time_left_and_its_end():
    fight = Fight(sven(), orc(), START, rule("add_condition", "orc", condition="stunned", rounds=2))
    assert fight.told()[-1] == "Orc is stunned for 2 rounds."
    assert fight.send(end("sven"), end("orc")).told()[0] == "Orc is still stunned: 1 round left."
    assert fight.send(end("sven"), end("orc")).told()[0] == "Orc is no longer stunned."


def test_a_ruling_is_marked_as_the_gms_with_its_reason():
    ruling = {
        "reason": "a long pike",
        "allow": ["all"],
        "modifiers": [{"name": "uphill", "value": -10}],
    }
    fight = Fight(
        sven(), orc(x=4), START, act("standard_attack", "sven", target="orc", ruling=ruling)
    )
    [line] = [line for line in fight.last() if line.tone == "ruling"]
    assert line.text == 'The GM allows Sven\'s standard attack: "a long pike"'
    assert line.detail == "waives ATK-1, uphill -10"


def test_a_condition_that_the_gm_made_up_is_told_by_its_name():
    curse = rule("add_condition", "sven", condition="{evil} eye", modifier=-10, applies_to=["ws"])
    fight = Fight(sven(), curse)
    assert "evil" in fight.told()[-1]
    assert details(fight)["condition_gained"] == "-10 on WS tests"


def test_a_grapple_is_told_once_for_both_ends():
    grab = act("standard_attack", "sven", target="orc", grapple=True)
    fight = Fight(sven(), orc(), START, grab | {"dice": {"hit": 5, "agility": 90}})
    assert fight.told()[-2:] == [
        "Orc rolls 90 (typed) and fails the Agility test.",
        "Sven has Orc in a grapple.",
    ]
    fight.send(end("sven"), act("break_grapple", "orc", dice={"strength": [5, 90]}))
    assert fight.told()[-2:] == ["Orc overpowers Sven.", "Orc breaks free of Sven!"]


def test_an_undo_says_what_it_took_back_and_what_it_brought_back():
    fight = Fight(sven(), orc(), START, attack("sven", "orc"), end("sven"), {**UNDO, "to": 4})
    what = "Sven's standard attack on Orc and the end of Sven's turn."
    assert fight.told() == fight.told(TABLE) == [f"Undo takes back {what}"]
    assert fight.send({**UNDO, "to": 6}).told() == [f"Undo brings back {what}"]


@pytest.mark.parametrize(
    ("command", "what"),
    [
        (join("troll", "raiders", 9, 10), "Troll's arrival"),
        (join("troll", "raiders", 9, 10, count=3), "the arrival of Troll 1, Troll 2 and Troll 3"),
        (rule("remove", "sven"), "Sven's removal"),
        (rule("set_turn", "orc"), "a ruling on Orc"),
        ({"type": "end_encounter"}, "the end of the fight"),
    ],
)
def test_an_undo_names_a_command_that_is_no_action(command, what):
    assert Fight(sven(), orc(), START, command, UNDO).told() == [f"Undo takes back {what}."]


@pytest.mark.parametrize("name", ['D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "<b>Ox</b>"])
def test_a_name_is_told_as_it_was_typed(name):
    fight = Fight(sven(name=name), orc(), START, act("aim", "sven"))
    assert fight.told() == [f"{name} takes aim."]
    assert fight.send(UNDO).told() == [f"Undo takes back {name}'s aim."]


def cast(spell, *faces, dice=None, **aim):
    return act("cast", "sven", spell=spell, dice={"casting": faces, **(dice or {})}, **aim)


def test_a_curse_names_its_table_and_a_long_spell_is_timed_in_hours():
    fight = Fight(sven({"mag": 3}), orc(), START, cast("blessed_weapon", 4, 4, 4))
    assert fight.told()[-2].endswith("Tzeentch's Curse! It is a Major Chaos Manifestation.")
    assert fight.told()[-1] == "Sven is under Blessed Weapon for 1 hour."


def test_a_poisoned_blade_is_not_told_as_a_poisoned_wielder():
    fight = Fight(sven(), orc(), rule("give_dose", "sven", dose="black_lotus"))
    assert fight.told()[-1] == "Sven coats the hand weapon with Black Lotus."
    fight.send(START, attack("sven", "orc", hit=6, damage=2, toughness=99))
    assert fight.told()[-2:] == [
        "Orc loses 4 Wounds (6 left) to Black Lotus.",
        "Sven has no Black Lotus left on the hand weapon.",
    ]


def test_someone_whom_a_spell_has_hurt_is_not_called_unaffected():
    geyser = cast("geyser", 10, 9, 8, at=[9, 0], dice={"damage": 1})
    told = Fight(sven({"mag": 3}), orc({"talents": ["undead"]}, x=9), START, geyser).told()
    assert "Orc is spared part of it." in told


def test_only_channelling_gathers_the_winds():
    fight = Fight(sven({"mag": 2}), orc(), START, cast("aethyric_armour", 4, 5))
    fight.send(end("sven"), end("orc"), cast("dispel", 9, 8, dice={"channelling": 1}))
    assert "Sven rolls 1 (typed) and passes the Channelling test." in fight.told()
    fight.send(end("sven"), end("orc"), act("channel", "sven", dice={"channelling": 1}))
    assert "Sven rolls 1 (typed) and gathers the Winds of Magic." in fight.told()


def test_the_summary_of_a_run_tells_its_spells_and_every_mishap():
    fight = Fight(sven({"mag": 2}), orc(), START)
    before = fight.state
    fight.send(cast("aethyric_armour", 4, 4))
    assert summary_of(fight.replay_for(TABLE).seen[-1:], before, TABLE)[1:3] == [
        "Sven casts Aethyric Armour.",
        "Sven rolls doubles: Tzeentch's Curse!",
    ]


def test_nobody_is_said_to_be_rid_of_insanity_that_he_never_had():
    event = {"type": "insanity_gained", "who": "sven", "points": 0, "change": 0}
    assert NARRATORS["insanity_gained"](event, Scene(str.title, 1)).text == ""
