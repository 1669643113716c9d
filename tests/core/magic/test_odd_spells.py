"""The spells whose effect shows only in what happens next, and their other branches."""

import pytest

from affray.core.content.library import BUILT_IN
from affray.core.content.reading import read_content
from tests.core.magic.casting import FOE, FRIEND, cast, caster

HIT = {"location": 60, "damage": 4}
SWORD_AND_BOARD = {"weapons": ["hand_weapon", "shield"]}


def in_hand(fight, who):
    return [item.weapon.name for item in fight[who].held]


def scared(talent="terrifying", **others):
    """Bob, Ann's friend, has failed his test against Cat, and it is Ann's turn again."""
    fight = caster({"talents": ["will_of_iron"]}, FRIEND, cat=FOE | {"at": (30, 0)}, **others)
    fight.do("add_condition", who="cat", condition=talent)
    fight.end_turn(willpower=99)
    fight.end_turn(2)
    return fight


@pytest.mark.parametrize(
    ("spell", "bob", "dice"),
    [
        ("steal_life", {"talents": ["undead"]}, {}),
        ("steal_life", {"talents": ["daemonic_aura"]}, {}),
        ("youths_bane", {"kinds": ["daemon"]}, {}),
        ("purify", {}, {}),
        ("vision_of_torment", {"talents": ["undead"]}, {}),
        ("hand_of_dust", {"talents": ["undead"]}, {"hit": 1}),
        ("shock", {"talents": ["undead"]}, {"hit": 1}),
        ("destroy_undead", {}, {"hit": 1}),
        ("swift_passing", {"carried": {"wounds": 0}}, {"hit": 1}),
        ("the_beast_unleashed", FRIEND | {"kinds": ["animal"]}, {}),
    ],
)
def test_a_spell_does_nothing_to_the_wrong_kind_of_creature(spell, bob, dice):
    fight = caster(bob=bob)
    before = fight["bob"]
    aim = {} if "side" in bob else {"target": "bob"}
    assert cast(fight, spell, dice, **aim).one("unaffected", "who") == "bob"
    assert fight["bob"] == before


@pytest.mark.parametrize(
    ("spell", "bob", "dice", "wounds", "conditions"),
    [
        ("breathe_fire", {}, HIT | {"willpower": 38}, 7, set()),
        ("blinding_light", {}, {"agility": 32, "duration": 1}, 12, {"dazzling_brightness"}),
        ("ice_storm", {"talents": ["undead"]}, HIT, 6, set()),
        (
            "purify",
            {"kinds": ["nurgle"]},
            {"amount": 1, "willpower": 39},
            11,
            {"purify", "stunned"},
        ),
        ("fiery_blast", {}, {"amount": 1, "location": [60, 60], "damage": [1, 1]}, 8, set()),
        (
            "shadow_knives",
            {"talents": ["scales_3"]},
            {"location": [60, 60], "damage": [1, 1]},
            10,
            set(),
        ),
    ],
)
def test_a_spells_other_branch(spell, bob, dice, wounds, conditions):
    fight = caster(bob=bob, apart=12)
    cast(fight, spell, dice, target="bob")
    assert (fight["bob"].wounds, fight.conditions("bob")) == (wounds, conditions)


def test_soulfire_and_banish_undead_are_worse_for_the_unclean():
    fight = caster(bob={"talents": ["undead"], "armour": "heavy"})
    assert cast(fight, "soulfire", HIT).one("damaged", "wounds_lost") == 6
    fight = caster(bob={"kinds": ["zombie"]}, apart=20)
    assert cast(fight, "banish_undead", at=(20, 0)).one("died", "who") == "bob"


def test_shadow_knives_are_stopped_by_magical_armour():
    fight = caster(bob={"mag": 1})
    fight.end_turn()
    cast(fight, "aethyric_armour")
    fight.end_turn()
    cast(fight, "shadow_knives", {"location": [60, 60], "damage": [4, 4]}, target="bob")
    assert fight["bob"].wounds == 12 - 3 - 3


def test_swift_passing_kills_only_after_a_critical_hit():
    fight = caster(bob={"w": 1})
    fight.attack("bob", hit=6, damage=2, critical=95)
    assert cast(fight, "swift_passing", {"hit": 1}, target="bob").one("died", "who") == "bob"


@pytest.mark.parametrize(
    ("spell", "fields", "dice", "wounds"),
    [
        ("earth_blood", {"halves": 5}, {}, 7),
        ("earth_blood", {"casting_time": 2}, {}, 4),
        ("invigorating_vitae", {}, {"amount": 6}, 8),
        ("steal_life", {"target": "bob"}, {"willpower": 99, "amount": 6}, 8),
    ],
)
def test_earth_blood_invigorating_vitae_and_steal_life_heal_the_caster(spell, fields, dice, wounds):
    fight = caster({"carried": {"wounds": 2}})
    cast(fight, spell, dice, **fields)
    assert fight["ann"].wounds == wounds


