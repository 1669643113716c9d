"""Rounds, totals, the recap, and the documents made of them."""

import csv
import io

import pytest
from markdown_it import MarkdownIt

from affray.events.refusal import Refusal
from affray.projections.documents import markdown, totals_csv
from affray.projections.projection import Projection
from affray.projections.replay import Replay
from affray.projections.totals import Totals
from affray.projections.visibility.audience import GM, TABLE
from tests.projections.brawls import brawl
from tests.projections.fights import (
    LURKER,
    START,
    UNDO,
    Fight,
    attack,
    end,
    lurker,
    orc,
    rule,
    sven,
)


@pytest.fixture
def fight():
    """Round 1 is seq 4 to 10, and has an undone blow. The orc dies in round 2."""
    return Fight(
        *(sven(), orc({"w": 6}), START, attack("sven", "orc", hit=5, damage=9), UNDO),
        *(attack("sven", "orc", hit=37, damage=4), end("sven")),
        *(attack("orc", "sven", hit=37, damage=1), end("orc")),
        attack("sven", "orc", hit=37, damage=9, critical=1),
    )


def test_a_round_runs_from_its_start_to_the_middle_of_the_commit_that_ends_it(fight):
    replay = fight.replay_for().replay(round=1)
    kinds = [event["type"] for event in replay.events]
    assert (kinds[0], kinds[-1], kinds.count("attacked")) == ("round_started", "turn_ended", 2)
    assert (replay.seq, replay.state["round"], replay.state["turn"]) == (10, 1, None)
    assert replay.state["combatants"]["orc"]["wounds"] == 2
    assert fight.replay_for().replay(round=2).lines[0].seq == 10


def test_a_replay_at_a_seq_shows_what_stood_then(fight):
    def wounds(seq):
        return fight.replay_for().replay(at=seq).state["combatants"]["orc"]["wounds"]

    assert [wounds(seq) for seq in (4, 5, 6, 7)] == [6, 0, 6, 2]
    assert {line.seq for line in fight.replay_for().replay(at=7).lines} == {1, 2, 3, 4, 7}


@pytest.mark.parametrize(
    ("where", "code"),
    [
        ({"at": 0}, "no_such_seq"),
        ({"at": 12}, "no_such_seq"),
        ({"round": 3}, "no_such_round"),
        ({"round": -1}, "no_such_round"),
    ],
)
def test_a_point_outside_the_fight_is_refused(fight, where, code):
    with pytest.raises(Refusal) as caught:
        fight.replay_for().replay(**where)
    assert caught.value.code == code


def test_a_follower_refuses_a_gap(fight):
    with pytest.raises(ValueError, match="does not follow"):
        Projection(GM, fight.commits[:2]).follow(fight.commits[3])


def test_each_round_has_a_summary(fight):
    assert [each.summary for each in fight.replay_for().rounds()] == [
        "Sven and Orc join.",
        "2 attacks. Orc loses 4 Wounds and Sven loses 1 Wound.",
        "1 attack. Orc loses 9 Wounds. Orc suffers a critical hit. Orc dies.",
    ]


def test_totals_leave_out_what_was_undone(fight):
    assert fight.replay_for().totals() == [
        Totals("sven", "Sven", "town", 2, 2, 0, 13, 1, criticals_dealt=1, kills=1),
        Totals("orc", "Orc", "raiders", 1, 1, 0, 1, 13, criticals_taken=1),
    ]


def slain(fate):
    fight = Fight(orc(initiative=99), sven({"w": 1, "fate": fate}, fortune="ask"), START)
    return fight.send(attack("orc", "sven", hit=37, damage=9, critical=1))


def test_someone_saved_by_fate_has_not_died_and_is_no_kill():
    fight = slain(fate=1).send({"type": "answer", "choice": "spend"})
    replay = fight.replay_for()
    assert replay.rounds()[1].summary.endswith("a critical hit. Sven is saved by Fate.")
    assert [one.kills for one in replay.totals()] == [0, 0]


def test_fate_that_is_spent_a_round_later_takes_the_death_back_too():
    fight = slain(fate=1).send({"type": "answer", "choice": "keep"})
    assert fight.replay_for().rounds()[1].summary.endswith("Sven dies.")
    assert fight.replay_for().totals()[0].kills == 1
    replay = fight.send(end("orc"), rule("spend_fate", "sven")).replay_for()
    assert "dies" not in replay.rounds()[1].summary
    assert (replay.rounds()[2].summary, replay.totals()[0].kills) == ("Sven is saved by Fate.", 0)


def test_someone_whom_the_gm_brings_back_is_no_kill():
    replay = slain(fate=0).send(rule("set_wounds", "sven", wounds=1, alive=True)).replay_for()
    assert replay.rounds()[1].summary.endswith("Sven dies. Sven is brought back to life.")
    assert replay.totals()[0].kills == 0


