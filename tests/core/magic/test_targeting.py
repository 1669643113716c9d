import pytest

from tests.core.magic.casting import FOE, FRIEND, cast, caster
from tests.table import flier

HIT = {"location": 60, "damage": 1}
WALL = {"kind": "wall", "points": [[22, -9], [22, 9]]}


def hurt(outcome):
    return [event["who"] for event in outcome.all("damaged")]


def test_mag_7_missiles_go_in_order_and_the_rest_to_the_last():
    fight = caster({"mag": 3}, cat=FOE | {"at": (9, 0)})
    fight.refuses("too_many_targets", "MAG-7", "cast", spell="fire_ball", targets=["bob"] * 4)
    dice = {"location": [60] * 3, "damage": [1] * 3}
    assert hurt(cast(fight, "fire_ball", dice, targets=["cat", "bob"])) == ["cat", "bob", "bob"]


def test_mag_7_a_missile_whose_target_has_died_is_lost():
    dice = {"location": 60, "damage": 10, "critical": 1}
    assert hurt(cast(caster(bob={"w": 1}), "fire_ball", dice, target="bob")) == ["bob"]


def test_mag_8_touching_an_enemy_takes_a_test_that_can_be_parried_and_is_no_attack():
    caster(apart=3).refuses("out_of_reach", "ATK-1", "cast", spell="sleep", target="bob")
    fight = caster(bob={"weapons": ["spear", "dagger"]})
    fight.do("add_condition", who="bob", condition="prone")
    touch = cast(fight, "sleep", {"hit": 50, "parry": 20}, target="bob")
    assert touch.rolls == ["casting", "hit 50", "parry 20"]
    assert fight.attack("bob", hit=99).rolls == ["hit 50"]


def test_tal_2_fast_hands_help_a_touch():
    fight = caster({"talents": ["fast_hands"]})
    assert cast(fight, "shock", {"hit": 61}, target="bob").rolls == ["casting", "hit 60"]


@pytest.mark.parametrize(
    ("spell", "at", "x", "y", "rolls"),
    [
        ("lightning_storm", (20, 0), 24, 0, ["location", "damage"]),
        ("lightning_storm", (20, 0), 24.1, 0, ["agility 32", "location", "damage"]),
        ("lightning_storm", (20, 0), 25.9, 0, ["agility 32", "location", "damage"]),
        ("lightning_storm", (20, 0), 26, 0, []),
        ("dazzling_brightness", (20, 0), 20, 2, ["duration"]),
        ("dazzling_brightness", (20, 0), 20, 3.9, ["agility 32", "duration"]),
        ("dazzling_brightness", (20, 0), 20, 4, []),
        ("breathe_fire", (1, 0), 10, 0, ["willpower 38", "location", "damage"]),
        ("breathe_fire", (1, 0), 2, 0, ["agility 32", "willpower 38", "location", "damage"]),
        ("breathe_fire", (0, 50), -3, 15, ["agility 32", "willpower 38", "location", "damage"]),
        ("breathe_fire", (1, 0), 18, 0, []),
        ("breathe_fire", (1, 0), -2, 0, []),
    ],
)
def test_mag_9_whoever_is_partly_under_a_template_tests_agility(spell, at, x, y, rolls):
    faces = {"agility": 99, "willpower": 99, "duration": 1} | HIT
    dice = {roll.split()[0]: faces[roll.split()[0]] for roll in rolls}
    assert cast(caster(bob={"at": (x, y)}), spell, dice, at=at).rolls[1:] == rolls


def test_mag_9_a_template_is_logged_with_its_shape_and_place():
    circle = cast(caster(apart=50), "lightning_storm", at=(20, 1)).one(
        "template_placed", "template"
    )
    assert circle == {"shape": "large", "centre": [20, 1], "radius": 5}
    cone = cast(caster(apart=50), "breathe_fire", at=(0, 3)).one("template_placed", "template")
    assert cone["corners"] == [[0.5, 1], [2.5, 17], [-2.5, 17], [-0.5, 1]]


def test_mag_9_a_template_lies_at_one_altitude_and_going_up_costs_range():
    fight = caster(bob=flier("low"), apart=32, cat=FOE | flier("hovering", at=(32, 0)))
    fight.refuses("out_of_range", "RNG-1", "cast", spell="crows_feast", at=(33, 0), altitude="low")
    assert hurt(cast(fight, "lightning_storm", HIT, at=(32, 0), altitude="low")) == ["bob"]
    fight.send("rewind")
    assert hurt(cast(fight, "lightning_storm", HIT, at=(32, 0))) == ["cat"]


def test_mag_9_a_wall_shelters_from_a_template_and_hides_its_centre():
    fight = caster(apart=23)
    fight.do("add_terrain", features=[WALL])
    fight.refuses("out_of_sight", "TER-11", "cast", spell="lightning_storm", at=(23, 0))
    assert hurt(cast(fight, "lightning_storm", at=(21, 0))) == []


def test_mag_10_a_template_spares_no_friend_and_goes_in_initiative_order():
    fight = caster(bob={"initiative": 5}, cat=FRIEND | {"at": (0, 2)})
    storm = cast(fight, "lightning_storm", {"location": [60] * 3, "damage": [10] * 3}, at=(1, 0))
    assert (hurt(storm), set(storm.rollers)) == (["ann", "cat", "bob"], {"ann"})


def test_mag_9_with_no_map_the_targets_are_under_the_template():
    fight = caster(apart=None, cat=FOE)
    fight.refuses("no_map", None, "cast", spell="lightning_storm", at=(1, 1))
    assert hurt(cast(fight, "lightning_storm", HIT, targets=["cat"])) == ["cat"]


def test_mag_9_a_template_finds_someone_hidden():
    fight = caster(bob={"hidden": True}, apart=20)
    assert cast(fight, "lightning_storm", HIT, at=(20, 0)).one("revealed", "who") == "bob"


@pytest.mark.parametrize(
    ("mapped", "targets", "blessed"),
    [(True, [], "ann cat"), (False, [], "ann cat dan"), (False, ["dan"], "ann dan")],
)
def test_mag_12_allies_are_chosen_as_it_is_cast_and_include_the_caster(mapped, targets, blessed):
    near, far = ({"at": (0, yards)} if mapped else {} for yards in (12, 12.1))
    fight = caster(apart=2 if mapped else None, cat=FRIEND | near, dan=FRIEND | far)
    cast(fight, "sign_of_the_raven", targets=targets)
    assert [who for who in fight.state.order if fight.conditions(who)] == blessed.split()


@pytest.mark.parametrize(
    ("code", "rule", "fields"),
    [
        ("no_target", "MAG-4", {"spell": "curse"}),
        ("no_target", "MAG-9", {"spell": "lightning_storm"}),
        ("no_target", "MAG-9", {"spell": "breathe_fire", "at": (0, 0)}),
        ("own_target", None, {"spell": "martyr", "target": "ann"}),
        ("self_only", "MAG-5", {"spell": "guard_of_steel", "target": "bob"}),
        ("no_choice", "MAG-12", {"spell": "boon_of_chaos", "choice": "bs"}),
        ("no_such_weapon", "MAG-12", {"spell": "spear_of_myrmidia"}),
        ("bad_casting_time", "MAG-1", {"spell": "earth_blood", "halves": 11}),
        ("talent_missing", "TAL-2/Dark Magic", {"spell": "gust", "dark_magic": True}),
        ("unknown_spell", "MAG-1", {"spell": "fire bal"}),
    ],
)
def test_a_spell_that_cannot_be_cast_costs_nothing(code, rule, fields):
    caster().refuses(code, rule, "cast", **fields)