def test_cauterize_treats_a_wound_and_restores_nothing():
    fight = caster(bob=FRIEND | {"carried": {"wounds": 2}})
    fight.do("add_condition", who="bob", condition="bleeding")
    cast(fight, "cauterize", target="bob")
    assert (fight.conditions("bob"), fight["bob"].wounds) == (set(), 2)


def test_cure_poison_saves_the_dying_and_leaves_a_coated_blade():
    fight = caster(bob=FRIEND)
    fight.do("give_dose", who="bob", dose="heartkill", toughness=99, duration=[1, 1])
    fight.do("give_dose", who="bob", dose="black_lotus")
    cast(fight, "cure_poison", target="bob")
    fight.end_turn(6)
    assert (fight["bob"].alive, fight.conditions("bob")) == (True, {"black_lotus"})


def test_blessing_of_healing_works_once_in_a_fight():
    fight = caster({"carried": {"wounds": 2}})
    cast(fight, "blessing_of_healing")
    fight.end_turn(2)
    cast(fight, "blessing_of_healing")
    assert fight["ann"].wounds == 3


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


@pytest.mark.parametrize(("qualities", "total"), [([], 5), (["magical"], 9)])
def test_shimmering_cloak_leaves_a_mundane_missile_only_its_die(qualities, total):
    bow = {"name": "bow", "damage": 3, "range": [24, 48], "qualities": qualities}
    fight = caster(bob={"weapons": [bow], "talents": ["mighty_shot"]}, apart=9)
    cast(fight, "shimmering_cloak")
    fight.end_turn()
    assert fight.attack("ann", hit=6, damage=5).one("damaged", "total") == total


def test_curse_adds_one_to_every_attack_on_its_victim():
    fight = caster()
    cast(fight, "curse", target="bob")
    assert fight.attack("bob", hit=6, damage=1).one("damaged", "total") == 1 + 3 + 1


def test_curse_of_thorns_costs_a_wound_and_a_round_at_minus_twenty():
    fight = caster()
    cast(fight, "curse_of_thorns", {"duration": 2}, target="bob")
    assert fight.end_turn(willpower=39).one("damaged", "wounds") == 11
    assert fight.attack("ann", hit=99).rolls == ["hit 20"]
    assert fight.end_turn(2, willpower=38).rolls == ["willpower 38"]
    assert (fight.end_turn(2).rolls, fight.conditions("bob")) == ([], set())


def test_vision_of_torment_threatens_his_sanity_as_he_recovers():
    fight = caster()
    cast(fight, "vision_of_torment", {"willpower": 99}, target="bob")
    fight.end_turn(2, willpower=39)
    assert (fight["bob"].insanity, fight.conditions("bob")) == (1, set())


@pytest.mark.parametrize(
    ("spell", "fields", "die", "value"),
    [
        ("corpse_flesh", {}, 6, 3),
        ("corpse_flesh", {}, 3, None),
        ("curse_of_the_albatross", {"at": (-4, 0)}, 2, 3),
    ],
)
def test_corpse_flesh_and_the_albatross_change_a_criticals_value(spell, fields, die, value):
    fight = caster({"w": 1})
    cast(fight, spell, **fields)
    fight.end_turn()
    blow = fight.attack("ann", hit=9, damage=die, **({"critical": 95} if value else {}))
    assert [hit["value"] for hit in blow.all("critical_hit")] == ([value] if value else [])


def test_martyr_moves_the_harm_to_the_caster():
    fight = caster(bob=FRIEND, cat=FOE | {"at": (4, 0)})
    cast(fight, "martyr", target="bob")
    fight.end_turn(2)
    fight.attack("bob", hit=6, damage=5)
    assert (fight["ann"].wounds, fight["bob"].wounds) == (7, 12)


def test_thunderclap_stuns_until_the_casters_next_turn():
    fight = caster(apart=20, cat=FRIEND | {"at": (0, 2)})
    cast(fight, "thunderclap", {"toughness": 99}, at=(20, 0))
    fight.end_turn(2)
    assert "stunned" in fight.conditions("bob")
    fight.end_turn()
    assert fight.conditions("bob") == set()


def test_howl_of_the_wolf_gives_a_charge_two_blows():
    fight = caster(apart=9)
    cast(fight, "howl_of_the_wolf")
    fight.do("spend_fortune", on="half_action", ruling={"allow": ["FAT-1"]})
    assert fight.do("charge", target="bob", hit=[99, 99]).rolls == ["hit 50"] * 2


