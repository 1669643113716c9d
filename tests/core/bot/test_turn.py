from random import Random

import msgspec
import pytest

from affray.core import bot
from affray.core.content.weapons import WEAPONS
from affray.core.odds.playout import play_out
from tests.table import Fight, duel

AUTO = {"dice": "auto"}
FLIER = {"fly": 8, "talents": ["flier"], "altitude": "low"}
ARCHER = {"weapons": ["bow", "dagger"]}
TOUGH = {"w": 1000}


def facing(ann=None, bob=None, apart=2, **others):
    return duel(ann, TOUGH | (bob or {}), apart=apart, options=AUTO, **others)


def turn(fight):
    """Play a turn, and return its commands without the `end_turn`."""
    played = []
    while (action := bot.choose(fight.state)).tag != "end_turn":
        fields = msgspec.json.decode(msgspec.json.encode(action))
        played.append(dict(fields))
        fight.send(fields.pop("type"), **fields)
    fight.send("end_turn")
    return played


def types(fight):
    return [command["type"] for command in turn(fight)]


@pytest.mark.parametrize(
    ("ann", "bob", "apart", "expected"),
    [
        ({}, {}, 2, ["aim", "standard_attack"]),
        ({"a": 2}, {}, 2, ["swift_attack"]),
        ({}, {}, 3.5, ["move", "standard_attack"]),
        ({}, {}, 12, ["charge"]),
        ({}, {}, 25, ["move", "move"]),
        ({}, {}, 60, ["run"]),
        ({}, {}, None, ["charge"]),
        (ARCHER, {}, 20, ["standard_attack", "reload"]),
        (ARCHER, {}, None, ["standard_attack", "reload"]),
        (ARCHER, {}, 100, ["run"]),
        (ARCHER, {}, 2, ["ready", "standard_attack"]),
        ({"weapons": ["spear", "bow"], "bs": 35}, FLIER, 5, ["ready", "standard_attack"]),
        ({}, FLIER, 5, []),
        ({}, {"hidden": True}, 2, []),
        ({"hidden": True}, {}, 12, ["charge"]),
        (FLIER, FLIER, 12, ["charge"]),
        (FLIER | {"weapons": []}, FLIER, 12, ["force_down"]),
        (FLIER | ARCHER, {}, 20, ["move", "standard_attack"]),
    ],
)
def test_a_turn_suits_the_distance_and_the_weapons(ann, bob, apart, expected):
    assert types(facing(ann, bob, apart)) == expected


def test_a_flier_dives_on_a_foe_below():
    fight = facing(FLIER | {"altitude": "high"}, apart=20)
    assert (types(fight), fight["ann"].altitude) == (["charge"], "hovering")


def test_a_flier_takes_off_after_another_and_flies_on_past_him():
    fight = facing(FLIER | {"altitude": "ground"}, FLIER, apart=10)
    assert (types(fight), fight["ann"].altitude, fight["ann"].at) == (["charge"], "low", (15, 0))


def test_a_flier_too_near_to_charge_makes_room_and_stays_up():
    fight = facing(FLIER, FLIER, apart=1)
    assert (types(fight), fight["ann"].altitude, fight["ann"].at) == (["move"], "low", (-4, 0))


def test_a_flier_with_nobody_in_sight_comes_down_unhurt():
    fight = facing(FLIER | {"altitude": "high"}, {"hidden": True}, apart=9)
    turn(fight)
    assert (fight["ann"].altitude, fight["ann"].wounds) == ("hovering", 12)


def test_the_unarmed_grapple_an_armed_foe_who_then_struggles():
    fight = facing({"weapons": [], "ws": 100, "s": 100}, {"ag": 0, "s": 0})
    assert turn(fight)[-1]["grapple"] is True
    assert (types(fight), types(fight)) == (["break_grapple"], ["grapple_damage"])


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("prone", ["stand", "standard_attack"]),
        ("afraid", []),
        ("stunned", []),
        ("snared", ["escape"]),
        ("ablaze", ["extinguish"]),
        ("frenzied", ["all_out_attack"]),
    ],
)
def test_a_condition_changes_the_turn(condition, expected):
    fight = facing()
    fight.do("add_condition", who="ann", condition=condition)
    assert types(fight) == expected


def test_the_terrified_run_straight_away():
    fight = Fight(**AUTO)
    fight.join("ann", "red", (0, 0), wp=0, initiative=9)
    fight.join("bob", "blue", (5, 0), talents=["terrifying"], initiative=1)
    fight.send("start")
    assert (types(fight), fight["ann"].at) == (["run"], (-24, 0))


def test_of_the_foes_in_reach_the_most_hurt_is_struck():
    far, near = ({"side": "blue", "at": at, "w": w} for at, w in (((9, 0), 1), ((0, 2.5), 5)))
    assert turn(facing(cat=far, dog=near))[-1]["target"] == "dog"


def test_any_cast_is_played_to_an_end_nearly_always():
    talents = ("flier", "hoverer", "terrifying", "frightening", "natural_weapons", "quick_draw")
    unfinished = 0
    for seed in range(50):
        random = Random(seed)
        fight, mapped = Fight(extra_half_action=seed % 5 == 0), seed % 3
        for n in range(random.randint(2, 4)):
            own = random.sample(talents, random.randint(0, 2))
            fight.join(
                f"fighter {n}",
                ("red", "blue")[n % 2],
                (random.randint(0, 40), random.randint(0, 9)) if mapped else None,
                weapons=random.sample(sorted(WEAPONS), random.randint(0, 3)),
                talents=own,
                fly=random.randint(3, 9),
                altitude=random.choice(["ground", "low", "high"]) if "flier" in own else "ground",
                hidden=random.random() < 0.1,
                a=random.randint(1, 2),
                w=6,
            )
        unfinished += len(play_out(fight.state, random).sides) > 1
    assert unfinished <= 1
