import pytest

from affray.events.profile import Armour, Weapon
from affray.statblocks import read_stat_blocks
from tests.app.statblocks.examples import PROFILE, with_lines

ALL = "Head 2, Arms 2, Body 2, Legs 2"


@pytest.mark.parametrize(
    "lines",
    [
        f"Skills: Row\nSkills: Sturdy\nArmour Points: {ALL}\nWeapons: Spear, Shield",
        f"Talents: Row\nTalents: Sturdy\nArmour: {ALL}\nArmour: Spear, Shield",
        f"Skills: Row\nAP: {ALL}\nSkills: Sturdy\nWeapons: Spear\nWeapons: Shield",
        f"Skills: Row, Sturdy\nSkills: Spear, Shield\nAP: {ALL}",
        f"Skils: Row\nTalnets: Sturdy\nArmor Pionts: {ALL}\nWepons: Spear, Shield",
        "skills: row, sturdy\narmour: 2 all locations\nspear, shield, a few pennies",
        "skills: row, sturdy\narmour: 2 (all)\na few pennies, spear and shield",
        "skills: row\nsturdy\narmour: 2 points on all locations, shield\n10 pennies, spear",
        "skills: row, sturdy\narmour: 2\nspear, shield",
        "skills: row, sturdy\narmour: 2, thick hide\nrusty spear, old shield",
        "Row, Sturdy\nArmour: 2 AP\n\nSpear and Shield",
        f"Skills: Row, Sturdy\nSpear, Shield\n{ALL}",
        f"Skills: Row, Sturdy\nArmour: {ALL}, Shield\nWeapon(s): Spear, Shield",
        f"Skills: Row, Sturdy\nAP: {ALL}\nTrappings: Rope, Spear, Shield",
        f"Skills: Row, Sturdy\nAP: {ALL}\nAttacks: Spear, Shield",
        "Umiejętności: wioślarstwo\nUmiejętności: krzepki\nZbroja: 2 wszędzie\nwłócznia, tarcza",
        "Compétences : Canotage\nCompétences : Robuste\nArmure : 2 partout\népieu, bouclier",
        "Talente: Rudern, Stämmig\nRP: Kopf: 2, Arme: 2, Körper: 2, Beine: 2\nSpeer, Schild",
    ],
)
def test_one_slip_loses_nothing_else(lines):
    profile = with_lines(lines).profile
    assert (profile.skills, profile.talents) == (("row",), ("sturdy",))
    assert (profile.armour, profile.weapons) == (Armour(2, 2, 2, 2), ("spear", "shield"))


@pytest.mark.parametrize(
    "lines",
    [
        "Loot: Spear, Helmet",
        "He is afraid of any spear, bow or helmet.",
        "Skill Advancements:\nDodge Blow",
        "Weapons: None\nArmour: None\nTrappings: Spear, Helmet",
        "Armour: Scales",
    ],
)
def test_a_name_that_is_only_mentioned_is_not_his(lines):
    profile = with_lines(lines).profile
    assert (profile.skills, profile.talents, profile.weapons) == ((), (), ())
    assert (profile.armour, len(profile.notes)) == (Armour(), 1)


def test_lists_that_begin_all_over_again_are_reported_and_not_read():
    lists = "Skills: Row\nWeapons: Net\nSkills: Swim\nWeapons: Spear"
    reading = read_stat_blocks(f"Wader\n{PROFILE}{lists}")
    assert (reading.profiles[0].weapons, reading.problems[0].code) == (("net",), "ambiguous")
    assert reading.skipped == ("Skills: Swim", "Weapons: Spear")


@pytest.mark.parametrize(
    ("text", "weapons", "in_hand"),
    [
        ("Hand Weapon or Spear, Shield", "hand_weapon shield spear", None),
        ("Sword/Spear and Shield", "hand_weapon shield spear", None),
        ("miecz lub włócznia, tarcza", "hand_weapon shield spear", None),
        ("Hand Weapon (Axe or Club), Shield", "hand_weapon shield", None),
        ("Spear or Dagger or Net", "spear dagger net", 1),
        ("Spear, or Dagger", "spear dagger", 1),
        ("Claws or Spear", "spear unarmed", 0),
    ],
)
def test_of_a_choice_of_weapons_the_first_is_taken_and_the_rest_stowed(text, weapons, in_hand):
    profile = with_lines(f"Weapons: {text}").profile
    assert (profile.weapons, profile.in_hand) == (tuple(weapons.split()), in_hand)


@pytest.mark.parametrize(
    "text",
    ["(SB–1 damage)", "(SB - 1 Dmg)", "(Damage SB−1)", "SB-1", "SB - 1 damage", "(1d10+SB-1)"],
)
def test_horns_have_their_stated_damage_and_leave_the_hands_free(text):
    profile = with_lines(f"Weapons: Sword, Horns {text}, Shield").profile
    assert profile.weapons == ("hand_weapon", "shield", Weapon("Horns", -1, plus_sb=True))
    assert profile.notes == ()


@pytest.mark.parametrize(
    "line",
    [
        *("Weapons: Pair of pistols", "Weapons: a brace of Pistols", "Weapons: two pistols"),
        *("Weapons: Pistols (2)", "Weapons: Pistol x2", "Weapons: 2x Pistol"),
        *("Weapons: pair of fine pistols", "Broń: para pistoletów", "Waffen: zwei Pistolen"),
        "Armes : une paire de pistolets",
    ],
)
def test_a_pair_is_two(line):
    assert with_lines(line).profile.weapons == ("pistol", "pistol")


@pytest.mark.parametrize("text", ["Two Handed Sword", "2 handed axe", "Two-handed Weapon"])
def test_two_handed_is_no_count(text):
    assert with_lines(f"Weapons: {text}").profile.weapons == ("great_weapon",)
