"""Turn a table with a creature in each column into one with a creature on each row."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from affray.statblocks.lines import (
    FEWEST_HEADINGS,
    MOST_CELLS,
    TextLine,
    is_side_heading,
    line_of_cells,
)
from affray.statblocks.report import Unreadable
from affray.statblocks.sections import is_caption
from affray.statblocks.spelling import key
from affray.statblocks.vocabulary import field_of


def columns_as_rows(lines: Sequence[TextLine]) -> list[TextLine]:
    """Every line that is no part of such a table comes back as it is."""
    turned: list[TextLine] = []
    for run in _runs(lines):
        rows = [line for line in run if _is_row(line)]
        headed = {field_of(row.cells[0]) for row in rows if is_side_heading(row.cells)}
        turned += _transposed(rows) if len(headed) >= FEWEST_HEADINGS else run
    return turned


def _runs(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    """A table goes on past empty rows and captions, as far as other text or a new row of names."""
    run: list[TextLine] = []
    for line in lines:
        if _is_row(line):
            if not run or _opens_a_table(line):
                yield run
                run = []
            run.append(line)
        elif run and (not key(line.text) or is_caption(line.text)):
            run.append(line)
        else:
            yield from (run, [line])
            run = []
    yield run


def _is_row(line: TextLine) -> bool:
    return len(line.cells) > 2 and (any(line.cells[1:]) or field_of(line.cells[0]) is not None)


def _opens_a_table(line: TextLine) -> bool:
    return not line.cells[0] or field_of(line.cells[0]) == "name"


def _transposed(rows: list[TextLine]) -> Iterator[TextLine]:
    where = rows[0].where
    if len(rows) * max(len(row.cells) for row in rows) > MOST_CELLS:
        raise Unreadable(f"The table at {where} spans over {MOST_CELLS:,} cells. Split it.")
    labels, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    yield line_of_cells(where, [labels[0] if field_of(labels[0]) else "", *labels[1:]])
    for number, cells in enumerate(columns, 2):
        yield line_of_cells(f"{where}, column {number}", cells)
