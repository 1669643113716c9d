import pytest

from affray.statblocks import MAX_BYTES, read_stat_blocks, read_stat_file
from tests.app.statblocks.examples import HEADER, MAIN, NUMBERS, PAIRS, PROFILE, SECONDARY, refusal

BAD = {
    "4th edition": (
        "M WS BS S T I Ag Dex Int WP Fel W\n4 41 32 33 34 35 36 37 28 29 20 13",
        "other_edition",
        "4th",
    ),
    "Polish 4th edition": (
        "Sz WW US S Wt I Zw Zr Int SW Ogd Żyw\n4 41 32 33 34 35 36 37 28 29 20 13",
        "other_edition",
        "Zw",
    ),
    "1st edition": (
        "M WS BS S T W I A Dex Ld Int Cl WP Fel\n4 33 25 3 3 7 30 1 29 29 29 29 29 29",
        "other_edition",
        "1st",
    ),
    "career": (
        f"{MAIN}\n+5% - +10% - - +5% - -\n{SECONDARY}\n- +2 - - - - - -",
        "career_scheme",
        "+5%",
    ),
    "career with gaps": (f"{MAIN}\n+5% +10%\n{SECONDARY}\n+2", "career_scheme", "+5%"),
    "short row": (PROFILE.replace(" 22", ""), "missing_value", "8 headings"),
    "short row above a number": (
        PROFILE.replace(" 1 0", " 1") + "3 of them guard the ford.",
        "missing_value",
        "7 values",
    ),
    "short column": ("\n".join(PROFILE.replace(" 22", "").split()), "missing_value", "7 values"),
    "long row": (PROFILE.replace(" 22", " 2 2"), "ambiguous", "9 values"),
    "long column": ("\n".join(PROFILE.replace(" 22", " 22 99").split()), "ambiguous", "9 values"),
    "no secondary profile": (f"{MAIN}\n{NUMBERS}", "missing_value", "A, W, M"),
    "a career that lost its plus signs": (
        f"{MAIN}\n10 - 5 5 - - 5 -\n{SECONDARY}\n1 2 - - - - - -\nCareer Exits: Boatman",
        "career_scheme",
        "advance scheme",
    ),
    "no values": (MAIN, "missing_value", "0 values"),
    "a pair left out": (PAIRS.replace("T 34, ", ""), "missing_value", "for T"),
    "a pair with no value": (PAIRS.replace("T 34", "T"), "missing_value", "T Ag"),
    "a sketch": ("WS 31, S 43, W 9", "missing_value", "BS, T"),
    "a few pairs": ("WS 31, BS 22, S 43", "missing_value", "T, Ag"),
    "two unnamed rows": (
        PROFILE.replace(NUMBERS, f"{NUMBERS}\n{NUMBERS}"),
        "ambiguous",
        "several rows",
    ),
    "a heading twice": (PAIRS + ", S 4", "ambiguous", "twice"),
    "armour with no number": (
        PROFILE + "Armour Points: Head 1, Body lots",
        "missing_value",
        "Body lots",
    ),
    "uneven arms": (
        PROFILE + "Armour Points: Left Arm 1, Right Arm 3",
        "ambiguous",
        "both 1 and 3",
    ),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_block_is_refused_by_name_and_cause_while_its_neighbours_load(kind):
    block, code, cause = BAD[kind]
    reading = read_stat_blocks(f"One\n{PROFILE}\nBad\n{block}\n\nTwo\n{PROFILE}")
    assert [entry.name for entry in reading.entries] == ["One", "Two"]
    (problem,) = reading.problems
    assert (problem.entry, problem.code) == ("Bad", code)
    assert cause in problem.message


@pytest.mark.parametrize("layout", [PROFILE, PAIRS])
@pytest.mark.parametrize(
    ("good", "field", "value"),
    [
        ("25", "Ag", "250"),
        ("25", "Ag", "-25"),
        ("25", "Ag", "2.5"),
        ("25", "Ag", "2S"),
        ("25", "Ag", "?"),
        ("25", "Ag", "lots"),
        ("25", "Ag", "20+2d10"),
        ("14", "W", "0"),
        ("14", "W", "14%"),
        ("14", "W", "9/14"),
    ],
)
def test_an_impossible_value_is_named_with_its_entry_and_field(layout, good, field, value):
    problem = refusal("Wader\n" + layout.replace(good, value))
    assert (problem.entry, problem.field, problem.value) == ("Wader", field, value)


@pytest.mark.parametrize("numbers", [f"HA HP F R Ag I V Em\n{NUMBERS}\n", ""])
def test_the_lines_of_an_unrecognised_creature_do_not_go_to_the_one_above(numbers):
    reading = read_stat_blocks(
        f"One\n{PROFILE}Skills: Row\n\nOtro\n{numbers}Skills: Swim\nWeapons: Net"
    )
    (profile,) = reading.profiles
    assert (profile.skills, profile.weapons) == (("row",), ())
    assert [problem.code for problem in reading.problems] == ["ambiguous"]


@pytest.mark.parametrize("given", ["", "Eels, mostly.", "[]", '{"eels": 3}'])
def test_a_file_with_no_stat_block_says_so(given):
    assert refusal(given).code == "nothing_found"


def test_a_table_with_no_rows_is_refused():
    assert "0 values" in refusal(f"{HEADER},Skills").message


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", "old or locked Office file"),
        (bytes(range(32)) * 9, "not a text file"),
        ('{"ws": 31,\n}', "line 2"),
        ("[" * 100_000, "nests too deeply"),
        (b" " * (MAX_BYTES + 1), "limit of 10 MB"),
        ("\n" * 1_000_001, "1,000,000 lines"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_is_refused_with_its_cause(given, cause):
    problem = refusal(given)
    assert problem.code == "unreadable"
    assert cause in problem.message


def test_a_missing_file_is_a_problem_too(tmp_path):
    assert "No such file" in read_stat_file(tmp_path / "none.txt").problems[0].message
