import json

import pytest

from affray.events.refusal import Refusal
from affray.events.store import open_store
from affray.fights.archive import BadExport, copy_log, read_export, store_as, write_export
from affray.workers.handler import Handler
from tests.workers.brawl import ATTACK, end_turn, opening, play

HIT = ATTACK | {"dice": {"hit": 23, "damage": 5}}
HELD_BY_NOBODY = {
    "type": "grapple_changed",
    "who": "orc",
    "from": "free",
    "to": "grappled",
    "partner": "nobody",
    "trigger": "be_seized",
}


@pytest.fixture
def log():
    """Seq 5 is a hit that seq 6 undoes, and seq 7 waits for a defence."""
    with open_store("sqlite::memory:") as store:
        orc = {"defence": "ask", "profile": opening()[1]["profile"] | {"skills": ["dodge_blow"]}}
        miss = ATTACK | {"dice": {"hit": 99}}
        play(Handler(store), "ford", *opening(**orc), miss, {"type": "rewind"}, HIT)
        return store.read("ford")


@pytest.fixture
def exported(log):
    return write_export("ford", "gm", log)


def test_an_imported_fight_plays_on_from_the_question_that_was_waiting(store, exported):
    store_as(store, *read_export(exported))
    answered = play(Handler(store), "ford", {"type": "answer", "choice": "none"})
    assert answered.state.combatants["orc"].wounds == 7


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_reformatted_reads_the_same(log, exported, encoding):
    text = json.dumps(json.loads(exported), indent=2).replace("\n", "\r\n")
    assert read_export(text.encode(encoding)) == ("ford", log, {})


def test_a_file_cut_short_anywhere_is_refused(exported):
    for length in range(0, len(exported) - 1, 37):
        with pytest.raises(BadExport):
            read_export(exported[:length])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(format=3), "file format 3"),
        (lambda file: file.update(affray="roster"), "heading"),
        (lambda file: file.update(commits=[], seq=0), "not 0"),
        (lambda file: file["commits"].pop(), "hold 7 commits, not 6"),
        (lambda file: file["commits"].reverse(), "Entry 1 .* is damaged"),
        (lambda file: file["commits"][3].update(format=99), "format 99"),
        (lambda file: file["commits"][3].update(time="noon"), "Commit 4"),
        (lambda file: file["commits"][3].update(action=9), "Commit 4"),
        (lambda file: file["commits"][3].update(id=file["commits"][0]["id"]), "same id"),
        (lambda file: file["commits"][0].update(events=[{"type": "encounter_ended"}]), "opens"),
        (lambda file: file["commits"][3]["events"][0].update(round=10**9), "out of order"),
        (lambda file: file["commits"][4]["events"][-1].pop("target"), "Commit 5"),
        (lambda file: file["commits"][4]["events"][-1].pop("passed"), "Commit 5"),
        (lambda file: file["commits"][6]["events"].insert(0, HELD_BY_NOBODY), "Commit 7"),
        (lambda file: file["commits"][4]["events"][0].update(actor="nobody"), "Commit 5"),
        (lambda file: file["commits"][5]["events"][0].update(to=6), "Commit 6"),
        (lambda file: file["commits"][5]["events"].append({"type": "encounter_ended"}), "alone"),
        (lambda file: file["commits"][6].update(command={"type": "dance"}), "Commit 7"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(exported, spoil, cause):
    file = json.loads(exported)
    spoil(file)
    with pytest.raises(BadExport, match=cause):
        read_export(json.dumps(file).encode())


def test_a_script_is_told_apart_from_an_export():
    with pytest.raises(BadExport, match="affray run"):
        read_export(b'{"type": "open"}\n{"type": "start"}\n')


@pytest.mark.parametrize("name", ["", " ", "x" * 201])
def test_a_name_that_open_would_refuse_stores_nothing(store, log, name):
    with pytest.raises(Refusal):
        store_as(store, name, log)
    assert store.encounters() == []


def test_copy_adds_only_what_the_other_store_lacks(store, log):
    assert [copy_log(store, "ford", log[:n]) for n in (4, 7, 7, 5)] == [4, 3, 0, 0]
    assert store.read("ford") == log


def test_copy_never_mixes_two_fights_that_went_different_ways(store, log):
    copy_log(store, "ford", log[:4])
    play(Handler(store), "ford", end_turn("gerda"))
    with pytest.raises(Refusal, match="different fight"):
        copy_log(store, "ford", log)
    assert store.length("ford") == 5
