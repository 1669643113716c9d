from concurrent.futures import ThreadPoolExecutor

import pytest

from affray.events.refusal import Refusal
from affray.events.store import open_store
from affray.projections.replay import Replay
from affray.projections.runs import runs
from affray.projections.visibility.audience import GM, TABLE
from affray.workers.handler import Handler
from affray.workers.runs import play_until_player
from tests.workers.brawl import PROFILE, join, play

OPEN = {"type": "open", "options": {"seed": 3}}
START, UNDO = {"type": "start"}, {"type": "rewind"}
TOUGH = PROFILE | {"w": 500, "skills": ["dodge_blow"]}


@pytest.fixture
def handler():
    with open_store("sqlite::memory:") as store:
        yield Handler(store)


def ambush(handler, *more, **gerda):
    """Four orcs who never miss act before Gerda."""
    orcs = join("orc", at=[8, 0], count=4, initiative=50, profile=PROFILE | {"ws": 100})
    gerda = {"at": [0, 0], "initiative": 9, "player": True, "profile": TOUGH} | gerda
    play(handler, "f", OPEN, orcs, join("gerda", "heroes", **gerda), *more, START)
    return handler.current("f")


def test_it_plays_to_a_players_turn_and_one_undo_takes_all_of_it_back(handler):
    before = ambush(handler)
    run = play_until_player(handler, "f")
    assert (run.stopped, run.state.turn) == ("players_turn", "gerda")
    assert run.commits == handler.store.read("f", after=before.seq)
    assert {commit.run for commit in run.commits} == {before.seq + 1}
    assert run.summary()[:2] == ["orc 1, orc 2, orc 3 and orc 4 act.", "4 attacks."]
    assert play_until_player(handler, "f").commits == []
    assert handler.handle("f", UNDO).state == before.state


def test_a_run_that_is_resumed_after_each_answer_is_still_one_run(handler):
    before = ambush(handler, defence="ask")
    assert play_until_player(handler, "f", resume=True).commits == []
    run, answers = play_until_player(handler, "f"), 0
    while run.stopped == "player_asked":
        play(handler, "f", {"type": "answer", "choice": "none"})
        run, answers = play_until_player(handler, "f", resume=True), answers + 1
    assert (answers, run.stopped) == (4, "players_turn")
    [told] = runs(Replay(GM, handler.store.read("f")).seen)
    assert (told.first_seq, told.last_seq) == (before.seq + 1, run.seq)
    assert handler.handle("f", UNDO).state == before.state


def test_it_stops_when_one_side_is_left(handler):
    ambush(handler, player=False, profile=PROFILE)
    run = play_until_player(handler, "f")
    assert (run.stopped, run.state.pending) == ("one_side_left", None)
    assert play_until_player(handler, "f").commits == []


def test_it_stops_after_so_many_rounds(handler):
    ambush(handler, player=False)
    run = play_until_player(handler, "f", rounds=2)
    assert (run.stopped, run.state.round, run.state.turn) == ("rounds", 3, "orc 1")


def test_a_repeat_gets_the_first_answer_even_when_the_fight_has_moved_on(handler):
    ambush(handler)
    first = play_until_player(handler, "f", id="press")
    play(handler, "f", {"type": "end_turn", "actor": "gerda", "id": "hers"})
    assert play_until_player(handler, "f", id="press") == first
    assert handler.store.length("f") == first.seq + 1
    with pytest.raises(Refusal, match="already used"):
        play_until_player(handler, "f", id="hers")


def test_a_repeat_finishes_a_run_that_a_crash_cut_short(handler):
    before = ambush(handler)
    with pytest.raises(ZeroDivisionError):
        play_until_player(handler, "f", id="press", each=lambda result: 1 / 0)
    assert play_until_player(handler, "f", id="press").stopped == "players_turn"
    assert handler.handle("f", UNDO).state == before.state


def test_repeats_that_overlap_play_one_run(handler):
    ambush(handler, player=False)
    with ThreadPoolExecutor(3) as pool:
        sent = [pool.submit(play_until_player, handler, "f", id="a", rounds=2) for _ in range(3)]
    assert {(each.result().seq, each.result().stopped) for each in sent} == {
        (handler.store.length("f"), "rounds")
    }


def test_it_stops_if_another_writer_steps_in(handler):
    ambush(handler)
    note = {"type": "note", "text": "Wait!"}
    run = play_until_player(handler, "f", each=lambda result: play(handler, "f", note))
    assert (run.stopped, len(run.commits)) == ("interrupted", 1)


def test_the_players_summary_leaves_out_whoever_stays_hidden(handler):
    ambush(handler, join("lurker", at=[900, 0], hidden=True, initiative=60))
    play_until_player(handler, "f")
    gms, tables = (runs(Replay(each, handler.store.read("f")).seen) for each in (GM, TABLE))
    assert gms[0].summary[0] == "lurker, orc 1, orc 2 and 2 more act."
    assert tables[0].summary[0] == "orc 1, orc 2, orc 3 and orc 4 act."
