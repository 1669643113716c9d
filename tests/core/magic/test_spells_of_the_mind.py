"""Spells that bear on fear, luck, and what someone dares or is able to do."""

import pytest

from tests.core.magic.casting import FOE, FRIEND, cast, caster


def scared(talent="terrifying", **others):
    """Bob, Ann's friend, has failed his test against Cat, and it is Ann's turn again."""
    fight = caster({"talents": ["will_of_iron"]}, FRIEND, cat=FOE | {"at": (30, 0)}, **others)
    fight.do("add_condition", who="cat", condition=talent)
    fight.end_turn(willpower=99)
    fight.end_turn(2)
    return fight


@pytest.mark.parametrize("talent", ["frightening", "terrifying"])
@pytest.mark.parametrize(
    ("spell", "fields"), [("blessing_of_courage", {"target": "bob"}), ("beacon_of_courage", {})]
)
def test_blessing_of_courage_and_beacon_of_courage_end_fear_for_good(spell, fields, talent):
    fight = scared(talent)
    cast(fight, spell, **fields)
    assert (fight.end_turn().rolls, fight.conditions("bob")) == ([], set())


def test_hearts_of_fire_is_lost_beyond_thirty_yards():
    fight = caster(bob=FRIEND, apart=25)
    cast(fight, "hearts_of_fire")
    fight.end_turn()
    fight.do("move", to=(30, 0))
    assert fight.conditions("bob") == {"hearts_of_fire"}
    fight.do("move", to=(31, 0))
    assert fight.conditions("bob") == set()


def test_heart_of_the_wolf_passes_every_test_of_nerve():
    fight = caster()
    cast(fight, "heart_of_the_wolf")
    for talent in ("terrifying", "unsettling"):
        fight.do("add_condition", who="bob", condition=talent)
    turn = fight.end_turn(2)
    assert (turn.rolls, turn.one("fear_faced", "who")) == ([], "ann")


def test_inspired_leadership_rerolls_fear_and_helps_only_the_casters_command():
    fight = scared()
    cast(fight, "inspired_leadership")
    command = fight.do("test", who=["ann", "bob"], skill="command", test=[99, 99])
    assert command.rolls == ["test 33", "test 13"]
    fight.end_turn(willpower=[99, 38])
    assert fight.conditions("bob") == {"inspired_leadership"}


def test_dismay_foe_terrifies_whom_it_strikes_until_he_passes():
    fight = caster()
    cast(fight, "dismay_foe")
    fight.end_turn(2)
    assert fight.attack("bob", hit=6, damage=1, willpower=39).rolls[2:] == ["willpower 38"]
    assert (fight.conditions("bob"), fight["bob"].insanity) == ({"terrified"}, 1)
    fight.end_turn(willpower=38)
    assert fight.conditions("bob") == set()


@pytest.mark.parametrize("spell", ["good_fortune", "bountiful_fortune"])
def test_good_fortune_swaps_the_digits_of_one_test_that_it_would_save(spell):
    fight = caster()
    cast(fight, spell)
    fight.end_turn(2)
    assert fight.do("test", who="ann", characteristic="ws", test=88).all("second_chance") == []
    blow = fight.attack("bob", hit=82, damage=1)
    assert (blow.one("second_chance", "reversed"), blow.one("damaged", "location")) == (
        28,
        "right_leg",
    )
    assert fight.conditions("ann") == set()


def test_someone_who_is_asked_about_fortune_may_keep_a_spells_reroll():
    fight = caster({"fortune": "ask"})
    cast(fight, "second_portent_of_amul")
    fight.send("test", who="ann", characteristic="ws", test=99)
    fight.do("answer", choice="keep")
    fight.send("test", who="ann", characteristic="ws", test=99)
    fight.do("answer", choice="use", test=1)
    assert fight["ann"].condition("second_portent_of_amul").uses == 1


@pytest.mark.parametrize(
    ("spell", "target"), [("crown_of_fire", 38), ("blessing_of_protection", 48)]
)
def test_a_ward_turns_an_attacker_to_something_else(spell, target):
    fight = caster(cat=FRIEND | {"at": (2, 2)})
    cast(fight, spell)
    fight.end_turn()
    turned = fight.do("all_out_attack", target="ann", willpower=target + 1)
    assert (turned.rolls, fight["bob"].halves) == ([f"willpower {target}"], 2)
    fight.refuses("deterred", "MAG-12", "standard_attack", target="ann")
    fight.attack("cat", hit=99)
    fight.end_turn(3)
    assert fight.attack("ann", willpower=target, hit=99).rolls[1:] == ["hit 40"]


@pytest.mark.parametrize(
    ("spell", "dice"), [("crown_of_fire", {}), ("blessing_of_protection", {"willpower": 1})]
)
def test_only_the_blessing_wards_off_shots(spell, dice):
    fight = caster(bob={"weapons": ["bow"]}, apart=9)
    cast(fight, spell)
    fight.end_turn()
    assert len(fight.attack("ann", hit=99, **dice).rolls) == 1 + len(dice)


def test_vision_of_torment_threatens_his_sanity_as_he_recovers():
    fight = caster()
    cast(fight, "vision_of_torment", {"willpower": 99}, target="bob")
    fight.end_turn(2, willpower=39)
    assert (fight["bob"].insanity, fight.conditions("bob")) == (1, set())


def test_thunderclap_stuns_until_the_casters_next_turn():
    fight = caster(apart=20, cat=FRIEND | {"at": (0, 2)})
    cast(fight, "thunderclap", {"toughness": 99}, at=(20, 0))
    fight.end_turn(2)
    assert "stunned" in fight.conditions("bob")
    fight.end_turn()
    assert fight.conditions("bob") == set()


def test_battle_fury_allows_only_the_attacks_of_a_frenzy():
    fight = caster()
    cast(fight, "battle_fury")
    fight.end_turn(2)
    fight.refuses("frenzied", "TAL-1/Frenzy", "standard_attack", target="bob")
    assert fight.do("swift_attack", target="bob", hit=[99, 99]).rolls == ["hit 40"] * 2


def test_silence_bars_casting():
    fight = caster(bob={"mag": 1})
    cast(fight, "silence", {"willpower": 99}, target="bob")
    fight.end_turn()
    fight.refuses("prevented", "MAG-12", "cast", spell="gust")


@pytest.mark.parametrize(("strength", "free"), [(1, True), (34, False)])
def test_shackles_of_verena_hold_until_strength_beats_channelling(strength, free):
    fight = caster(apart=90)
    cast(fight, "shackles_of_verena", {"willpower": 39}, target="bob")
    fight.end_turn()
    fight.refuses("cannot_act", "CRT-8", "aim")
    struggle = fight.do("escape", strength=strength, channelling=30)
    assert struggle.rolls == ["strength 34", "channelling 38"]
    assert fight.conditions("bob") == (set() if free else {"shackles_of_verena", "helpless"})


def test_a_calmed_beast_does_not_attack():
    fight = caster(bob={"kinds": ["animal"]})
    cast(fight, "calm_the_wild_beast", {"willpower": 39}, target="bob")
    fight.end_turn()
    fight.refuses("prevented", "MAG-12", "standard_attack", target="ann")


def test_heart_of_the_wolf_also_passes_a_fear_test_that_the_gm_calls_for():
    fight = caster()
    cast(fight, "heart_of_the_wolf")
    called = fight.do("test", who=["ann", "bob"], characteristic="wp", tags=["fear"], test=50)
    assert called.rollers == ["bob"]
