import json

import msgspec
import pytest

from affray.events.profile import Armour, Profile, Weapon
from affray.statblocks import read_stat_blocks, read_stat_file, spelt_out
from tests.app.statblocks.examples import FIELDS, FIGURES, figures, only, refusal

OWN = dict(zip(FIELDS, FIGURES, strict=True))
POLISH = ("WW", "US", "K", "Odp", "Zr", "Int", "SW", "Ogd", "A", "MaxHealth", "Sz")
UNIT = {"Id": 70, "Race": "Węgorz", **dict(zip(POLISH, FIGURES, strict=True))}
GAFF = {"Id": 8, "Name": "Bosak", "Type": ["melee"], "AttackRange": 1.5, "S": 1, "Slow": True}
DART = {"Id": 9, "Name": "Rzutka", "Type": ["ranged"], "AttackRange": 3, "S": 2, "ReloadTime": 1}


def test_our_own_profile_reads_back_unchanged():
    profile = Profile(
        **OWN,
        name="Wader",
        fly=6,
        sb=5,
        tb=3,
        fate=2,
        insanity=1,
        skills=("dodge_blow", "eel_lore"),
        mastery={"dodge_blow": 10},
        talents=("flier", "scales_2"),
        notes=("Wet, always.", "Sly"),
        armour=Armour(1, 0, 3, 0),
        armour_weight="medium",
        weapons=("net", Weapon("Gaff", 1, plus_sb=True)),
    )
    assert (
        only(msgspec.json.encode({"profiles": [spelt_out(profile)], "problems": []})).profile
        == profile
    )


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"name": "Wader", **OWN}),
        json.dumps([{"Name": "Wader", **{k.upper(): f"{v}" for k, v in OWN.items()}}]),
        json.dumps({"Wader": OWN}),
        "# a script\n"
        + json.dumps({"type": "join", "who": "Wader", "profile": OWN})
        + '\n{"type": "start"}',
        f"```json\n// from my notes\n{json.dumps({'name': 'Wader', **OWN})}\n```",
    ],
)
def test_profiles_are_found_however_the_json_wraps_them(text):
    entry = only(text)
    assert (entry.name, figures(entry)) == ("Wader", FIGURES)


def test_names_in_json_are_interpreted_like_those_in_text():
    given = {**OWN, "talents": ["Night Vision"], "armour": ["mail_shirt"], "weapons": ["Sword"]}
    profile = only(json.dumps(given)).profile
    assert (profile.talents, profile.armour.body, profile.weapons) == (
        ("night_vision",),
        2,
        ("hand_weapon",),
    )


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ('"ws": 99', "ws"),
        ('"fate": true', "fate"),
        ('"armour": {"tail": 1}', "tail"),
        ('"weapons": [{"name": "Gaff", "damage": 1.5}]', "weapons[0]"),
        ('"mastery": 3', "mastery"),
    ],
)
def test_a_bad_json_value_is_refused_by_field(change, field):
    assert refusal(f"{json.dumps(OWN)[:-1]}, {change}}}").field.startswith(field)


def test_one_impossible_unit_is_reported_and_the_others_load():
    units = [UNIT, {**UNIT, "Race": "Sum", "Zr": 255}, {**UNIT, "Race": "Lin"}]
    reading = read_stat_blocks(json.dumps({"Units": units}))
    assert [entry.name for entry in reading.entries] == ["Węgorz", "Lin"]
    assert [(p.entry, p.field, p.value) for p in reading.problems] == [("Sum", "Zr", "255")]


def test_a_simulator_save_gives_its_full_values_and_its_flags():
    save = {
        **UNIT,
        "Name": "Ulf",
        "S": 4,
        "Wt": 3,
        "TempHealth": 2,
        "TempSz": 1,
        "PP": 2,
        "Armor_torso": 3,
    }
    flags = {
        "Dodge": 2,
        "Channeling": 0,
        "MagicSense": True,
        "PowerfulBlow": True,
        "Sturdy": False,
        "IsBig": True,
    }
    entry = only(json.dumps(save | flags))
    profile = entry.profile
    assert (entry.name, figures(entry), profile.fate, profile.armour.body) == ("Ulf", FIGURES, 2, 3)
    assert (profile.skills, profile.mastery) == (
        ("dodge_blow", "magical_sense"),
        {"dodge_blow": 10},
    )
    assert profile.talents == ("unstoppable_blows",)
    assert profile.notes == ("IsBig: true", "Race: Węgorz")


def test_units_take_their_weapons_from_the_file_beside_them(tmp_path):
    (tmp_path / "units.json").write_text(
        json.dumps({"Units": [{**UNIT, "PrimaryWeaponIds": [9, 77]}]})
    )
    (tmp_path / "weapons.json").write_text(json.dumps({"Weapons": [GAFF, DART]}))
    (profile,) = read_stat_file(tmp_path / "units.json").profiles
    assert profile.weapons == (Weapon("Rzutka", 2, range=(6, 12), reload=1),)
    assert "weapon 77" in profile.notes[0]
    assert "holds no profile" in read_stat_file(tmp_path / "weapons.json").problems[0].message


def test_a_save_takes_its_inventory_with_the_equipped_weapon_first_and_once(tmp_path):
    (tmp_path / "Ulf_stats.json").write_text(json.dumps({**UNIT, "PrimaryWeaponId": 5}))
    inventory = {"AllWeapons": [DART, GAFF], "EquippedWeaponsId": [8, 8]}
    (tmp_path / "Ulf_inventory.json").write_text(json.dumps(inventory))
    (profile,) = read_stat_file(tmp_path / "Ulf_stats.json").profiles
    assert [weapon.name for weapon in profile.weapons] == ["Bosak", "Rzutka"]
    assert profile.weapons[0] == Weapon("Bosak", 1, plus_sb=True, qualities=("slow",))
