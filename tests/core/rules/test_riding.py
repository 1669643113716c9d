import pytest

from affray.core import bot
from affray.core.dice import SeededDice
from affray.core.legal import legal_actions
from affray.core.odds.playout import _take_an_action as play_an_action
from affray.events.commands.actions import Move
from affray.projections.offers import check_for
from affray.projections.party import party_of
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.projections.visibility.audience_filter import view_for
from affray.projections.visibility.authorization import authorize
from tests.table import PROFILE, Fight, flier, given


def pair(nag=None, odo=None, bob=None, *, mapped=True, mount_first=False):
    """Odo rides Nag, and acts first. Bob is far to the east."""
    here, there = ((0, 0), (30, 0)) if mapped else (None, None)
    return given(
        nag={"side": "red", "at": here, "m": 8, "w": 40, "initiative": 99 if mount_first else 70}
        | (nag or {}),
        odo={"side": "red", "riding": "nag", "w": 40} | (odo or {}),
        bob={"side": "blue", "at": there, "w": 40, "initiative": 60} | (bob or {}),
    )


def joining(**fields):
    return {"who": "ulf", "side": "red", "profile": PROFILE, "initiative": 1} | fields


def heights(fight):
    return fight["nag"].altitude, fight["odo"].altitude


def test_mnt_1_several_riders_take_as_many_mounts_of_a_kind():
    fight = Fight()
    fight.join("wolf", "red", (0, 0), count=4)
    fight.join("boss", "red", riding="wolf 2")
    fight.refuses("cannot_mount", "MNT-1", "join", **joining(count=4, riding="wolf"))
    fight.join("goblin", "red", count=3, riding="wolf")
    shown = view_for(fight.state, TABLE)["combatants"]
    assert [shown[f"goblin {n}"]["riding"] for n in (1, 2, 3)] == ["wolf 1", "wolf 3", "wolf 4"]
    assert fight["goblin 3"].at == fight["wolf 4"].at


@pytest.mark.parametrize(
    ("code", "rule", "fields", "says"),
    [
        ("cannot_mount", "ACT-5", {"riding": "odo"}, "odo is already riding nag"),
        ("cannot_mount", "ACT-5", {"riding": "nag"}, "nag is already carrying odo"),
        ("unknown_combatant", "MNT-1", {"riding": "ulf"}, "joins before its rider"),
        ("unwilling_mount", "ACT-5", {"riding": "bob"}, "on another side"),
        ("cannot_mount", "MNT-1", {"riding": "bob", "side": "blue", "hidden": True}, "Hide both"),
    ],
)
def test_mnt_1_a_mount_that_cannot_be_had_is_refused_with_the_reason(code, rule, fields, says):
    assert says in str(pair().refuses(code, rule, "join", **joining(**fields)))


@pytest.mark.parametrize("at", [(0, 0), None])
def test_mnt_1_ambushers_mount_before_the_start_unseen_and_are_revealed_together(at):
    fight = Fight()
    for who in ("wolf", "goblin"):
        fight.join(who, "red", at, hidden=True)
    fight.do("mount", actor="goblin", target="wolf")
    assert [line.type for line in Replay(TABLE, fight.commits).lines()] == ["opened"]
    fight.do("reveal", who="goblin")
    assert view_for(fight.state, TABLE)["combatants"]["goblin"]["riding"] == "wolf"


def test_mnt_1_a_party_is_kept_with_the_mounts_that_it_last_rode():
    fight = pair(odo={"player": True})
    fight.do("dismount")
    kept = [(join.who, join.player, join.riding) for join in party_of(fight.state)]
    assert kept == [("nag", False, None), ("odo", True, "nag")]


@pytest.mark.parametrize("mount_first", [False, True])
@pytest.mark.parametrize("first", ["move", "run", "disengage"])
def test_mnt_2_either_moves_the_pair_but_only_one_in_a_round(first, mount_first):
    fight = pair(mount_first=mount_first)
    fight.do(first, to=(16, 0))
    fight.end_turn()
    for action in ("move", "leap"):
        fight.refuses("pair_has_moved", "MNT-2", action, to=(18, 0))
    fight.refuses("pair_has_moved", "MNT-2", "charge", target="bob")
    fight.end_turn(3)
    fight.do("move", to=(0, 0))
    assert fight["odo"].at == fight["nag"].at == (0, 0)


def test_mnt_2_a_hidden_player_goes_at_the_speed_of_his_hidden_mount():
    fight = pair(nag={"hidden": True}, odo={"hidden": True, "player": True})
    seat, gallop = Audience.seat("odo"), Move(actor="odo", to=(16, 0))
    assert authorize(seat, fight.state, gallop) == gallop
    assert check_for(fight.state, seat, Move(actor="odo", to=(17, 0))).error.code == "too_far"
    assert "nag" not in str(view_for(fight.state, seat))


def test_mnt_2_with_no_map_whoever_is_beside_one_is_beside_both():
    fight = pair(mapped=False)
    fight.end_turn(2)
    assert fight.do("charge", target="odo", hit=99).rolls == ["hit 50"]
    assert fight["bob"].engaged == ("odo", "nag")


def test_mnt_2_a_pair_goes_round_a_wall_together_and_cannot_climb_it():
    fight = pair(odo={"talents": ["ethereal"]})
    fight.do("add_terrain", features=[{"kind": "wall", "points": [(1, -2), (1, 2)], "height": 3}])
    fight.refuses("mounted", "TER-7", "climb", to=(2, 0))
    rider, mount = fight.do("move", to=(4, 0)).all("moved")
    assert (rider["path"], len(rider["path"]) > 2) == (mount["path"], True)