def test_a_namesake_has_totals_wounds_and_a_name_of_his_own(fight):
    fight.send(rule("remove", "orc"), orc({"w": 9}) | {"name": "Troll"})
    replay = fight.send(rule("set_wounds", "orc", wounds=8)).replay_for()
    assert [(one.name, one.wounds_lost) for one in replay.totals()[1:]] == [
        ("Orc", 13),
        ("Troll", 0),
    ]
    assert replay.wounds_by_round()["orc"] == [None, None, 8]
    assert replay.rounds()[2].summary.startswith("Troll joins. 1 attack. Orc loses 9 Wounds.")
    what = "Sven's standard attack on Orc, Orc's removal, Troll's arrival"
    assert what in replay.undo_preview(10).text
    assert what in fight.send(UNDO | {"to": 10}).told()[0]


def test_players_get_no_total_or_curve_of_an_enemys_wounds(fight):
    replay = fight.replay_for(TABLE)
    assert [(t.wounds_dealt, t.wounds_lost) for t in replay.totals()] == [(None, 1), (1, None)]
    assert replay.wounds_by_round() == {"sven": [12, 11, 11], "orc": [None] * 3}
    assert fight.replay_for().wounds_by_round()["orc"] == [6, 2, 0]


def test_the_recap_ends_with_the_question_that_is_waiting():
    fight = Fight(sven({"skills": ["dodge_blow"]}, defence="ask"), orc(), START, end("sven"))
    fight.send(rule("add_condition", "orc", condition="blessed", rounds=3))
    assert fight.send(attack("orc", "sven", hit=5)).replay_for().recap() == [
        "It is round 1, and Orc's turn, with 1 half action left.",
        "town: Sven (12 of 12 Wounds).",
        "raiders: Orc (12 of 12 Wounds, blessed for 3 rounds).",
        "Round 1 so far: 1 attack.",
        "Waiting for Sven to choose how to defend: dodge or none.",
    ]


def test_the_preview_of_an_undo_is_what_the_undo_then_takes_back(fight):
    preview, before = fight.replay_for().undo_preview(), fight.replay_for().lines()
    assert preview.text == "Undo will take back Sven's standard attack on Orc."
    assert [*fight.send(UNDO).replay_for().lines(), *preview.lines] == before
    assert fight.commits[-1].events[0].to == preview.to


@pytest.mark.parametrize(
    "name",
    [
        "<b>Ox</b>",
        "*a* _b_ `c`",
        "[x](y)",
        "# Big",
        "- 1. x",
        "1. x",
        "a|b",
        "&amp;",
        "x\\",
        "~~x~~",
    ],
)
def test_a_name_stays_text_in_markdown(name):
    def parsed(name):
        fight = Fight(sven(name=name), orc(), START, attack("sven", "orc", hit=5, damage=2))
        blocks = MarkdownIt("gfm-like", {"linkify": False}).parse(
            markdown(name, fight.replay_for())
        )
        inline = [child for block in blocks for child in block.children or ()]
        return [token.type for token in (*blocks, *inline)], "".join(t.content for t in inline)

    shape, text = parsed("Plain")
    assert parsed(name) == (shape, text.replace("Plain", name))


def test_a_line_break_in_a_note_cannot_start_a_heading():
    fight = Fight({"type": "note", "text": "one\n# two"})
    assert "- The GM's private note: one \\# two\n" in markdown("Mill", fight.replay_for())


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"])
def test_a_name_that_looks_like_a_formula_stays_text_in_a_spreadsheet(name):
    [row] = csv.DictReader(io.StringIO(totals_csv([Totals(name, name, name)])))
    assert {row[field] for field in ("who", "name", "side")} == {"'" + name.replace("\t", " ")}


@pytest.mark.parametrize("name", ["a;=1+1", 'a;"=1+1', "a; @b;-c", "a,=1", "a\t=1", "a\n+1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_separator_the_spreadsheet_uses(name, separator):
    text = totals_csv([Totals(name, name, name)])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_the_csv_reads_back_with_secrets_left_empty(fight):
    rows = list(csv.DictReader(io.StringIO(totals_csv(fight.replay_for(TABLE).totals()))))
    assert [(row["name"], row["wounds_lost"]) for row in rows] == [("Sven", "1"), ("Orc", "")]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("audience", [GM, TABLE], ids=["gm", "table"])
def test_the_recap_sums_up_the_last_two_rounds_as_the_whole_replay_does(seed, audience):
    replay = Replay(audience)
    for commit in brawl(seed, ambush=True).commits:
        replay.follow(commit)
        told = [line.partition(": ")[2] for line in replay.recap() if line.startswith("Round ")]
        assert told == [each.summary for each in replay.rounds()[-2:] if each.number]


def test_a_round_that_players_saw_begin_too_early_begins_once():
    fight = Fight(sven(), lurker(), START, end("sven"), attack(LURKER, "sven", hit=99), end(LURKER))
    opening = [
        [line.text for line in each.lines if line.type in ("round_started", "turn_started")]
        for each in fight.replay_for(TABLE).rounds()[1:]
    ]
    assert opening == [
        ["Round 1 begins.", "Sven's turn.", "Zzyzx's turn."],
        ["Round 2 begins.", "Sven's turn."],
    ]
