import json

import pytest

from affray.events.profile import Armour, Weapon
from affray.statblocks import read_stat_blocks
from tests.app.statblocks.examples import FIELDS, FIGURES, entries, figures, only

STATS = dict(zip(FIELDS, FIGURES, strict=True))
MAIN, REST = dict(list(STATS.items())[:8]), dict(list(STATS.items())[8:])
LOWER = {field: number - 1 for field, number in STATS.items()}
ONES = dict.fromkeys(STATS, 1)
LISTS = {"talents": ["Night Vision"], "weapons": ["Spear"]}
WADER = {"name": "Wader", **LISTS}


def keyed(headings):
    return dict(zip(headings.split(), FIGURES, strict=True))


def each(shape):
    return {field: shape(number) for field, number in STATS.items()}


SHAPES = {
    "stats": WADER | {"stats": STATS},
    "an unknown key": WADER | {"numbers": STATS},
    "unknown keys": WADER | {"game": {"numbers": STATS}},
    "profile": WADER | {"profile": STATS},
    "two sections": WADER | {"mainProfile": MAIN, "secondary_profile": REST},
    "two unknown sections": WADER | {"percentages": MAIN, "others": REST},
    "two sections in one": WADER | {"characteristics": {"main": MAIN, "secondary": REST}},
    "two sections in a list": WADER | {"stats": [MAIN, REST]},
    "the rest outside": WADER | REST | {"characteristics": MAIN},
    "the name inside": LISTS | {"stats": {"name": "Wader", **STATS}},
    "the name in a section": LISTS | {"info": {"name": "Wader"}, "stats": STATS},
    "the lists in a section": {"name": "Wader", "stats": STATS, "combat": LISTS},
    "filed by name": {"Wader": LISTS | {"stats": STATS}},
    "filed in a collection": {"name": "Fen", "monsters": {"Wader": LISTS | {"stats": STATS}}},
    "in a named collection": {"name": "Fen", "data": [WADER | {"stats": STATS}]},
    "wrapped": {"version": 2, "character": WADER | {"stats": STATS}},
    "values": WADER | {"stats": each(lambda n: {"label": "Number", "value": n})},
    "stages in each": WADER | {"stats": each(lambda n: {"base": n - 1, "adv": 5, "current": n})},
    "advances to add": WADER | {"stats": each(lambda n: {"initial": n - 1, "advances": 1})},
    "a list of pairs": WADER | {"stats": [{"name": k, "value": v} for k, v in STATS.items()]},
    "stages": WADER | {"starting": LOWER, "advances": ONES, "current": STATS},
    "stages in a list": WADER | {"stats": [{"row": "base"} | LOWER, {"row": "current"} | STATS]},
    "stages in the keys": WADER
    | {f"{k}_base": v for k, v in LOWER.items()}
    | {f"{k}_current": v for k, v in STATS.items()},
    "Wounds left": WADER | {"stats": STATS | {"w": {"current": 3, "max": 14}}},
    "Wounds left beside": WADER | {"stats": STATS, "status": {"wounds": 3}, "currentWounds": 3},
    "modifiers": WADER | {"stats": STATS, "modifiers": ONES},
    "a career": WADER | {"career": {"name": "Boatman", "talents": ["Luck"]}, "stats": STATS},
    "a mount": {"mount": {"name": "Mule", "weapons": ["Hooves"], **LOWER}, "stats": STATS} | WADER,
    "typed items": {
        "name": "Wader",
        "type": "npc",
        "system": {"characteristics": each(lambda n: {"value": n})},
        "items": [
            {"name": "Night Vision", "type": "talent"},
            {"name": "Spear", "type": "weapon", "system": {"encumbrance": {"value": 50}}},
            {"name": "Rope", "type": "trapping"},
        ],
    },
    "Polish": {
        "postać": {"imię": "Wader", "rasa": "Człowiek"},
        "cechy": {"początkowe": ONES, "aktualne": keyed("WW US K Odp Zr Int SW Ogd A Żyw Sz")},
        "zdolności": [{"nazwa": "widzenie w ciemności"}],
        "broń": [{"nazwa": "włócznia"}],
    },
    "French": {
        "identité": [{"nom": "Wader"}],
        "actuel": [keyed("cc ct f e ag int fm soc a b m")],
        "talents": [{"nom": "Vision nocturne", "desc": ""}],
        "arme": [{"nom": "Lance"}],
    },
    "German": {
        "Name": "Wader",
        "Zahlen": keyed("KG BF ST WI GE IN WK CH A LP B"),
        "Talente": {"Nachtsicht": True, "Glück": False},
        "Ausrüstung": {"Waffen": ["Speer"]},
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_creature_is_whole_however_its_json_is_nested(shape):
    found = entries(json.dumps([SHAPES[shape]] * 2))
    assert [(e.name, figures(e), e.profile.talents, e.profile.weapons) for e in found] == [
        ("Wader", FIGURES, ("night_vision",), ("spear",))
    ] * 2


def with_keys(**keys):
    return only(json.dumps({"name": "Wader", "stats": STATS, **keys}))


def test_a_nameless_creature_is_not_named_after_its_section():
    (entry,) = read_stat_blocks(json.dumps({"stats": STATS}), "eel.json").entries
    assert entry.name == "eel"


@pytest.mark.parametrize(
    "keys",
    [
        {"skills": {"Swim": True, "dodgeBlow": 10, "Row": False}},
        {"skills": {"basic": ["Swim"], "advanced": ["Dodge Blow +10%"]}},
        {"basicSkills": "Swim", "advanced_skills": [{"name": "Dodge Blow", "mastery": 10}]},
        {
            "skills": [
                {"name": "Row", "characteristic": "S", "taken": False},
                {"name": "Swim", "characteristic": "S", "taken": True, "plus10": False},
                {"name": "Dodge Blow", "characteristic": "Ag", "taken": 1, "plus10": True},
            ]
        },
    ],
)
def test_only_the_skills_that_are_ticked_are_his(keys):
    profile = with_keys(**keys).profile
    assert (profile.skills, profile.mastery) == (("swim", "dodge_blow"), {"dodge_blow": 10})


@pytest.mark.parametrize(
    ("keys", "weapons"),
    [
        ({"weaponName": "Spear"}, ("spear",)),
        ({"weapon": {"name": "Sword", "damage": 0}}, ("hand_weapon",)),
        ({"weapons": [{"name": "Sword", "damage": 0}]}, ("hand_weapon",)),
        ({"weapons": {"right": "Sword", "left": "Shield"}}, ("hand_weapon", "shield")),
        ({"meleeWeapons": ["Spear"], "ranged_weapons": ["Sling"]}, ("spear", "sling")),
        ({"weapons": [{"name": "Net", "equipped": False}, {"name": "Spear"}]}, ("spear", "net")),
        ({"weapons": [{"name": "Pistol", "quantity": 2}]}, ("pistol", "pistol")),
        ({"inventory": ["Rope", "Spear"]}, ("spear",)),
        (
            {"weapons": [{"name": "Gaff", "damage": "SB+1", "qualities": ["Slow"]}]},
            (Weapon("Gaff", 1, plus_sb=True, qualities=("slow",)),),
        ),
    ],
)
def test_weapons_are_read_from_other_programs_keys(keys, weapons):
    assert with_keys(**keys).profile.weapons == weapons


@pytest.mark.parametrize(
    "armour",
    [
        {"name": "Leather Jack"},
        [{"name": "Leather Jack", "worn": True}, {"name": "Helmet", "worn": False}],
        [{"name": "Eelskin", "locations": ["body", "arms"], "ap": 1}],
        {"name": "Eelskin", "points": {"body": 1, "leftArm": 1, "rightArm": 1}},
        {"type": "Light", "body": {"value": 1}, "arms": {"name": "Sleeves", "points": 1}},
    ],
)
def test_armour_is_read_from_pieces_or_points(armour):
    assert with_keys(armor=armour).profile.armour == Armour(0, 1, 1, 0)


def test_what_lies_outside_every_creature_is_reported():
    reading = read_stat_blocks(json.dumps({"loot": ["Net"], "npcs": [SHAPES["stats"]] * 2}))
    assert reading.skipped == ("loot: Net",)
