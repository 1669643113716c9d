import pytest

from affray.statblocks import read_stat_blocks
from tests.app.statblocks.examples import (
    FIGURES,
    MAIN,
    NUMBERS,
    PAIRS,
    PROFILE,
    SECONDARY,
    SMALL_NUMBERS,
    entries,
    figures,
    only,
)


def cells(row, between, before="", after=""):
    return before + between.join(row.split()) + after + "\n"


ROWS = (MAIN, NUMBERS, SECONDARY, SMALL_NUMBERS)
BOTH, ALL_NUMBERS = f"{MAIN} {SECONDARY}", f"{NUMBERS} {SMALL_NUMBERS}"
LAYOUTS = {
    "two rows": PROFILE,
    "a value a line": "\n".join(PROFILE.split()) + "\n",
    "headings beside values": (
        f"Main Profile {MAIN} {NUMBERS}\nSecondary Profile {SECONDARY} {SMALL_NUMBERS}\n"
    ),
    "wrapped anywhere": (
        "WS BS S T Ag\nInt WP Fel 31 22\n43 34 25 16 37\n18 A W SB TB M Mag IP\n"
        "FP 2 14 4 3 5 0 1 0\n"
    ),
    "four by four": "WS BS S T\n31 22 43 34\nAg Int WP Fel\n25 16 37 18\nA W M\n2 14 5\n",
    "sixteen columns": f"{BOTH}\n{ALL_NUMBERS}\n",
    "all headings first": (
        f"Main Profile\n{MAIN}\nSecondary Profile\n{SECONDARY}\n{NUMBERS}\n{SMALL_NUMBERS}\n"
    ),
    "secondary first": f"{SECONDARY}\n{SMALL_NUMBERS}\n{MAIN}\n{NUMBERS}\n",
    "another order": "M WS BS S T W A Ag Int WP Fel\n5 31 22 43 34 14 2 25 16 37 18\n",
    "glued percentages": f"{MAIN}\n{NUMBERS.replace(' ', '%')}%\n{SECONDARY}\n{SMALL_NUMBERS}\n",
    "tabs": "".join(cells(row, "\t") for row in ROWS),
    "uneven tabs": cells(MAIN, "\t\t")
    + cells(NUMBERS, "\t")
    + cells(SECONDARY, "\t")
    + SMALL_NUMBERS
    + "\n",
    "blank cells": cells(MAIN, "\t")
    + cells(NUMBERS, "\t")
    + cells(SECONDARY, "\t")
    + "2\t14\t\t\t5\t\t\t\n",
    "commas": "".join(cells(row, ",") for row in ROWS),
    "one Markdown table": "".join(cells(row, " | ", "| ", " |") + "|---|:-:|\n" for row in ROWS),
    "bold Markdown": "".join(cells(row, "** | **", "| **", "** |") for row in ROWS),
    "bare pipes": "".join(cells(row, " | ") for row in ROWS),
    "ruled box": "".join("+----+----+\n" + cells(row, " | ", "| ", " |") for row in ROWS),
    "wiki": "{| class=wikitable\n"
    + cells(MAIN, " !! ", "! ")
    + "|-\n"
    + cells(NUMBERS, " || ", "| ")
    + "|-\n"
    + cells(SECONDARY, " !! ", "! ")
    + "|-\n"
    + cells(SMALL_NUMBERS, " || ", "| ")
    + "|}\n",
    "HTML": "<table>"
    + "".join(cells(row, "</td>\n<td>", "<tr><td>", "</td></tr>") for row in ROWS)
    + "</table>\n",
    "entities": PROFILE.replace(" 0", " &mdash;").replace(" ", "&nbsp;"),
    "pairs": PAIRS + "\n",
    "wrapped pairs": PAIRS.replace("22, ", "22,\n").replace("Fel ", "Fel\n") + ".\n",
    "glued pairs": PAIRS.replace(" ", "").replace(",", " ") + "\n",
    "pairs with dashes": PAIRS.replace(" ", " – ").replace(", – ", "; ") + "\n",
    "pairs and a stranger": PAIRS.replace("A 2", "XP 100, A 2") + "\n",
    "a bulleted pair a line": "".join(f"- **{p.replace(' ', ':** ')}\n" for p in PAIRS.split(", ")),
    "a table of pairs": "| Stat | Value |\n|-|-|\n"
    + "".join(cells(p, " | ", "| ", " |") for p in PAIRS.split(", ")),
    "full names": (
        "Weapon Skill (WS): 31%\nBallistic Skill: 22%\nStrength: 43%\nToughness: 34%\n"
        "Agility: 25%\nIntelligence: 16%\nWillpower: 37%\nFellowship: 18%\n\nAttacks: 2\n"
        "Wounds: 14\nStrength Bonus: 4\nMovement: 5\n"
    ),
    "character sheet": (
        f"{MAIN}\nStarting 21 22 33 34 25 16 27 18\nAdvance +10 +10\nCurrent {NUMBERS}\n"
        f"{SECONDARY}\nStarting 1 12 3 3 5 0 0 0\nAdvance +1 +2 - - - - - -\n"
        f"Current {SMALL_NUMBERS}\n"
    ),
    "page number": PROFILE.replace(SECONDARY, f"\n117\n\n{SECONDARY}"),
    "Polish": f"WW US K Odp Zr Int SW Ogd\n{NUMBERS}\nA Żyw S Wt Sz Mag PO PP\n{SMALL_NUMBERS}\n",
    "French": f"CC CT F E Ag Int FM Soc\n{NUMBERS}\nA B BF BE M Mag PF PD\n{SMALL_NUMBERS}\n",
    "German": f"KG BF ST WI GE IN WK CH\n{NUMBERS}\nA LP SB WB B Mag WP Schip\n{SMALL_NUMBERS}\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_creature(layout):
    entry = only(f"Eel Catcher\n{LAYOUTS[layout]}Skills: Row, Swim\n")
    assert (entry.name, figures(entry)) == ("Eel Catcher", FIGURES)
    assert entry.profile.skills == ("row", "swim")


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"HTML"}))
def test_creatures_that_follow_without_a_gap_keep_their_own_lines(layout):
    text = f"Eel Catcher\n{LAYOUTS[layout]}Weapons: Net\nMud Wader\n{LAYOUTS[layout]}Skills: Swim"
    assert [(e.name, figures(e), e.profile.weapons, e.profile.skills) for e in entries(text)] == [
        ("Eel Catcher", FIGURES, ("net",), ()),
        ("Mud Wader", FIGURES, (), ("swim",)),
    ]


