"""What the steps say of a run of the bot, for the narration to fold."""

import pytest

from affray.events.store import open_store
from affray.projections.replay import Replay
from affray.projections.runs import runs
from affray.projections.visibility.audience import GM, TABLE
from affray.web.dashboard.steps import LiveSteps, standing_steps
from affray.workers.handler import Handler
from affray.workers.runs import play_until_player
from tests.workers.brawl import PROFILE, end_turn, join, opening, play

SHIELD = {"weapons": ["hand_weapon", "shield"]}


@pytest.fixture(scope="module")
def log():
    """A hidden sage and twelve orcs act before Gerda, who is asked about each blow."""
    orcs = join("orc", at=[8, 0], count=12, initiative=50, profile=PROFILE | {"ws": 100})
    sage = join("sage", "locals", at=[90, 0], initiative=60, hidden=True, neutral=True)
    asked = {"player": True, "defence": "ask", "profile": PROFILE | {"w": 500} | SHIELD}
    gerda = join("gerda", "heroes", at=[0, 0], initiative=9, **asked)
    with open_store("sqlite::memory:") as store:
        handler = Handler(store)
        play(handler, "f", opening()[0], orcs, sage, gerda, {"type": "start"})
        run = play_until_player(handler, "f")
        while run.stopped == "player_asked":
            play(handler, "f", {"type": "answer", "choice": "none"})
            run = play_until_player(handler, "f", resume=True)
        play(handler, "f", end_turn("gerda"))
        return store.read("f")


@pytest.mark.parametrize("audience", [GM, TABLE])
def test_a_run_and_its_answers_are_one_fold_with_what_the_audience_saw(log, audience):
    *steps, after = standing_steps(log, audience)
    folded = [step.run for step in steps if step.run]
    [told] = runs(Replay(audience, log).seen)
    assert [run.begins for run in folded] == [True] + [False] * (len(folded) - 1)
    assert any(run.answered for run in folded) and after.run is None
    assert folded[-1].summary == told.summary
    assert ("sage" in str(folded)) == (audience is GM)


def test_a_page_that_opens_late_in_a_run_is_told_of_all_of_it(log):
    late = LiveSteps(GM, log[:-2])(log[-2])
    assert late.run == standing_steps(log, GM)[-2].run
