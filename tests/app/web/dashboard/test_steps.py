"""The steps that the page draws."""

from unittest.mock import ANY

import msgspec
import pytest

from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.web.dashboard.steps import LiveSteps, standing_steps
from tests.table import Fight, duel

FLIER = {"fly": 8, "talents": ["flier"]}


def live(fight, audience=GM):
    return [step for step in map(LiveSteps(audience), fight.commits) if step]


def played(steps):
    scene, cast = {}, {}
    for step in steps:
        scene |= step.scene
        for who, fields in step.cast:
            cast[who] = fields and (cast.get(who) or {}) | fields
    return scene, {who: fields for who, fields in cast.items() if fields}


def marks(fight, audience=GM):
    scene, _ = played(live(fight, audience))
    return [(m.kind, m.label, m.start.altitude, m.end.altitude) for m in scene["marks"]]


def skirmish():
    fight = duel(ann={"player": True}, cat={"side": "rats", "at": (9, 9), "hidden": True})
    fight.attack("bob", hit=11, damage=4)
    fight.send("remove", who="bob")
    fight.send("rewind")
    fight.send("set_wounds", who="cat", wounds=2)
    fight.end_turn()
    return fight


@pytest.mark.parametrize("audience", [GM, TABLE, Audience.seat("cat")])
def test_the_steps_add_up_to_the_state_that_the_audience_sees(audience):
    fight = skirmish()
    view = Replay(audience, fight.commits).view()
    combatants = view.pop("combatants")
    for steps in (live(fight, audience), standing_steps(fight.commits, audience)):
        scene, cast = played(steps)
        assert cast == {who: one | {"letters": ANY} for who, one in combatants.items()}
        assert {name: scene[name] for name in view} == view


def test_a_prompt_leaves_the_screen_when_the_fight_waits_only_for_someone_hidden():
    fight = Fight()
    fight.join("cat", "rats", hidden=True)
    fight.join("ann", "party", player=True)
    fight.send("start")
    assert played(live(fight, TABLE))[0]["prompt"]["who"] == "ann"
    fight.send("answer", dice={"initiative:ann": 5})
    assert played(live(fight, TABLE))[0]["prompt"] is None


def test_what_a_hidden_combatant_does_makes_no_step():
    fight = duel(cat={"side": "rats", "at": (9, 9), "hidden": True})
    before = live(fight, TABLE)
    fight.send("set_position", who="cat", at=(5, 5))
    fight.send("rewind")
    assert live(fight, TABLE) == before


def test_a_hidden_side_takes_no_colour_from_those_in_sight():
    fight = duel(cat={"side": "rats", "at": (9, 9), "hidden": True})
    fight.join("dog", "hounds", (5, 5), initiative=1)
    for_the_table = played(live(fight, TABLE))[0]["sides"]
    assert played(live(fight))[0]["sides"] == (*for_the_table, "rats")


def test_an_ambush_that_was_undone_is_not_in_the_players_replay():
    fight = duel(cat={"side": "rats", "at": (9, 9), "hidden": True, "name": "Zzyzx"})
    fight.send("reveal", who="cat")
    assert b"Zzyzx" in msgspec.json.encode(standing_steps(fight.commits, TABLE))
    fight.send("rewind")
    assert b"Zzyzx" not in msgspec.json.encode(standing_steps(fight.commits, TABLE))


def test_a_move_and_its_climb_are_one_trail_which_lasts_until_another_acts():
    fight = duel(ann=FLIER, apart=30)
    fight.do("run", to=(6, 0), altitude="low")
    fight.end_turn()
    fight.send("note", text="Wings!")
    assert marks(fight) == [("move", "climbs", "ground", "low")]
    fight.do("aim")
    assert marks(fight) == []


def test_a_force_down_shows_the_approach_the_drop_and_the_flight_on():
    aloft = FLIER | {"altitude": "high"}
    fight = duel(ann=aloft, bob=aloft, apart=10)
    fight.do("force_down", target="bob", then_to=(16, 0), hit=5, strength=[5, 95])
    assert [mark[:2] for mark in marks(fight)] == [
        ("move", ""),
        ("blow", ""),
        ("forced", "forced down"),
        ("move", "flies by"),
    ]


def test_a_short_leap_shows_the_fall_and_only_the_gm_its_cost():
    fight = duel(apart=30)
    fight.do("leap", to=(0, 12), run_up=4, drop=3, leap=99, fall=9)
    *trail, harm = (mark[:2] for mark in marks(fight))
    assert trail == [("leap", "leaps short"), ("fall", "falls 3 yd")]
    assert harm == ("harm", f"−{12 - fight['ann'].wounds}")
    assert marks(fight, TABLE)[-1][:2] == ("harm", "hit")


def test_a_corpse_has_no_conditions_and_no_opponents_until_he_is_brought_back():
    fight = Fight()
    fight.join("ann", "party", None, initiative=9)
    fight.join("bob", "foes", None, initiative=1)
    fight.send("engage", who="ann", others=["bob"])
    fight.send("add_condition", who="bob", condition="bleeding")

    def shown():
        cast = played(live(fight))[1]
        return cast["bob"]["conditions"], cast["bob"]["engaged"], cast["ann"]["engaged"]

    assert shown() == (("bleeding",), ("ann",), ("bob",))
    fight.send("set_wounds", who="bob", wounds=0, alive=False)
    assert shown() == ((), (), ())
    fight.send("set_wounds", who="bob", wounds=1, alive=True)
    assert shown()[1:] == (("ann",), ("bob",))
