import pytest
from msgspec import to_builtins

from affray.core.content.armour import Worn
from affray.core.content.weapons import WEAPONS
from affray.events.profile import Armour, Weapon
from affray.statblocks import vocabulary
from affray.statblocks.catalogue import catalogue
from tests.app.statblocks.examples import PAIRS, PROFILE, entries, only, refusal, with_lines
from tests.table import Fight


@pytest.mark.parametrize(
    "lines",
    [
        "Skills: Dodge Blow +10%, Silent Move\nTalents: Natural Weapons, Flier",
        "SKILLS : dodge blow (+10%); silent move.\nTALENTS : natural weapons and ﬂier.",
        "Skills: Dodge Blow\n+10%, Si-\nlent Move\nTalents: Natural\nWeapons\nFlier",
        "Skills: Dodge\n\nBlow (Ag) +10,\n\nSilent Move\n\nTalents: Natural\n\nWeapons, Flier",
        "### Skills\n\n- Dodge Blow +10%\n- Silent Move\n\n### Talents\n* Natural Weapons\n* Flyer",
        "**Skills** Dodge Blow +10%, Silent Move\n__Talents__ Natural Weapons, *Flier*",
        "| Skills | Dodge Blow +10%, Silent Move |\n| Talents | Natural Weapons, Flier |",
        "Skills\tDodge Blow +10%\tSilent Move\nTalents\tNatural Weapons, Flier",
        "Skills & Talents: Dodge Blow +10%, Natural Weapons, Silent Move, Flier",
        "Umiejętności: unik +10, skradanie się\nZdolności: broń naturalna, latanie",
        "Compétences : Esquive +10 %, Déplacement silencieux\nTalents : Armes naturelles, Vol",
        "Fertigkeiten: Ausweichen +10%, Schleichen\nTalente: Natürliche Waffen, Flieger",
    ],
)
def test_skills_and_talents_read_the_same_however_they_are_listed(lines):
    profile = with_lines(lines).profile
    assert (profile.skills, profile.mastery) == (("dodge_blow", "silent_move"), {"dodge_blow": 10})
    assert (profile.talents, profile.notes) == (("natural_weapons", "flier"), ())


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (
            "Specialist Weapon Group (Flail, Two-\nhanded)",
            "specialist_weapon_group_flail specialist_weapon_group_two_handed",
        ),
        ("Specialist Weapon: Two handed", "specialist_weapon_group_two_handed"),
        ("broń specjalna (dwuręczna)", "specialist_weapon_group_two_handed"),
        ("Scales (2), Flee!", "scales_2 flee"),
        ("Scales 3", "scales_3"),
        ("Dodge Blow 45%", "dodge_blow"),
        ("Performer (Acrobat), Read/Write", "performer_acrobat read_write"),
        ("Frightening (at night)", "frightening"),
        ("Very Strong or Hardy", ""),
    ],
)
def test_a_specialisation_is_part_of_the_id(text, ids):
    profile = with_lines(f"Talents: {text}").profile
    assert [*profile.skills, *profile.talents] == ids.split()


def test_lists_may_stand_above_the_profile():
    text = f"Wader\nSkills: Row\n{PROFILE}Talents: Luck\n"
    text += f"Eel\nSkills: Silent\nMove\nTalents: None\n{PROFILE}"
    found = [(entry.name, entry.profile.skills) for entry in entries(text)]
    assert found == [("Wader", ("row",)), ("Eel", ("silent_move",))]


@pytest.mark.parametrize(
    ("text", "weapons", "noted"),
    [
        ("Sword and Shield", ("hand_weapon", "shield"), False),
        ("Hand Weapon (Axe), 2 Daggers", ("hand_weapon", "dagger", "dagger"), False),
        (
            "Quarterstaff, Short Bow, Throwing Knives",
            ("quarter_staff", "shortbow", "throwing_dagger"),
            False,
        ),
        ("miecz, tarcza", ("hand_weapon", "shield"), False),
        ("Two-handed Axe", ("great_weapon",), True),
        ("Sword (two-handed)", ("great_weapon",), False),
        ("Rusty Spear", ("spear",), True),
        ("Crossbow with 10 crossbow bolts", ("crossbow",), True),
        ("Eel Trap", (), True),
        ("Net\nHe keeps a spare under his boat, dagger and all.", ("net",), True),
        ("None", (), False),
    ],
)
def test_weapons_are_named_from_the_tables_and_the_rest_is_noted(text, weapons, noted):
    profile = with_lines(f"Weapons: {text}").profile
    assert (profile.weapons, bool(profile.notes)) == (weapons, noted)


