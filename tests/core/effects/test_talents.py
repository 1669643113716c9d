import pytest

from tests.table import duel


def gifted(talent, weapon="hand_weapon", bob=None, **fields):
    """Ann has one talent, and Bob stands where her weapon can reach him."""
    apart = 2 if weapon in ("hand_weapon", "unarmed") else 6
    return duel({"talents": [talent], "weapons": [weapon]} | fields, bob, apart=apart)


@pytest.mark.parametrize(
    ("skill", "number"), [("dodge_blow", 32), ("Dodge Blow +10%", 42), ("dodge_blow_20", 52)]
)
def test_tal_1_dodge_blow_mastery_adds_10_or_20(skill, number):
    assert duel(bob={"skills": [skill]}).attack("bob", hit=1, dodge=1).rolls[1] == f"dodge {number}"


def test_tal_1_ambidextrous_has_no_off_hand_penalty():
    fight = gifted("ambidextrous", weapons=["spear", "dagger"])
    assert fight.attack("bob", weapon="dagger", hit=90).rolls == ["hit 40"]


@pytest.mark.parametrize(
    ("talent", "weapon", "total"),
    [
        ("strike_mighty_blow", "hand_weapon", 9),
        ("strike_mighty_blow", "bow", 8),
        ("strike_mighty_blow", "unarmed", 4),
        ("mighty_shot", "bow", 9),
        ("mighty_shot", "hand_weapon", 8),
    ],
)
def test_tal_1_strike_mighty_blow_and_tal_1_mighty_shot_add_1_to_their_own_weapons(
    talent, weapon, total
):
    assert gifted(talent, weapon).attack("bob", hit=37, damage=5).one("damaged", "total") == total


@pytest.mark.parametrize(("talent", "total"), [("mighty_missile", 9), ("mighty_shot", 8)])
def test_tal_1_mighty_missile_alone_adds_1_to_a_magic_missile(talent, total):
    cast = gifted(talent, mag=1).do(
        "cast", spell="magic_dart", target="bob", casting=9, location=60, dice={"damage": 5}
    )
    assert cast.one("damaged", "total") == total


@pytest.mark.parametrize(("weapon", "lost"), [("bow", 3), ("longbow", 4), ("hand_weapon", 2)])
def test_tal_1_sure_shot_ignores_a_point_of_armour_on_top_of_armour_piercing(weapon, lost):
    fight = gifted("sure_shot", weapon, {"armour": {"body": 3}})
    assert fight.attack("bob", hit=7, damage=5).one("damaged", "wounds_lost") == lost


@pytest.mark.parametrize(("weapon", "number"), [("bow", 65), ("hand_weapon", 50)])
def test_tal_1_sharpshooter_makes_an_aimed_shot_plus_20(weapon, number):
    fight = gifted("sharpshooter", weapon)
    fight.do("aim")
    assert fight.attack("bob", hit=90).rolls == [f"hit {number}"]


def test_tal_1_natural_weapons_strike_as_a_hand_weapon_and_cannot_parry():
    fight = gifted("natural_weapons", "unarmed", {"armour": {"body": 2}})
    assert fight.attack("bob", hit=37, damage=5).one("damaged", "total", "wounds_lost") == (8, 3)
    fight.refuses("nothing_to_parry_with", "ACT-12", "parrying_stance")


@pytest.mark.parametrize(
    ("weapon", "number", "total"), [("unarmed", 50, 5), ("hand_weapon", 40, 8)]
)
def test_tal_1_street_fighting_adds_10_to_hit_and_1_damage_unarmed(weapon, number, total):
    blow = gifted("street_fighting", weapon).attack("bob", hit=37, damage=5)
    assert (blow.rolls[0], blow.one("damaged", "total")) == (f"hit {number}", total)


def test_tal_1_wrestling_adds_10_to_seize_and_to_strength_in_the_hold():
    assert gifted("wrestling", "unarmed").attack("bob", hit=90).rolls == ["hit 40"]
    fight = gifted("wrestling")
    assert fight.attack("bob", grapple=True, hit=50, agility=90).rolls[0] == "hit 50"
    fight.end_turn()
    assert fight.do("break_grapple", strength=[90, 90]).rolls == ["strength 34", "strength 44"]
    fight.end_turn()
    assert fight.do("grapple_damage", strength=[90, 90]).rolls == ["strength 44", "strength 34"]