@pytest.mark.parametrize(
    ("ruling", "fields"),
    [
        ("add_condition", {"who": "nag", "condition": "stunned"}),
        ("add_condition", {"who": "nag", "condition": "surprised"}),
        ("set_grapple", {"who": "bob", "holds": "nag"}),
        ("change_side", {"who": "nag", "side": "blue"}),
    ],
)
def test_mnt_3_a_mount_that_will_not_go_can_only_be_left(ruling, fields):
    fight = pair(bob={"at": (2, 0)})
    fight.do(ruling, **fields)
    fight.refuses("mount_cannot_move", "MNT-3", "move", to=(1, 0))
    fight.refuses("mount_cannot_move", "MNT-3", "flee")
    fight.do("dismount")
    fight.do("move", to=(1, 0))


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("leap", {"to": (20, 0), "drop": 6, "leap": 99}),
        ("fall", {"who": "nag", "yards": 6}),
        ("fall", {"who": ["odo", "nag"], "yards": 6}),
    ],
)
def test_mnt_4_the_mount_falls_first_and_then_the_rider_as_far(command, fields):
    fight = pair()
    assert fight.do(command, **fields, fall=[1, 2]).rollers[-2:] == ["nag", "odo"]
    assert (fight["nag"].wounds, fight["odo"].wounds) == (37, 36)
    assert fight.conditions("odo") == {"prone"}


def test_mnt_5_the_rider_is_carried_by_a_trigger_of_its_own_and_fights_as_a_flier():
    fight = pair(flier(), bob=flier("low", at=(20, 0)))
    fight.refuses("too_far", "MOV-3", "move", to=(13, 0), altitude="hovering")
    charge = fight.do("charge", target="bob", altitude="low", then_to=(24, 0), hit=99)
    climbs = [(each["who"], each["trigger"]) for each in charge.all("altitude_changed")]
    assert (climbs, fight["nag"].at) == ([("nag", "charge"), ("odo", "carried")], (24, 0))
    fight.end_turn(2)
    assert heights(fight) == ("low", "low")


@pytest.mark.parametrize("mount_first", [False, True])
def test_mnt_5_a_pair_that_has_not_moved_falls_as_the_later_turn_ends(mount_first):
    fight = pair(flier("low"), mount_first=mount_first)
    fight.end_turn()
    assert heights(fight) == ("low", "low")
    assert fight.end_turn(fall=[1, 1]).rollers == ["nag", "odo"]


def test_mnt_5_a_hovering_pair_lands_unhurt_and_still_mounted():
    fight = pair(flier("hovering"))
    fight.end_turn(2)
    assert (heights(fight), fight.conditions("odo")) == (("ground", "ground"), {"mounted"})


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("dismount", {}),
        ("remove", {"who": "nag"}),
        ("set_wounds", {"who": "nag", "wounds": 0, "alive": False}),
        ("add_condition", {"who": "odo", "condition": "prone"}),
        ("remove_condition", {"who": "odo", "condition": "mounted"}),
    ],
)
def test_mnt_5_parted_in_the_air_the_rider_falls(command, fields):
    fight = pair(flier("low"))
    assert fight.do(command, **fields, fall=1).one("fell", "who", "yards") == ("odo", 15)


@pytest.mark.parametrize("target", ["odo", "nag"])
def test_mnt_5_forcing_either_down_forces_both(target):
    fight = pair(flier("high"), bob=flier("high", at=(9, 0), initiative=100))
    fight.do("force_down", target=target, hit=5, strength=[1, 99])
    assert heights(fight) == ("low", "low")


@pytest.mark.parametrize("mount_first", [False, True])
def test_mnt_6_when_either_flees_both_leave_and_nobody_falls(mount_first):
    fight = pair(flier("low"), mount_first=mount_first)
    assert fight.do("flee").one("turn_started", "who") == "bob"
    assert view_for(fight.state, GM)["order"] == ("bob",)


def test_the_bot_leaves_the_charge_to_the_rider():
    fight = pair(mount_first=True)
    assert bot.choose(fight.state).tag == "end_turn"
    fight.end_turn()
    assert bot.choose(fight.state).tag == "charge"


@pytest.mark.parametrize("mount_first", [False, True])
@pytest.mark.parametrize("odo", [{}, {"weapons": ["bow"]}])
def test_the_bot_keeps_a_flying_pair_up(odo, mount_first):
    state = pair(flier("low"), odo, flier("low", w=900), mount_first=mount_first).state.copy()
    for one in state.combatants.values():
        one.rolls, one.wounds = "auto", 900
    state.combatants["bob"].sheet = state.combatants["nag"].sheet
    for seq in range(30):
        play_an_action(state, SeededDice(1, seq))
    assert (state.round > 3, state.combatants["odo"].has("mounted")) == (True, True)


def test_a_players_mount_moves_by_itself_only_to_stay_in_the_air():
    walking, flying = pair(odo={"player": True}), pair(flier("low"), {"player": True})
    for fight in (walking, flying):
        fight.end_turn()
    assert (bot.choose(walking.state).tag, bot.choose(flying.state).tag) == ("end_turn", "move")


def test_a_terrified_mount_can_be_ridden_away_but_not_into_a_charge():
    fight = pair()
    fight.do("add_condition", who="nag", condition="terrified")
    assert "terrified" in str(fight.refuses("mount_cannot_move", "MNT-3", "charge", target="bob"))
    fight.do("run", to=(-48, 0))


def test_mounting_is_offered_before_the_start():
    fight = Fight()
    fight.join("nag", "red", (0, 0), m=8)
    fight.join("odo", "red", (2, 0))
    assert [offer.command.tag for offer in legal_actions(fight.state)] == ["start", "mount"]