@pytest.mark.parametrize(
    "above",
    [
        "Eel Catcher\n",
        "Folk of the Fen\n\nEEL CATCHER\nMain Profile\n",
        "# Folk of the Fen\n\n## Eel Catcher\n\n*Human, muddy*\n\n### Statistics\n",
        "**Eel Catcher**\nWet to the knee\n",
        "Eel Catcher\nThey wade out at dusk with their wicker traps and\nare rarely sober.\n",
        "Eel Catchers\nThey wade out at dusk with their wicker traps.\n"
        "— Eel Catcher Statistics —\n",
        "Eel Catcher\nCareer: Fisherman\nRace: Human\n",
        "Name: Eel Catcher\nA Wet Fellow\n",
        "Eel Catcher\n===========\n",
        "2. Eel Catcher:\n",
        "Name,Eel Catcher\n",
        "Eel Catcher – ",
        "Eel Catcher\nHuman Fisherman\n",
        "Eel Catcher\nFisherman (ex-Peasant)\n",
        "Eel Catcher\nA Wet Fellow\n",
        "Eel Catcher\n“Mind where you put your feet.”\n– Old Ulla\n",
        "Eel Catcher\nThey set their traps all along the\nGrey Fen\n",
        "Eel Catcher\nThey wade out at dusk. They fear\nPike.\n",
        "– Statystyki Eel Catcher –\n",
        "Profil du Eel Catcher\n",
        "[size=150][b]Eel Catcher[/b][/size]\n[code]\n",
    ],
)
@pytest.mark.parametrize("first", ["", f"Mud Wader\n{PROFILE}Weapons: Net\n\n"])
def test_the_name_is_found_among_titles_and_prose(first, above):
    assert entries(first + above + PROFILE)[-1].name.title() == "Eel Catcher"