def test_a_lance_is_a_spear_only_in_french():
    french = "CC 31 CT 22 F 43 E 34 Ag 25 Int 16 FM 37 Soc 18 A 2 B 14 M 5"
    assert only(f"{french}\nArmes : lance").profile.weapons == ("spear",)
    assert with_lines("Weapons: Lance").profile.weapons == ("lance",)


def test_a_weapon_with_numbers_keeps_them():
    assert with_lines(
        "Weapons: Gaff (SB+1, Slow), Dart (Damage 2, Range 6/12)"
    ).profile.weapons == (
        Weapon("Gaff", 1, plus_sb=True, qualities=("slow",)),
        Weapon("Dart", 2, range=(6, 12)),
    )


def test_claws_without_the_talent_are_reported_and_add_no_talent():
    entry = with_lines("Weapons: Claws")
    assert (entry.profile.weapons, entry.profile.talents) == (("unarmed",), ())
    assert any("lack of Natural Weapons" in remark for remark in entry.derived)


def test_a_flying_movement_without_the_talent_is_reported_and_adds_no_talent():
    entry = only(f"Wader: {PAIRS} (8)")
    assert (entry.profile.m, entry.profile.fly, entry.profile.talents) == (5, 8, ())
    assert any("cannot fly without Flier or Hoverer" in remark for remark in entry.derived)


@pytest.mark.parametrize(
    ("lines", "armour"),
    [
        ("Armour Points: Head 1, Arms 0, Body 3, Legs 2", Worn(Armour(1, 0, 3, 2))),
        ("Armor Points: Body: 3; Legs: 2;\nHead: 1; Arms: –", Worn(Armour(1, 0, 3, 2))),
        ("AP: 1/0/3/2", Worn(Armour(1, 0, 3, 2))),
        ("Armour: 1, 0, 3, 2", Worn(Armour(1, 0, 3, 2))),
        ("AP: Head 1, Wings 4, Body 3, Legs 2 (shield adds 1)", Worn(Armour(1, 0, 3, 2))),
        ("Armour Points: 1 Head, 3 Body, 2 Legs", Worn(Armour(1, 0, 3, 2))),
        ("Armour Points: Head - 1 - Arms - 0 - Body - 3 - Legs - 2", Worn(Armour(1, 0, 3, 2))),
        ("Armour Points\nHead 1\nBody 3\nLeft Leg 2\nRight Leg 2", Worn(Armour(1, 0, 3, 2))),
        ("| Head | Arms | Body | Legs |\n|-|-|-|-|\n| 1 | 0 | 3 | 2 |", Worn(Armour(1, 0, 3, 2))),
        ("Armour: Head 1, Body 3, Legs 2", Worn(Armour(1, 0, 3, 2))),
        ("Armour: Mail Shirt (Body 2)", Worn(Armour(0, 0, 2, 0), "medium")),
        ("Armour Points: 2 on all locations", Worn(Armour(2, 2, 2, 2))),
        ("Armour (Light): Leather Jack\nArmour Points: Body 1", Worn(Armour(0, 0, 1, 0), "light")),
        ("Armour: Heavy Armour\nArmour Points: Body 5", Worn(Armour(0, 0, 5, 0), "heavy")),
        ("Armour: Thick Hide\nArmour Points: Body 2", Worn(Armour(0, 0, 2, 0))),
        ("Armour: Medium Armour (Mail Shirt and Leather Jack)", Worn(Armour(0, 1, 3, 0), "medium")),
        ("Armour: Full Plate", Worn(Armour(5, 5, 5, 5), "heavy")),
        ("Armour: Light Armour", catalogue().suits["light"]),
        ("Armour: None\nArmour Points: None", Worn(Armour())),
    ],
)
def test_armour_has_the_stated_points_and_a_weight_only_if_it_is_named(lines, armour):
    profile = with_lines(lines).profile
    assert (profile.armour, profile.armour_weight, profile.armour_basic) == armour


