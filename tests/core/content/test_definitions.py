"""What a fight uses is written into its log, and no later library can change it."""

import pytest
from msgspec.structs import replace

from affray.core.content.library import BUILT_IN
from affray.core.effects.triggers import MAX_DEPTH
from affray.core.history import state_at
from affray.core.legal import legal_actions
from affray.events.content.effects import Harm, Trigger
from affray.events.content.records import Content, Talent
from affray.events.outcomes import Defined
from affray.projections.replay import Replay
from affray.projections.visibility.audience import TABLE
from tests.core.content.own import library
from tests.table import PROFILE, Fight, duel


def keen(by):
    return library(
        f'[talent.keen]\neffects = [{{ do = "modify", what = ["to_hit", "damage"], by = {by} }}]'
    )


def test_an_entry_is_logged_once_by_the_command_that_first_uses_it():
    fight = Fight()
    first = fight.join("ann", "red", talents=["sturdy"]).one("defined", "content")
    assert {kind: list(ids) for kind, ids in first.items()} == {
        "talent": ["sturdy"],
        "quality": ["blade"],
        "weapon": ["hand_weapon"],
    }
    assert fight.join("bob", "blue", talents=["sturdy"]).all("defined") == []


def test_an_action_still_begins_with_its_declaration_and_an_undo_forgets_what_it_drew():
    fight = duel()
    before = fight.state
    assert [event["type"] for event in fight.do("aim").events][::2] == ["declared", "defined"]
    fight.send("rewind")
    assert fight.state == before


@pytest.mark.parametrize("later", [keen(30), BUILT_IN], ids=["edited", "deleted"])
def test_a_changed_file_changes_no_fight_and_no_waiting_action(later):
    fight = duel({"talents": ["keen"]}, options={"library": keen(5)})
    assert fight.send("standard_attack", target="bob", hit=6).rolls == ["hit 45"]
    fight.library = later
    assert fight.do("answer", damage=1).one("damaged", "total") == 1 + 3 + 5
    fight.end_turn(2)
    assert legal_actions(state_at(fight.commits))[0].needs.target == 45


def test_a_file_that_is_added_while_a_join_waits_does_not_upset_it():
    fight = duel()
    profile = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel", "a", "w", "m"), 30)
    fight.send("join", who="cat", side="red", at=(9, 9), profile=profile | {"talents": ["keen"]})
    fight.library = keen(5)
    assert fight.do("answer", initiative=1).types == ["rolled", "initiative_set"]


def test_a_house_rule_replaces_a_built_in_entry():
    house = library('[quality.fast]\neffects = [{ do = "modify", what = ["foe_dodge"], by = -25 }]')
    fight = duel({"weapons": ["spear"]}, {"skills": ["dodge_blow"]}, options={"library": house})
    assert fight.attack("bob", hit=6, dodge=1).rolls == ["hit 40", "dodge 7"]


def test_a_fight_that_logged_no_definitions_plays_on_with_the_built_in_ones():
    fight = duel({"talents": ["strike_mighty_blow"]}, {"w": 1})
    fight.send("standard_attack", target="bob", hit=6, damage=1)
    fight.commits = [
        replace(commit, events=tuple(e for e in commit.events if type(e) is not Defined))
        for commit in fight.commits
    ]
    fight.state = state_at(fight.commits)
    assert (fight.state.definitions, fight.prompt.purpose) == ({}, "critical")
    assert fight.do("answer", critical=95).one("critical_hit", "value") == 1


def test_each_kind_has_names_of_its_own():
    fight = duel({"talents": ["prone", "fast"]}, {"talents": ["running"], "skills": ["dodge_blow"]})
    assert fight.attack("bob", hit=6, dodge=1).rolls == ["hit 40", "dodge 32"]


def test_players_get_the_same_bytes_whatever_was_defined():
    def seen(talents):
        fight = duel({"player": True}, {"talents": talents})
        fight.do("add_condition", who="bob", condition="sudden_death")
        fight.do("aim")
        return Replay(TABLE, fight.commits).seen

    assert seen(["regeneration", "undead"]) == seen([])


def test_triggers_that_set_each_other_off_stop_at_a_fixed_depth():
    bleeds = Talent(effects=(Trigger(on="wounded", steps=(Harm(wounds=1),)),))
    unchecked = BUILT_IN.overlaid(Content(talent={"bleeds": bleeds}))
    fight = duel(bob={"talents": ["bleeds"]}, options={"library": unchecked})
    assert len(fight.attack("bob", hit=6, damage=1).all("damaged")) == 1 + MAX_DEPTH


def test_a_join_that_an_earlier_release_left_waiting_goes_on_as_it_was_logged():
    fight = duel()
    fight.send("join", who="cat", side="red", at=(9, 9), profile=PROFILE | {"talents": ["luck"]})
    joined, *_, prompt = fight.commits[-1].events
    old = replace(joined, fortune_points=0, sheet=replace(joined.sheet, not_applied=("luck",)))
    fight.commits[-1] = replace(fight.commits[-1], events=(old, prompt))
    fight.state = state_at(fight.commits)
    assert fight.do("answer", initiative=1).types == ["rolled", "initiative_set"]


def test_a_talent_of_the_gms_own_can_help_against_a_test_of_morale():
    effect = '{ do = "modify", what = ["wp"], by = 9, when = ["morale"] }'
    drilled = f"[talent.drilled]\neffects = [{effect}]"
    fight = duel({"talents": ["drilled"]}, options={"library": library(drilled)})
    assert fight.do("check_morale", willpower=1).rolls == ["willpower 47"]
