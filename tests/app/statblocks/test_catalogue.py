"""A stat block may name anything that the library has."""

import pytest

from affray.core.content.library import BUILT_IN
from affray.events.content.records import Spell, Talent, title_of
from affray.statblocks import read_stat_blocks
from tests.core.content import own

BLOCK = "Ulla\nWS BS S T Ag Int WP Fel A W M\n31 32 33 34 35 36 37 38 1 11 4\n"
OWN = """
[talent.thick_hide]
rated = true
[talent.arcane_lore_ice]
[talent.stench]
[spell.icicle]
name = "Spear of Winter"
automation = "gm"
[weapon.rime_axe]
damage = 1
[armour.bone_mask]
weight = "light"
points = 2
covers = ["head"]
"""
LINES = """Talents: Thick Hide (2)
Spells: Spear of Winter, Lore of Ice
Weapons: Rime Axe
Armour: Bone Mask
"""


def read(lines, **options):
    [entry] = read_stat_blocks(BLOCK + lines, **options).entries
    return entry


@pytest.mark.parametrize(("label", "kind"), [("Spells", Spell), ("Talents", Talent)])
def test_every_built_in_name_reads_cleanly(label, kind):
    for id, record in BUILT_IN.all(kind).items():
        entry = read(f"{label}: {title_of(id, record)}")
        assert (getattr(entry.profile, label.lower()), entry.not_understood) == ((id,), ())


def test_a_long_line_of_spells_reads_cleanly():
    spells = dict(list(BUILT_IN.all(Spell).items())[::4])
    entry = read(f"Spells: {', '.join(title_of(*each) for each in spells.items())}")
    assert (entry.profile.spells, entry.not_understood) == (tuple(spells), ())


def test_the_gms_own_names_are_known_only_with_his_library():
    library = own.library(OWN)
    before, entry, after = read(LINES), read(LINES, library=library), read(LINES)
    assert entry.not_understood == ()
    assert entry.profile.talents == ("thick_hide_2", "arcane_lore_ice")
    assert (entry.profile.spells, entry.profile.weapons) == (("icicle",), ("rime_axe",))
    assert entry.profile.armour.head == 2
    assert before == after
    assert before.profile.weapons == ("hand_weapon",)
    assert read("Special Rules: Stench: Phew.", library=library).profile.talents == ("stench",)
