"""Spells, lores, traits and kinds."""

import pytest
from msgspec import to_builtins

from tests.app.statblocks.examples import PROFILE, only, with_lines
from tests.table import Fight


def test_an_unknown_spell_or_talent_is_kept_and_reported_and_lands_nowhere_else():
    entry = with_lines(
        "Weapons: Dagger\nSpells: Shield, Swim, Fireball\nSkills: Row\nTalents: Eel Tamer, Sturdy"
    )
    fight = Fight()
    fight.send("join", who="witch", side="wild", profile=to_builtins(entry.profile))
    sheet = fight["witch"].sheet
    assert (entry.profile.weapons, sheet.skills) == (("dagger",), ("row",))
    assert (sheet.spells, sheet.talents) == (
        ("shield", "swim", "fire_ball"),
        ("eel_tamer", "sturdy"),
    )
    assert entry.not_understood == ("Spells: Shield", "Spells: Swim", "Talents: Eel Tamer")


@pytest.mark.parametrize("label", ["Talents", "Spells"])
@pytest.mark.parametrize("prose", ["\nSecretly a Cultist", ". Secretly a Cultist"])
def test_prose_after_a_list_stays_in_the_notes_which_players_never_get(label, prose):
    profile = with_lines(f"{label}: Lore of Fire{prose}").profile
    assert (profile.talents, profile.spells) == (("arcane_lore_fire",), ())
    assert profile.notes == (f"{label}: Secretly a Cultist",)


@pytest.mark.parametrize(
    "lines",
    [
        "Talents: Arcane Lore (Heavens)\nSpells: Magic Dart, Lightning\nBolt",
        "Talents: Arcane Lore (Lore of the Heavens)\nSpells:\n- Magic Dart (6)\n- Lightning Bolt",
        "Spells: Lore of the Heavens: Magic Dart and Lightning Bolt",
        "Spells:\nMagic Dart\nLore (Heavens): Lightning Bolt",
        "Magic: 2; Lore of Heavens\nSpells Known: Magic Dart; Lightning Bolt",
        "Zdolności: magia tajemna (Tradycja Niebios)\nCzary: magiczne żądło, błyskawica",
        "Talents : Science de la magie (Cieux)\nSorts : Fléchette magique, Éclair",
        "Talente: Lehre des Himmels\nZauber: Magischer Pfeil, Blitzschlag",
    ],
)
def test_spells_and_lores_are_read(lines):
    profile = with_lines(lines).profile
    assert profile.talents == ("arcane_lore_heavens",)
    assert profile.spells == ("magic_dart", "lightning_bolt")


def test_lores_keep_the_ids_that_saved_profiles_have():
    line = "Talents: Arcane Lore (the Heavens), Divine Lore (Taal/Rhya), Divine Lore (Rhya)"
    talents = ("arcane_lore_the_heavens", "divine_lore_taal_rhya", "divine_lore_rhya")
    assert with_lines(line).profile.talents == talents


@pytest.mark.parametrize(
    "lines",
    [
        "Traits: Regeneration, Poisoned Attacks, Shambling",
        "Special Rules: Regeneration, Poisoned Attacks, Shambling",
        "Special Rules:\n• Regeneration: It mends.\n• Poisoned Attacks: It stings.\n• Shambling",
        "Special Rules:\nRegeneration: It mends.\nPoisoned Attacks: It stings.\nShambling: Slow.",
        "Zdolności: regeneracja, zatrute ataki, powolny",
        "Règles spéciales : Régénération, Attaques empoisonnées, Démarche traînante",
        "Talente: Regeneration, Giftattacken, Schlurfend",
    ],
)
def test_traits_are_talents_even_among_the_special_rules(lines):
    assert with_lines(lines).profile.talents == ("regeneration", "poisoned_attacks", "shambling")


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        *[("Night Goblins", "goblin"), ("Skeleton 3", "undead"), ("Giant Wolf", "animal")],
        *[("Czarny ork", "orc"), ("Squelette", "undead"), ("Goblin Wolf Rider", "goblin")],
        *[("Troll Slayer", ""), ("Hans Wolf", ""), ("Goblin's Cook", ""), ("Łowca wampirów", "")],
    ],
)
def test_a_name_that_plainly_says_a_kind_gives_it_as_an_inference(name, kinds):
    entry = only(f"{name}\n{PROFILE}")
    assert entry.profile.kinds == tuple(kinds.split())
    assert any("kind is taken from its name" in line for line in entry.derived) == bool(kinds)


def test_a_stated_race_outweighs_the_name():
    assert only(f"Mad Orc\nRace: Dwarf\n{PROFILE}").profile.kinds == ("dwarf",)


@pytest.mark.parametrize(
    ("trappings", "doses"),
    [
        ("Rope, Healing Draught", {"healing_draught": 1}),
        (
            "two Healing Draughts and a vial of Black Lotus",
            {"healing_draught": 2, "black_lotus": 1},
        ),
        ("3 doses of Dark Venom, Dark Venom (2 doses)", {"dark_venom": 5}),
        ("Recipe for a Healing Draught, Empty Vial", {}),
    ],
)
def test_draughts_and_poisons_among_the_trappings_are_carried(trappings, doses):
    assert with_lines(f"Trappings: {trappings}").profile.doses == doses
