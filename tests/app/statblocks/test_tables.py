import io
import zipfile

import openpyxl
import pytest

from affray.statblocks import MAX_BYTES, read_stat_blocks
from tests.app.statblocks.examples import (
    CELLS,
    FIGURES,
    HEADER,
    PROFILE,
    entries,
    figures,
    only,
    refusal,
)

ROWS = [
    [*HEADER.split(","), "Skills", "AP Body"],
    ["Wader, Old", *FIGURES, "Row, Swim", 2],
    ["<b>Żółć</b>", *FIGURES, "", ""],
]


def delimited(rows, separator=",", quote='"'):
    return "".join(separator.join(f"{quote}{cell}{quote}" for cell in row) + "\n" for row in rows)


def workbook(number_format=None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if isinstance(cell.value, float):
                cell.number_format = number_format
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


TABLES = {
    "commas": delimited(ROWS),
    "spaces around commas": delimited(ROWS, " , "),
    "tabs after each row": delimited(ROWS).replace("\n", " \t\n"),
    "a creature in each column": "Fen Folk\n" + delimited(zip(*ROWS, strict=True), ";"),
    "columns on a sheet": workbook(Fen=[["Fen Folk"], *zip(*ROWS, strict=True)]),
    "semicolons": "sep=;\n" + delimited(ROWS, ";", ""),
    "tabs": delimited(ROWS, "\t", ""),
    "quoted tabs": delimited(ROWS, "\t"),
    "Markdown": "".join(f"| {delimited([row], ' | ', '').strip()} |\n|-|-|\n" for row in ROWS),
    "reversed": delimited(row[::-1] for row in ROWS),
    "titles, units, gaps and a total": delimited(
        [
            ["Fen folk", ""],
            [],
            ROWS[0],
            ["", "%", "%"],
            ["", *"-" * 11],
            ROWS[1],
            ["", ""],
            ["Others"],
            ROWS[2],
            ["Total", *FIGURES],
        ]
    ),
    "header repeated": delimited([*ROWS[:2], *ROWS[::2]]),
    "numbered, with no name heading": delimited(
        [["#", "", *ROWS[0][1:]], [1, *ROWS[1]], [2, *ROWS[2]]]
    ),
    "decimal points": delimited(ROWS).replace('"31"', '"31.0"').replace('"22"', '"22,00"'),
    "main and secondary apart": delimited(r[:9] for r in ROWS)
    + delimited(
        [r[0], *r[9:], x, y] for r, x, y in zip(ROWS, ("SB", 4, 4), ("TB", 3, 3), strict=True)
    ),
    "xlsx": workbook(Fen=[["Fen folk"], [], *([None, *row] for row in ROWS)]),
    "xlsx sheets": workbook(One=ROWS[:2], Loot=[["Eels", 3]], Two=ROWS[::2]),
    "xlsx percentages": workbook(
        "0%", Fen=[ROWS[0], *([r[0], *(n / 100 for n in r[1:9]), *r[9:]] for r in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("table", TABLES)
def test_each_kind_of_table_gives_a_creature_per_row(table):
    found = [
        (e.name, figures(e), e.profile.skills, e.profile.armour.body)
        for e in entries(TABLES[table])
    ]
    assert found == [("Wader, Old", FIGURES, ("row", "swim"), 2), ("Żółć", FIGURES, (), 0)]


def test_a_block_laid_out_in_a_worksheet_reads_like_text():
    rows = [["Wader"], *(line.split() for line in PROFILE.splitlines()), ["Skills", "Row", "Swim"]]
    entry = only(workbook(Fen=rows))
    assert (entry.name, figures(entry), entry.profile.skills) == ("Wader", FIGURES, ("row", "swim"))


def test_the_name_may_stand_in_the_corner_of_the_main_table():
    main = "|Wader|WS|BS|S|T|Ag|Int|WP|Fel|\n||31|22|43|34|25|16|37|18|"
    entry = only(f"{main}\n\n|A|W|M|\n|2|14|5|")
    assert (entry.name, figures(entry)) == ("Wader", FIGURES)


def test_an_unknown_column_is_kept_as_a_note():
    assert only(f"{HEADER},Loot\nWader,{CELLS},3 eels").profile.notes == ("Loot: 3 eels",)


def test_a_stray_quote_does_not_swallow_the_next_row():
    text = f'{HEADER},Weapons\nWader,{CELLS},"Net\nCatcher,{CELLS},Spear\n'
    assert [entry.name for entry in entries(text)] == ["Wader", "Catcher"]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (CELLS.replace("22,", ""), "missing_value"),
        (CELLS.replace("22", ""), "missing_value"),
        (CELLS.replace("22", "#REF!"), "impossible_value"),
        (CELLS.replace("22", "0.22"), "impossible_value"),
        (CELLS.replace("22", "2,2"), "ambiguous"),
        ("31", "missing_value"),
    ],
)
def test_a_bad_row_is_refused_and_its_neighbours_load(row, code):
    reading = read_stat_blocks(f"{HEADER}\nOne,{CELLS}\nBad,{row}\nTwo,{CELLS}")
    assert [entry.name for entry in reading.entries] == ["One", "Two"]
    assert [(p.entry, p.code, p.where) for p in reading.problems] == [("Bad", code, "line 3")]


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * (MAX_BYTES + 1))
    assert "over the limit of 10 MB" in refusal(packed.getvalue()).message


def test_a_damaged_workbook_is_refused():
    assert "damaged" in refusal(TABLES["xlsx"][:900]).message


def test_a_bad_column_is_refused_by_its_place_and_the_others_load():
    text = delimited(zip(*ROWS, strict=True)).replace('"22","22"', '"22",""')
    reading = read_stat_blocks(text)
    assert [entry.name for entry in reading.entries] == ["Wader, Old"]
    assert [(p.field, p.where) for p in reading.problems] == [("BS", "line 1, column 3")]


def test_of_a_character_sheets_columns_only_current_counts():
    rows = [(h, 1, "+5", n) for h, n in zip(HEADER.split(",")[1:], FIGURES, strict=True)]
    entry = only("Eel Catcher\n" + delimited([("", "Starting", "Advance", "Current"), *rows]))
    assert (entry.name, figures(entry)) == ("Eel Catcher", FIGURES)
