import json
import subprocess
import sys

import pytest

import affray
from affray.events.commands.actions import EndTurn
from tests.workers.brawl import ATTACK, end_turn, join, opening

DICE = {"hit": 23, "damage": 5}


@pytest.fixture
def fights(store_url):
    with affray.connect(store_url) as opened:
        yield opened


@pytest.fixture
def fight(fights):
    fight = fights.open("ford", seed=7)
    for command in opening()[1:]:
        fight.send(command)
    return fight


def wounds(state):
    return state["combatants"]["orc"].get("wounds")


def test_a_command_may_be_a_type_a_dict_json_or_a_struct(fight):
    reports = [
        fight.send("end_turn", actor="gerda"),
        fight.send(end_turn("orc")),
        fight.send(json.dumps(end_turn("gerda"))),
        fight.send(EndTurn(actor="orc"), expect_seq=7),
    ]
    turns = [(report.seq, report.state["turn"]) for report in reports]
    assert turns == [(5, "orc"), (6, "gerda"), (7, "orc"), (8, "gerda")]


def test_a_refusal_is_raised_with_its_code_and_rule_and_stores_nothing(fight):
    fight.send(ATTACK, dice=DICE)
    with pytest.raises(affray.Refusal, match=r"^TRN-3: gerda has") as refused:
        fight.send(ATTACK)
    assert (refused.value.code, refused.value.rule, fight.seq) == ("already_attacked", "TRN-3", 5)


def test_a_repeat_gets_the_first_report(fight):
    first = fight.send(ATTACK, dice=DICE, id="blow")
    assert fight.send(ATTACK, dice=DICE, id="blow") == first


def test_undo_restores_the_state_and_the_past_can_still_be_replayed(fight):
    before = fight.state
    fight.send(ATTACK, dice=DICE)
    assert fight.undo().state == before == fight.state
    assert wounds(fight.replay(at=5).state) == 7


def test_every_legal_action_can_be_sent_as_it_is(fight):
    legal = fight.legal_actions()
    assert {"standard_attack", "end_turn"} <= {command["type"] for command in legal}
    for command in legal:
        assert fight.send(command).events[0]["action"] == command["type"]
        fight.undo()


def test_an_audience_gets_only_what_it_may_know(fight):
    fight.send(join("lurker", at=[0, 1], initiative=1, hidden=True))
    assert "lurker" in str(fight.legal_actions())
    assert "lurker" not in str(fight.legal_actions(audience="gerda"))
    assert wounds(fight.replay(round=1, audience="table").state) is None


def test_two_connections_see_each_others_commands(fight, store_url):
    with affray.connect(store_url) as others:
        others.get("ford").send(ATTACK, dice=DICE)
    assert wounds(fight.state) == 7
    assert fight.undo().events == [{"type": "rewound", "to": 4, "cancels": [5]}]


def test_fights_are_listed_and_found_by_name(fights, fight):
    assert set(fights.names()) | {fights.open().name} == set(fights.names()) > {"ford"}
    with pytest.raises(affray.Refusal, match='Did you mean "ford"'):
        fights.get("fjord")
    with pytest.raises(affray.Refusal, match="already"):
        fights.open("ford")


def test_every_public_name_exists_and_no_other():
    assert all(getattr(affray, name).__name__ == name for name in affray.__all__)
    assert not hasattr(affray, "Handler")


def test_importing_the_package_loads_nothing_else():
    code = "import affray, sys; print([m for m in sys.modules if m.startswith(('affray', 'msg'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['affray']\n"