@pytest.mark.parametrize(("sb", "value"), [(3, 2), (20, 10)])
def test_tal_1_strike_to_injure_adds_1_to_a_critical_up_to_10(sb, value):
    blow = gifted("strike_to_injure", bob={"w": 1}, sb=sb).attack(
        "bob", hit=37, damage=2, critical=100
    )
    assert blow.one("critical_hit", "value") == value


def test_tal_1_unstoppable_blows_are_minus_30_to_parry_and_not_to_dodge():
    fight = gifted(
        "unstoppable_blows", bob={"weapons": ["spear", "dagger"], "skills": ["dodge_blow"]}, a=2
    )
    assert fight.do("swift_attack", target="bob", hit=[1, 1], dodge=1, parry=1).rolls[1::2] == [
        "dodge 32",
        "parry 10",
    ]


def test_tal_1_lightning_parry_trades_one_swift_attack_for_a_parry():
    duel({"a": 2}).refuses(
        "talent_missing",
        "TAL-1/Lightning Parry",
        "swift_attack",
        target="bob",
        lightning_parry=True,
    )
    fight = gifted("lightning_parry", a=3)
    fight.do("swift_attack", target="bob", lightning_parry=True, hit=[90, 90])
    fight.end_turn()
    assert fight.attack("ann", hit=1, parry=1).rolls == ["hit 40", "parry 40"]


@pytest.mark.parametrize(
    ("talents", "weapon", "halves"),
    [
        (["rapid_reload"], "crossbow", 1),
        (["master_gunner"], "crossbow", 2),
        (["master_gunner"], "pistol", 3),
        (["master_gunner", "rapid_reload"], "pistol", 2),
    ],
)
def test_tal_1_rapid_reload_and_tal_1_master_gunner_each_save_a_half_action(
    talents, weapon, halves
):
    fight = duel(
        {"talents": talents, "weapons": [weapon]}, apart=6, options={"extra_half_action": True}
    )
    fight.attack("bob", hit=90)
    fight.end_turn(2)
    assert [fight.do("reload").one("weapon_changed", "cause") for _ in range(halves)][
        -1
    ] == "reloaded"


def test_tal_1_quick_draw_makes_one_ready_a_round_free():
    fight = gifted("quick_draw", weapons=["bow", "spear"])
    costs = [
        fight.do("ready", weapon=weapon).one("declared").get("cost", 0)
        for weapon in ("spear", "bow")
    ]
    fight.end_turn(2)
    fight.do("ready", weapon="spear")
    assert (costs, fight["ann"].halves) == ([0, 1], 2)


def test_tal_1_swashbuckler_leaps_a_yard_further_and_jumps_for_a_half_action():
    fight = gifted("swashbuckler", "bow")
    assert fight.do("leap", to=(0, 12), run_up=4, leap=1).one("leapt", "distance") == 8
    assert fight.do("jump_down", height=1, agility=1).one("declared", "cost") == 1


def test_tal_1_flee_adds_1_movement_for_1d10_rounds_to_one_who_runs_away():
    fight = gifted("Flee!", "bow")
    fight.refuses("too_far", "MOV-4", "run", to=(-30, 0))
    fight.do("run", to=(-30, 0), fleeing=True, duration=1)
    for yards in (10, 8):
        fight.end_turn(2)
        assert fight.do("move", target="bob").one("moved", "yards") == yards


@pytest.mark.parametrize(
    ("talent", "number"),
    [
        ("Specialist Weapon Group (Sling)", 45),
        ("specialist_weapon_sling", 45),
        ("specialist_weapon_flail", 23),
    ],
)
def test_tal_1_specialist_weapon_skill_is_halved_and_rounded_up_without_its_group(talent, number):
    assert gifted(talent, "sling").attack("bob", hit=90).rolls == [f"hit {number}"]


def test_tal_1_specialist_weapon_training_is_needed_to_parry_too():
    assert (
        duel(bob={"weapons": ["spear", "buckler"]}).attack("bob", hit=1, parry=1).rolls[1]
        == "parry 30"
    )
