"""What a frame adds to the state, and that it depends on nothing but what stands and is seen."""

import json

import msgspec
import pytest

from affray.projections.documents import markdown, totals_csv
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.web.dashboard.steps import LiveSteps, standing_steps
from affray.web.dashboard.summary import summary
from tests.app.web.dashboard.test_steps import live, played
from tests.core.rules.test_leaving import AT_RISK
from tests.projections.brawls import brawl
from tests.projections.fights import (
    LURKER,
    START,
    UNDO,
    Fight,
    act,
    end,
    join,
    lurker,
    orc,
    rule,
    sven,
)

RAT = join("rat", "rats", 9, 10)


def up_next(fight, audience=GM):
    return played(live(fight, audience))[0]["next"]


def letters(fight, audience=GM):
    return {who: one["letters"] for who, one in played(live(fight, audience))[1].items()}


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([START], "orc"),
        ([START | {"surprised": ["orc"]}], "rat"),
        ([START | {"surprised": ["orc", "rat"]}], "sven"),
        ([START, end("sven"), rule("set_initiative", "sven", initiative=20)], "rat"),
        ([START, end("sven"), rule("set_initiative", "rat", initiative=99)], "rat"),
        ([START, {"type": "end_encounter"}], None),
    ],
)
def test_next_in_order_is_whoever_gets_the_turn(commands, expected):
    assert up_next(Fight(sven(), orc(), RAT, *commands)) == expected


def test_next_in_order_comes_true_after_the_turn_is_given_to_someone():
    fight = Fight(sven(), orc(), RAT, START, end("sven"), end("orc"), rule("set_turn", "sven"))
    assert up_next(fight) == fight.send(end("sven")).state.turn


def test_next_in_order_passes_over_the_hidden_for_players_alone():
    fight = Fight(sven(), lurker(), orc(), RAT, START)
    assert (up_next(fight), up_next(fight, TABLE)) == (LURKER, "orc")
    fight.send(end("sven"))
    assert (up_next(fight), up_next(fight, TABLE)) == ("orc", "rat")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Old Marten", "Goblin 3", "Ghoul 3", "Goblin 4"], ["OM", "G3", "Gh3", "G4"]),
        (["Guard", "Guard", "Gunther"], ["Gu", "Ga", "Gn"]),
        (["Rat 1", "Rat 1", "Rat 2"], ["R1", "Ra1", "R2"]),
        (["X", "X", "X", "?"], ["X", "X2", "X3", "?"]),
    ],
)
def test_no_two_tokens_have_the_same_letters(names, expected):
    joins = (join(f"n{n}", "foes", 2 * n, 1) | {"name": name} for n, name in enumerate(names))
    assert list(letters(Fight(*joins)).values()) == expected


def test_letters_are_the_same_on_every_screen_and_come_back_with_an_undo():
    fight = Fight(lurker() | {"name": "Orb"}, orc())
    assert (letters(fight), letters(fight, TABLE)) == ({LURKER: "Ob", "orc": "Or"}, {"orc": "Or"})
    fight.send(rule("remove", "orc"), orc() | {"name": "Troll"})
    assert letters(fight, TABLE) == {"orc": "Tr"}
    assert letters(fight.send(UNDO | {"to": 3}), TABLE) == {"orc": "Or"}


def test_the_summary_has_a_row_and_a_curve_for_each_namesake():
    fight = Fight(
        sven(), orc(), START, rule("set_wounds", "orc", wounds=3), end("sven"), end("orc")
    )
    fight.send(rule("remove", "orc"), orc({"w": 7}))
    figures = summary(fight.replay_for())
    assert [one.name for one in figures["totals"]] == ["Sven", "Orc", "Orc (2)"]
    assert [(one["first"], one["values"]) for one in figures["wounds"][1:]] == [
        (0, [12, 3, 3]),
        (2, [7]),
    ]


def test_someone_who_has_fled_is_named_when_he_is_asked_for_a_die():
    hurt = sven(x=-20, carried=AT_RISK)
    fight = Fight(hurt, orc(), START, act("flee", "sven"), {"type": "end_encounter"}, dice="typed")
    for audience in (GM, TABLE):
        scene, cast = played(live(fight, audience))
        assert (scene["prompt"]["name"], list(cast)) == ("Sven", ["orc"])
        assert fight.replay_for(audience).recap()[-1].startswith("Waiting for Sven to roll")


def taken_away(fight, audience):
    """All that the downloads hold, without the seqs."""
    replay = fight.replay_for(audience)
    steps = json.loads(msgspec.json.encode(standing_steps(fight.commits, audience)))
    documents = markdown("Mill", replay), totals_csv(replay.totals())
    return [step | {"seq": 0} for step in steps], summary(replay), replay.recap(), documents


@pytest.mark.parametrize("audience", [GM, TABLE, Audience.seat("sven")])
def test_what_was_undone_leaves_no_trace_in_a_download(audience):
    def fight(*undone):
        found = Fight(sven(), orc(), lurker() | {"side": "cult"}, START, dice="typed")
        found.send({"type": "move", "actor": "sven", "to": [0, 1]})
        if undone:
            found.send(*undone, UNDO | {"to": 6})
        blow = {"type": "standard_attack", "actor": "sven", "target": "orc"}
        return found.send({"type": "note", "text": "Rain", "public": True}, blow)

    upset = fight(
        *(
            rule("reveal", LURKER),
            rule("change_side", "orc", side="turncoats"),
            rule("remove", "orc"),
        ),
        orc() | {"name": "Troll", "side": "trolls"},
    )
    assert taken_away(upset, audience) == taken_away(fight(), audience)


def test_a_hidden_combatant_changes_no_step_and_no_download_of_the_players():
    def fight(*hidden):
        found = Fight(*hidden[:1], sven(), orc(), RAT, START, rule("remove", "rat"), *hidden[1:])
        return found.send(rule("set_wounds", "orc", wounds=1))

    namesake = join("rat", "cult", 9, 1, hidden=True) | {"name": "Zzyzx"}
    haunted, plain = fight(lurker() | {"name": "Svea", "side": "brood"}, namesake), fight()
    assert taken_away(haunted, TABLE) == taken_away(plain, TABLE)
    assert played(live(haunted, TABLE)) == played(live(plain, TABLE))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("audience", [GM, TABLE], ids=["gm", "table"])
def test_a_page_that_starts_in_the_middle_gets_the_same_picture(seed, audience):
    commits = brawl(seed, ambush=True).commits
    whole, steps = LiveSteps(audience), []
    for commit in commits:
        steps += filter(None, [whole(commit)])
        if commit.seq % 9 == 0:
            late = LiveSteps(audience, commits[: commit.seq])
            scene, cast = played([late.snapshot()])
            expected, everyone = played(steps)
            assert (scene | {"marks": ()}, cast) == (expected | {"marks": ()}, everyone)
