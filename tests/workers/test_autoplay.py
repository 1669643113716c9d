import pytest

from affray.events.refusal import Refusal
from affray.events.store import open_store
from affray.workers.autoplay import play_turn
from affray.workers.handler import Handler
from tests.workers.brawl import PROFILE, end_turn, join, opening, play


@pytest.fixture
def handler():
    with open_store("sqlite::memory:") as store:
        yield Handler(store)


def refusal_of(turn):
    with pytest.raises(Refusal) as refused:
        list(turn)
    return refused.value.code


def test_one_turn_is_played_and_a_second_tap_is_refused(handler):
    play(handler, "f", *opening(), end_turn("gerda"))
    results = list(play_turn(handler, "f", "orc"))
    assert [result.events[0].action for result in results] == ["aim", "standard_attack", "end_turn"]
    assert [result.commit for result in results] == handler.store.read("f", after=5)
    assert refusal_of(play_turn(handler, "f", "orc")) == "not_your_turn"


def test_it_rolls_for_the_monster_and_stops_when_a_player_is_asked(handler):
    dodger = PROFILE | {"skills": ["dodge_blow"]}
    play(
        handler,
        "f",
        {"type": "open", "options": {"dice": "typed"}},
        join("orc", at=[1, 0], initiative=50, profile=PROFILE | {"ws": 100}),
        join("gerda", "heroes", at=[0, 0], initiative=9, player=True, profile=dodger),
        {"type": "start"},
    )
    asked = list(play_turn(handler, "f"))[-1].state.pending.prompt.question
    assert (asked.who, asked.purpose) == ("gerda", "dodge")
    assert refusal_of(play_turn(handler, "f")) == "waiting"
    play(handler, "f", {"type": "answer", "dice": {"dodge": 1}})
    assert [result.state.turn for result in play_turn(handler, "f")] == ["gerda"]


def test_someone_who_is_alone_gets_one_turn(handler):
    play(handler, "f", {"type": "open"}, join("orc"), {"type": "start"})
    assert [result.state.round for result in play_turn(handler, "f")] == [2]


def test_it_stops_if_another_writer_steps_in(handler):
    play(handler, "f", *opening())
    turn = play_turn(handler, "f")
    next(turn)
    play(handler, "f", end_turn("gerda"))
    assert (refusal_of(turn), handler.store.length("f")) == ("stale_seq", 6)


def test_only_a_fight_that_is_under_way_has_a_turn_to_play(handler):
    assert refusal_of(play_turn(handler, "f")) == "unknown_encounter"
    play(handler, "f", *opening()[:-1])
    assert refusal_of(play_turn(handler, "f")) == "not_started"
    play(handler, "f", {"type": "start"}, {"type": "end_encounter"})
    assert refusal_of(play_turn(handler, "f")) == "ended"
