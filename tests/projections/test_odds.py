import pytest

from affray.core.content.library import BUILT_IN
from affray.events.commands.parsing import read_command
from affray.events.content.records import Talent
from affray.events.refusal import Refusal
from affray.projections.odds import odds_for, percent
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.table import duel

ANN = Audience.seat("ann")
ATTACK = {"type": "standard_attack", "actor": "ann", "target": "bob"}
LEAP = {"type": "leap", "actor": "ann", "to": [-4, 0], "drop": 3}
FEINT = {"type": "feint", "actor": "ann", "target": "bob"}
CHAMPION = {"ws": 90, "s": 80, "t": 70, "ag": 70, "w": 2, "skills": ["dodge_blow"]}


def odds(fight, command, audience=GM):
    return odds_for(fight.state, read_command(command), audience)


def test_the_gm_is_told_in_numbers_and_in_a_line():
    found = odds(duel(), ATTACK)
    assert found.text == "Hit 40%, wound 40%, critical 1.3%, kill 0.4%; 2.3 Wounds on average."
    assert (found.exact, found.fractions["missed"], found.outcomes["missed"]) == (True, "3/5", 0.6)


def test_an_estimate_says_that_it_is_one():
    found = odds(duel(bob={"w": 500}), ATTACK)  # No Fury is followed that far.
    assert (found.exact, found.fractions) == (False, {})
    assert found.text.endswith(f"estimated, to within {percent(found.margin)}.")


@pytest.mark.parametrize("command", [ATTACK, LEAP, FEINT])
def test_a_players_odds_are_the_same_whatever_the_secrets(command):
    ann = {"player": True, "w": 2}
    lurker = {"side": "red", "at": (2, 1), "hidden": True}
    plain, secret = duel(ann), duel(ann, CHAMPION | {"armour": "heavy"}, lurker=lurker)
    assert odds(plain, command) != odds(secret, command)
    for audience in (ANN, TABLE):
        assert odds(plain, command, audience) == odds(secret, command, audience)


@pytest.mark.parametrize("spell", ["magic_dart", "sleep", "drop"])
@pytest.mark.parametrize("talent", ["resistance_to_magic", "undead", "ethereal", "daemonic_aura"])
def test_a_players_odds_for_a_spell_say_nothing_of_what_resists_it(spell, talent):
    ann = {"player": True, "mag": 1, "talents": ["petty_magic_arcane"]}
    command = {"type": "cast", "actor": "ann", "spell": spell, "target": "bob"}
    told = odds(duel(ann, {"talents": [talent]}), command, ANN)
    assert told == odds(duel(ann), command, ANN)
    assert told.fractions == odds(duel(ann), command).fractions


def test_a_players_odds_to_hit_are_the_same_against_every_talent():
    plain = odds(duel({"player": True}), ATTACK, ANN)
    for talent in BUILT_IN.ids(Talent):
        fight = duel({"player": True})
        fight.send("amend", who="bob", profile={"talents": [talent]})
        assert odds(fight, ATTACK, ANN) == plain, talent


def test_a_players_own_reroll_counts():
    fight = duel({"player": True, "mag": 1})
    fight.do("cast", spell="first_portent_of_amul", casting=9)
    assert odds(fight, ATTACK, ANN).fractions["hit"] == "16/25"


def test_a_player_is_told_his_own_chance():
    fight = duel({"player": True}, CHAMPION)
    assert odds(fight, ATTACK, ANN).outcomes == {"hit": 0.4, "missed": 0.6}
    assert odds(fight, LEAP, ANN).outcomes == {"cleared": 0.43, "short": 0.57}


@pytest.mark.parametrize(
    ("command", "audience", "code"),
    [
        ({"type": "start"}, GM, "not_an_action"),
        (ATTACK, Audience.seat("bob"), "forbidden"),
        (ATTACK | {"actor": "bob", "target": "ann"}, TABLE, "forbidden"),
        (ATTACK | {"target": "lurker"}, ANN, "unknown_combatant"),
        ({"type": "aim", "actor": "ann"}, ANN, "no_test"),
    ],
)
def test_what_has_no_odds_for_an_audience_is_refused(command, audience, code):
    fight = duel({"player": True}, lurker={"side": "blue", "at": (1, 1), "hidden": True})
    with pytest.raises(Refusal) as refused:
        odds(fight, command, audience)
    assert refused.value.code == code


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    assert list(map(percent, (0, 0.0002, 0.5, 0.9998, 1))) == [
        "0%",
        "<0.1%",
        "50%",
        ">99.9%",
        "100%",
    ]
