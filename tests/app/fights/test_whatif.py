import pytest

from affray.events.refusal import Refusal
from affray.fights import whatif
from affray.workers.handler import Handler
from tests.workers.brawl import ATTACK, end_turn, opening, play

ROUND = (end_turn("gerda"), end_turn("orc"))


@pytest.fixture
def handler(store):
    """With the fight "ford" at seq 5, where the orc has lost 5 Wounds."""
    handler = Handler(store)
    play(handler, "ford", *opening(), ATTACK | {"dice": {"hit": 23, "damage": 5}})
    return handler


def test_a_branch_is_the_fight_at_that_seq_and_leaves_the_original_alone(handler, store):
    original = store.read("ford")
    assert whatif.branch(store, "ford", "again", 4) == 4
    opened = store.read("again")[0].events[0]
    assert (opened.encounter, opened.branched_from, opened.branched_at) == ("again", "ford", 4)
    assert store.read("again")[1:] == original[1:4]
    assert play(handler, "again", ATTACK | {"dice": {"hit": 99}}).seq == 5
    assert store.read("ford") == original


def test_each_branch_has_its_own_dice_unless_it_is_seeded(handler, store):
    def dice(name, seed=None):
        whatif.branch(store, "ford", name, 4, seed)
        turns = [play(handler, name, {"type": "set_initiative", "who": "orc"}) for _ in range(12)]
        return [event.value for turn in turns for event in turn.events if event.tag == "rolled"]

    assert dice("a") != dice("b")
    assert dice("c", "same") == dice("d", "same")


def test_a_branch_keeps_a_waiting_question_and_can_undo_its_past(handler, store):
    habit = {"type": "set_habits", "who": "gerda", "rolls": "typed"}
    play(handler, "ford", {"type": "rewind"}, habit, ATTACK)
    whatif.branch(store, "ford", "again")
    answered = play(handler, "again", {"type": "answer", "dice": {"hit": 1, "damage": 1}})
    assert answered.state.combatants["orc"].wounds == 11
    assert play(handler, "again", {"type": "rewind", "to": 5}).state.combatants["orc"].wounds == 7


def test_a_branch_that_is_refused_stores_nothing(handler, store):
    for source, new, at, code in [
        ("frod", "new", 1, "unknown_encounter"),
        ("ford", "new", 0, "no_such_seq"),
        ("ford", "new", 6, "no_such_seq"),
        ("ford", "ford", 2, "encounter_exists"),
        ("ford", " ", 2, "invalid_command"),
        ("ford", "\udcff", 2, "invalid_command"),
    ]:
        with pytest.raises(Refusal) as refused:
            whatif.branch(store, source, new, at)
        assert refused.value.code == code
    assert [(fight.encounter, fight.seq) for fight in store.encounters()] == [("ford", 5)]


def test_a_comparison_tells_where_two_fights_part_and_how_each_stands(handler, store):
    whatif.branch(store, "ford", "again", 4)
    play(handler, "again", {"type": "remove", "who": "orc"})
    play(handler, "other", *opening())
    comparison = whatif.compare_fights(store, "ford", "again")
    orcs = [fight.combatants["orc"] for fight in comparison.fights]
    assert comparison.shared == 4
    assert [(orc.wounds, orc.present) for orc in orcs] == [(7, True), (12, False)]
    assert whatif.compare_fights(store, "ford", "other").shared == 0


def test_the_rounds_to_chart_are_those_that_stand_and_then_the_present(handler, store):
    play(handler, "ford", *ROUND, {"type": "rewind"}, end_turn("orc"), end_turn("gerda"))
    points = whatif.round_starts(store, "ford")
    assert [(seq, state.round) for seq, state in points] == [(4, 1), (9, 2), (10, 2)]
    assert [seq for seq, _ in whatif.round_starts(store, "ford", 9)] == [4, 9]
