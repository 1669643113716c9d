"""Titles, the archive, and the list of fights."""

import time

import pytest

import affray
from affray.events.refusal import Refusal
from tests.workers.brawl import end_turn, opening


@pytest.fixture
def fights(store_url):
    with affray.connect(store_url) as opened:
        yield opened


def names(found):
    return [fight["encounter"] for fight in found]


def test_the_list_is_searched_by_name_and_title_and_paged(fights):
    for name in ("inn", "mill", "ford"):
        fights.open(name)
    fights.get("mill").set_title("  The night at\nBögenhafen ")
    fights.get("ford").archive()

    assert names(fights.search()) == ["ford", "inn", "mill"]
    assert [f["title"] for f in fights.search("BOGEN mill")] == ["The night at Bögenhafen"]
    assert names(fights.search(archived=False, offset=1, limit=5)) == ["mill"]
    assert names(fights.search(archived=True)) == ["ford"]
    assert fights.get("mill").seq == 1
    fights.get("mill").set_title("")
    fights.get("ford").archive(False)
    assert fights.search("night") == fights.search(archived=True) == []


def test_ended_agrees_with_the_state_through_notes_and_undos(fights):
    fight = fights.open("inn")
    notes = [{"type": "note", "text": "Rain."}] * 9
    end = {"type": "end_encounter"}
    undo = {"type": "rewind", "to": 14}
    seen = []
    for command in [*opening()[1:], end_turn("gerda"), *notes, end, *notes, undo, end]:
        fight.send(command)
        seen.append(fight.state["ended"])
        assert fights.search()[0]["ended"] == seen[-1]
    assert set(seen) == {True, False}


def test_a_branch_says_what_it_is_a_branch_of(fights):
    fights.open("inn").branch("what if")
    found = [(f["branched_from"], f["branched_at"]) for f in fights.search()]
    assert found == [(None, None), ("inn", 1)]


def test_a_branch_of_an_old_fight_is_the_latest_until_another_is_played(fights):
    inn, mill = fights.open("inn"), fights.open("mill")
    time.sleep(0.002)  # Times are kept to the millisecond.
    branch = inn.branch("what if")
    assert names(fights.search(order="latest"))[0] == "what if"
    for played in (mill, branch):
        time.sleep(0.002)
        played.send({"type": "note", "text": "Rain."})
        assert names(fights.search(order="latest"))[0] == played.name


def test_bad_titles_pages_and_names_are_refused(fights):
    fight = fights.open("inn")
    with pytest.raises(Refusal, match="at most 200"):
        fight.set_title("x" * 201)
    with pytest.raises(Refusal, match="no such page"):
        fights.search(offset=-1)
    fight.delete()
    with pytest.raises(Refusal, match="no fight named"):
        fight.archive()
