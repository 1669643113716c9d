"""Character sheets, with several rows under one row of headings, and pages with headings."""

import pytest

from tests.app.statblocks.examples import (
    CELLS,
    FIGURES,
    HEADER,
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

START, SMALL_START = "21 22 33 34 25 16 27 18", "1 12 3 3 5 0 0 0"
PLUS, SMALL_PLUS = "+10 - +15 - - - +10 +5", "+1 +2 - - - - - -"
STEPS, SMALL_STEPS = "10 0 15 0 0 0 10 5", "1 2 0 0 0 0 0 0"
SHEETS = {
    "bare": [MAIN, START, PLUS, NUMBERS, SECONDARY, SMALL_START, SMALL_PLUS, SMALL_NUMBERS],
    "bare, with no plus signs": [
        *(MAIN, START, STEPS, NUMBERS),
        *(SECONDARY, SMALL_START, SMALL_STEPS, SMALL_NUMBERS),
    ],
    "bare, with ticks and gaps": [
        *(MAIN, START, "+10xx +15** +10✓", NUMBERS),
        *(SECONDARY, SMALL_START, "- - - - - - - -", "+2", SMALL_NUMBERS),
    ],
    "a profile and its scheme": [MAIN, NUMBERS, PLUS, SECONDARY, SMALL_NUMBERS, SMALL_PLUS],
    "captions as labels": [
        *(f"Main_Profile: {MAIN}", f"Main_Profile: {NUMBERS}", f"Main_Advance: {STEPS}"),
        "Advance_Taken: [][][]",
        *(f"Sec_Profile: {SECONDARY}", f"Sec_Profile: {SMALL_NUMBERS}"),
        f"Sec_Advance: {SMALL_STEPS}",
    ],
    "current first": [
        *(MAIN, f"Current {NUMBERS}", f"Starting {START}"),
        *(SECONDARY, f"Current {SMALL_NUMBERS}", f"Starting {SMALL_START}"),
    ],
    "totals": [
        *(MAIN, f"Base {START}", f"Adv. {STEPS}", "Taken x x x", f"Total {NUMBERS}"),
        *(SECONDARY, f"Base {SMALL_START}", f"Adv. {SMALL_STEPS}", f"Total {SMALL_NUMBERS}"),
    ],
    "current not filled in": [
        *(MAIN, f"Starting {NUMBERS}", "Advance", "Current"),
        *(SECONDARY, f"Starting {SMALL_NUMBERS}", "Advance", "Current"),
    ],
    "labels on their own lines": [
        *(MAIN, "Starting", START, "Advance", STEPS, "Current", NUMBERS),
        *(SECONDARY, "Starting", SMALL_START, "Current", SMALL_NUMBERS),
    ],
    "French": [
        *("CC CT F E Ag Int FM Soc", f"De_base {START}", f"Avance {STEPS}", f"Actuel {NUMBERS}"),
        *("A B BF BE M Mag PF PD", f"De_base {SMALL_START}", f"Actuel {SMALL_NUMBERS}"),
    ],
}


@pytest.mark.parametrize("between", [" ", "\t", ";", " | "])
@pytest.mark.parametrize("sheet", SHEETS)
def test_of_a_sheets_rows_the_current_one_counts_and_the_rest_are_reported(sheet, between):
    rows = "\n".join(row.replace(" ", between).replace("_", " ") for row in SHEETS[sheet])
    found = entries(f"Wader\n{rows}\nSkills: Row\n\n" * 2)
    assert [(e.name, figures(e), e.profile.skills, e.profile.notes) for e in found] == [
        ("Wader", FIGURES, ("row",), ())
    ] * 2
    assert any("Set aside" in remark for remark in found[0].derived)


@pytest.mark.parametrize("between", [" ", "\t"])
@pytest.mark.parametrize(
    ("main", "secondary"),
    [
        ("Main Stats:", "Sec. Stats:"),
        ("Profile 1:", "Profile 2:"),
        ("1st Profile:", "2nd Profile:"),
        ("Prim. Profile", "Other"),
        ("Cechy główne:", "Cechy drug.:"),
    ],
)
def test_a_label_before_both_headings_and_values_is_no_name(main, secondary, between):
    rows = zip((main, main, secondary, secondary), PROFILE.splitlines(), strict=True)
    entry = only("Wader\n" + "\n".join(between.join([label, *row.split()]) for label, row in rows))
    assert (entry.name, figures(entry), entry.profile.notes) == ("Wader", FIGURES, ())


def test_starting_advance_and_current_may_stand_side_by_side():
    lines = (f"{pair.split()[0]}: 1 +5 {pair.split()[1]}\n" for pair in PAIRS.split(", "))
    assert figures(only("Wader\n" + "".join(lines))) == FIGURES


def test_three_nameless_rows_of_a_bestiary_stay_three_creatures():
    rows = [CELLS, "25,20,30,30,25,15,30,15,1,8,4", CELLS]
    assert len(entries("\n".join([HEADER.removeprefix("Name,"), *rows]))) == 3


@pytest.mark.parametrize(
    "above",
    [
        "# MONSTERS\nMud Wader\n",
        "Some words first.\n\n## Chapter 3: The Fen\n\nMud Wader\n",
        "## Bestiariusz\n### Potwory\nMud Wader\n",
        "## The Grey Fen\nMud Wader\nMud Waders are rarely sober after dusk.\n",
        "## The Grey Fen\nNothing here is dry for long, or friendly.\n\nMud Wader\n",
        '<div><h1>The Grey Fen</h1><p class="npc-name">Mud Wader</p><p>Wet Fellow</p><p>',
        "<div><h2>The Grey Fen</h2><p><strong>Mud Wader</strong></p><p>",
        "<div><h2>Créatures</h2><div>Mud Wader</div><p>",
        "<div><h2>The Grey Fen</h2><table><caption>Mud Wader</caption><tr><td>",
    ],
)
def test_a_pages_heading_is_not_the_name(above):
    assert only(above + PAIRS).name == "Mud Wader"


def test_a_plain_line_under_a_title_is_reported_as_a_possible_name():
    entry = only(f"## Mud Wader\nBoatman\n{PROFILE}")
    assert entry.name == "Mud Wader"
    assert "Boatman is taken for a subtitle" in entry.derived[0]


@pytest.mark.parametrize("name", ["<b>Ox</b>", "<I>Ox</I>", "**Ox**", "<span class=x>Ox</span>"])
@pytest.mark.parametrize("layout", [f"{HEADER}\n{{}},{CELLS}", f"{{}}\n{PROFILE}"])
def test_styling_is_no_part_of_a_name(name, layout):
    assert only(layout.format(name)).name == "Ox"