@pytest.mark.parametrize(("printed", "worn"), [(3, 1), (2, 0), (1, 1)])
def test_scales_count_once_whether_or_not_the_printed_points_include_them(printed, worn):
    entry = with_lines(f"Talents: Scales (2)\nArmour Points: {printed}")
    assert entry.profile.armour.body == printed
    fight = Fight()
    fight.send("join", who="beast", side="wild", profile=to_builtins(entry.profile))
    assert fight["beast"].sheet.armour.body == worn
    assert any("Scales is" in remark for remark in entry.derived)


def test_endless_notes_are_cut_short_so_that_the_profile_can_still_join():
    notes = with_lines("Some words about eels.\n\n" * 5000).profile.notes
    assert notes[0] == "Some words about eels."
    assert notes[-1].endswith("more notes did not fit.)")


def test_every_translation_leads_to_an_id_that_exists():
    languages = vocabulary.load_languages()
    english = languages["English"]
    allowed = {
        "skills": english["ids"]["skills"],
        "talents": [*catalogue().talents, *vocabulary.SPECIALISED],
        "spells": catalogue().ids("spells"),
        **{section: english[section] for section in ("headings", "labels", "locations", "words")},
        **{section: english[section] for section in ("kinds", "keys", "numbers")},
        "weapons": [*WEAPONS, "natural"],
        "armour": [*catalogue().pieces, *english["armour"]],
    }
    for words in languages.values():
        for section in allowed.keys() & words.keys():
            assert set(words[section]) <= set(allowed[section])


@pytest.mark.parametrize("language", ["Polish", "French", "German"])
def test_every_weapon_and_weapon_group_has_a_name_in_each_language(language):
    words = vocabulary.load_languages()[language]
    assert set(WEAPONS) - {"unarmed"} <= set(words["weapons"])
    groups = {weapon.group for weapon in WEAPONS.values()} - {None}
    assert groups <= set(words["specialisations"])


@pytest.mark.parametrize(
    ("line", "skills"),
    [
        ("Fertigkeiten: Einschuechtern, Ueberleben", ("intimidate", "outdoor_survival")),
        ("Skills: Academic Knowledge (Magic) (Int)", ("academic_knowledge_magic",)),
        ("Umiejętności: wiedza (Imperium)", ("common_knowledge_the_empire",)),
        ("Compétences : Connaissances générales (Empire)", ("common_knowledge_the_empire",)),
        (
            "Skills: Common Knowledge (Empire), Ride (Boar)",
            ("common_knowledge_empire", "ride_boar"),
        ),
    ],
)
def test_skills_and_their_specialisations_get_english_ids(line, skills):
    assert with_lines(line).profile.skills == skills


@pytest.mark.parametrize(
    "lines",
    [
        "AP: B 1, H 0, A 1, L 0",
        "Armour Points: Head 0, Arms/Body 1, Legs 0",
        "Armour: Leather Jack (Body, Arms: 1)",
        "Armour: None Armour\nPoints: Head 0, Arms 1, Body 1, Legs 0",
    ],
)
def test_armour_points_may_be_abbreviated_grouped_or_wrapped(lines):
    assert with_lines(lines).profile.armour == Armour(0, 1, 1, 0)


def test_armour_points_under_unknown_initials_are_refused():
    assert refusal(f"{PROFILE}AP: T 0, B 1, C 2, J 0").code == "missing_value"


def test_the_increases_of_a_mutation_are_a_note_and_not_a_career():
    line = "Mutations: WS +5, S +10, T +10, Ag -10, W +2"
    assert with_lines(line).profile.notes == (line,)