@pytest.mark.parametrize(
    ("spell", "action", "apart", "dice"),
    [("quick_strike", "swift_attack", 2, [99, 99]), ("stags_leap", "charge", 9, 99)],
)
def test_quick_strike_and_stags_leap_make_a_full_action_a_half(spell, action, apart, dice):
    fight = caster(apart=apart)
    cast(fight, spell)
    fight.end_turn(2)
    assert fight.do(action, target="bob", hit=dice).one("declared", "cost") == 1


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


def test_spear_of_myrmidia_pierces_armour_and_harms_the_ethereal():
    fight = caster({"weapons": ["spear"]}, {"talents": ["ethereal"], "armour": {"body": 2}})
    cast(fight, "spear_of_myrmidia")
    assert fight.attack("bob", hit=6, damage=5).one("damaged", "wounds_lost") == 4


def test_blessed_weapon_lasts_a_bow_five_shots():
    fight = caster(
        {"weapons": ["bow"], "talents": ["rapid_reload"], "a": 6},
        {"talents": ["ethereal"]},
        apart=9,
    )
    cast(fight, "blessed_weapon")
    fight.end_turn(2)
    fight.do("swift_attack", target="bob", hit=[6] * 6, damage=[1] * 6)
    assert fight["bob"].wounds == 12 - 5


def test_armour_from_a_spell_stops_at_five_and_aethyric_armour_needs_none():
    fight = caster({"armour": {"body": 5}})
    fight.refuses("cannot_cast_now", "MAG-12", "cast", spell="aethyric_armour")
    cast(fight, "armour_of_righteousness")
    fight.end_turn()
    assert fight.attack("ann", hit=6, damage=9).one("damaged", "wounds_lost") == 4


@pytest.mark.parametrize(("roll", "ended"), [(8, True), (9, False)])
def test_dispel_is_harder_by_ten_for_each_point_of_the_casters_magic(roll, ended):
    fight = caster(bob={"mag": 3}, apart=12)
    fight.end_turn()
    cast(fight, "wings_of_heaven")
    fight.end_turn()
    assert cast(fight, "dispel", {"channelling": roll}, target="bob").rolls[1] == "channelling 8"
    assert fight.conditions("bob") == (set() if ended else {"wings_of_heaven", "flight"})


def test_a_conjured_weapon_is_retained_on_will_power_and_then_gives_the_hand_back():
    fight = caster(SWORD_AND_BOARD)
    cast(fight, "flaming_sword_of_rhuin")
    assert in_hand(fight, "ann") == ["flaming_sword_of_rhuin", "shield"]
    fight.end_turn(5)
    assert fight.end_turn(willpower=38).rolls == ["willpower 38"]
    fight.end_turn(2, willpower=39)
    assert (in_hand(fight, "ann"), fight.conditions("ann")) == (["hand_weapon", "shield"], set())


def test_claws_empty_both_hands_and_cannot_be_dropped():
    fight = caster(SWORD_AND_BOARD, {"talents": ["disarm"]})
    cast(fight, "claws_of_fury")
    assert in_hand(fight, "ann") == ["claws_of_fury"]
    fight.refuses("prevented", "MAG-12", "ready", weapon="hand_weapon")
    fight.end_turn()
    fight.refuses(
        "nothing_to_disarm", "TAL-1/Disarm", "standard_attack", target="ann", instead="disarm"
    )


def test_lifting_a_spell_ends_what_it_gave_and_no_other():
    fight = caster()
    cast(fight, "sleep", {"hit": 1, "willpower": 99, "duration": 5}, target="bob")
    fight.do("add_condition", who="bob", condition="stunned")
    fight.do("remove_condition", who="bob", condition="sleep")
    assert fight.conditions("bob") == {"stunned"}


def test_a_creatures_own_power_needs_no_magic_and_no_casting_roll():
    vomit = """
        [spell.vomit]
        halves = 2
        target = { kind = "one", range = 3 }
        steps = [{ do = "harm", damage = 5, ignore = ["armour"] }]
    """
    library = BUILT_IN.overlaid(read_content(vomit, "troll.toml"))
    fight = caster(
        {"mag": 0, "spells": ["vomit"]}, {"armour": "heavy"}, options={"library": library}
    )
    assert (
        fight.do("cast", spell="vomit", target="bob", dice=HIT).one("damaged", "wounds_lost") == 6
    )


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


def test_dispel_does_not_give_back_what_youths_bane_took():
    fight = caster(bob={"mag": 1})
    cast(fight, "youths_bane", {"willpower": 39, "amount": 5}, target="bob")
    fight.end_turn()
    assert "unaffected" in cast(fight, "dispel").types
    assert fight.conditions("bob") == {"youths_bane"}
