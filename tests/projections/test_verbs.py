"""What players may send of the GM's verbs, and what they learn from them."""

import pytest

from affray.events.refusal import Refusal
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.projections.fights import LURKER, START, Fight, act, attack, lurker, orc, rule, sven

SVEN = Audience.seat("sven")


def test_a_seat_tests_its_own_character_even_out_of_turn():
    fight = Fight(sven(initiative=1), orc(), START)
    fight.send(rule("test", "sven", skill="perception", dice={"test": 7}), audience=SVEN)
    assert fight.told(TABLE) == [
        "Sven tests Perception.",
        "Sven rolls 7 (typed) and passes the test.",
    ]


@pytest.mark.parametrize(
    "command",
    [
        rule("test", "sven", characteristic="s", modifier=30),
        rule("test", ["sven", "orc"], characteristic="s"),
        act("use_skill", "sven", text="Heaves", characteristic="s", modifier=30),
        rule("damage", "orc", total=9),
        rule("fall", "orc", yards=9),
        rule("amend", "sven", profile={"ws": 99}),
    ],
)
def test_the_rest_is_the_gms(command):
    with pytest.raises(Refusal) as refused:
        Fight(sven(), orc(), START).send(command, audience=SVEN)
    assert refused.value.code == "forbidden"


def test_players_learn_nothing_when_an_enemy_is_amended():
    plain = Fight(sven(), orc(), START)
    amended = Fight(sven(), orc(), START, rule("amend", "orc", profile={"ws": 77, "t": 66}))
    assert amended.received(TABLE) == plain.received(TABLE)


def test_someone_hidden_in_a_selection_stays_unknown():
    def play(*who):
        fight = Fight(sven(), orc(), *([lurker(initiative=1)] if LURKER in who else []), START)
        fight.send(rule("test", who, characteristic="ag", dice={"test": [5, 5, 5]}))
        fight.send(rule("damage", who, total=4, location="body"))
        return fight.send(rule("fall", who, yards=3, dice={"fall": [1, 1, 1]})).received(TABLE)

    assert play("sven", LURKER, "orc") == play("sven", "orc")


def test_a_new_name_reaches_the_narration_and_the_totals():
    fight = Fight(sven(), orc(), START, attack("sven", "orc", hit=1, damage=4))
    fight.send(rule("amend", "orc", name="Gorbad"))
    assert fight.told(TABLE)[-1] == "Orc is now called Gorbad."
    replay = fight.replay_for(GM)
    assert [one.name for one in replay.totals()] == ["Sven", "Gorbad"]
    assert "Gorbad loses 4 Wounds" in replay.rounds()[-1].summary