def test_of_two_plain_lines_the_lower_is_the_name_and_the_doubt_is_reported():
    entry = only(f"Fen Folk\nEel Catcher\n{PROFILE}")
    assert entry.name == "Eel Catcher"
    assert "Fen Folk is taken for a title" in entry.derived[0]


def test_a_name_under_a_documents_title_may_look_like_a_subtitle():
    assert only(f"Fen Bestiary\nDwarf Pilot\n{PROFILE}").name == "Dwarf Pilot"


def test_a_long_name_that_stands_alone_is_a_name():
    name = "Old Ulla of the Weir, Keeper of the Traps and Terror of the Pike"
    assert only(f"{name}\n{PROFILE}").name == name


@pytest.mark.parametrize(
    "row",
    ["[tr][td]{}[/td][/tr]\n", "│ {} │\n├──┼──┤\n"],
    ids=["a forum's table", "box characters"],
)
def test_a_drawn_table_reads_like_a_plain_one(row):
    between = "[/td][td]" if "[td]" in row else " │ "
    table = "".join(row.format(between.join(line.split())) for line in PROFILE.splitlines())
    assert figures(only(f"Eel Catcher\n{table}")) == FIGURES


@pytest.mark.parametrize(
    "name",
    [
        "Guard A",
        "Guard B",
        "Otto I",
        "Mag",
        "Wader 2",
        "3 Waders",
        "A Big Eel",
        "T-Bone",
        "Weapons Master",
        "St. Ulf",
        "Żółć",
        'D\'Arcy "Two-Knives"',
        "Ox <the Red>",
        "a:b {c}",
        "Wader (Elite)",
        "Old Ulf, the Wader",
    ],
)
@pytest.mark.parametrize(
    "layout", ["{}\n" + PROFILE, "{}: " + PAIRS + "\n", "{} - " + PAIRS + "\n"]
)
def test_an_awkward_name_is_not_taken_for_part_of_the_profile(name, layout):
    found = entries(layout.format(name) * 2)
    assert [(entry.name, figures(entry)) for entry in found] == [(name, FIGURES)] * 2


def test_a_nameless_block_is_named_after_its_file_and_says_so():
    (entry,) = read_stat_blocks(PROFILE, "fen/wader.txt").entries
    assert entry.name == "wader"
    assert "No name was found, so it is called wader." in entry.derived


def test_a_whole_block_may_stand_on_one_line():
    entry = only(
        f"Wader: {PAIRS} (8). Skills: Swim. Talents: Flier; Armour Points: Body 2; Weapons: Net"
    )
    profile = entry.profile
    assert (profile.fly, profile.skills, profile.talents) == (8, ("swim",), ("flier",))
    assert (profile.armour.body, profile.weapons, profile.notes) == (2, ("net",), ())


def test_rows_lined_up_with_spaces_are_a_creature_each():
    text = f"Name       {BOTH}\nEel Catcher {ALL_NUMBERS}\nMud Wader   {ALL_NUMBERS}\n"
    assert [(e.name, figures(e)) for e in entries(text)] == [
        ("Eel Catcher", FIGURES),
        ("Mud Wader", FIGURES),
    ]


@pytest.mark.parametrize(
    "prose",
    [
        "When cornered it has WS 45, BS 10, S 50 and A 3.",
        "Magic: 2",
        "They come in bands of 2, 3, 4, 5, 6, 7, 8, 9 or more.",
        "• Blinded: WS -10, BS -10, Ag -10",
        "Tests of WS, BS, S, T, Ag suffer in daylight.",
    ],
)
def test_numbers_in_prose_change_nothing(prose):
    entry = only(f"Wader\n{PROFILE}Special Rules:\n{prose}\nWeapons: Net")
    assert (figures(entry), entry.profile.mag, entry.profile.weapons) == (FIGURES, 0, ("net",))
    assert prose in " ".join(entry.profile.notes)


def test_each_block_has_its_own_language():
    found = entries(
        "".join(f"Wader\n{LAYOUTS[name]}" for name in ("Polish", "French", "German", "two rows"))
    )
    assert [entry.language for entry in found] == ["Polish", "French", "German", "English"]
    assert {(*figures(e), e.profile.sb, e.profile.insanity) for e in found} == {(*FIGURES, 4, 1)}
