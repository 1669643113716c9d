"""Read an xlsx workbook's sheets as lines of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from affray.statblocks.lines import MOST_CELLS, TextLine, line_of_cells
from affray.statblocks.report import Unreadable
from affray.statblocks.spelling import visible

_LITERAL = re.compile(r'"[^"]*"|\\.')


def sheets_of(data: bytes, most_bytes: int) -> list[list[TextLine]]:
    try:
        _check_archive(data, most_bytes)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions it drops.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [_lines(sheet) for sheet in book.worksheets]
    except Unreadable:
        raise
    except Exception as error:  # A damaged workbook fails in zip, zlib, XML or openpyxl itself.
        raise Unreadable("The workbook is damaged. Save it again, as xlsx or CSV.") from error


def _check_archive(data: bytes, most_bytes: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Unreadable("This is not an xlsx workbook. Save it as xlsx, CSV or text.")
    if sum(part.file_size for part in parts) > most_bytes:
        limit = f"{most_bytes // 2**20} MB"
        raise Unreadable(f"Unpacked, the workbook is over the limit of {limit}. Split it.")


def _lines(sheet: Any) -> list[TextLine]:
    rows = dict(_filled_rows(sheet))
    width = max(map(len, rows.values()), default=0)
    _check_cells(width * len(rows))
    lines = []
    for number, cells in rows.items():
        where = f"{visible(sheet.title)}, row {number}"
        if number - 1 not in rows:
            lines.append(TextLine(where, ""))
        lines.append(line_of_cells(where, cells + [""] * (width - len(cells))))
    return lines


def _filled_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the sheet short.
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row) or 1
        _check_cells(seen)
        if any(cells := [_shown(cell) for cell in row]):
            yield number, cells


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise Unreadable(f"A sheet spans over {MOST_CELLS:,} cells. Delete what is unused.")


def _shown(cell: Any) -> str:
    """A cell as its user sees it: 0.35 formatted as a percentage is 35%."""
    value = cell.value
    if type(value) not in (int, float):
        return "" if value is None else visible(str(value))
    sign = "+" if cell.number_format.lstrip('\\"').startswith("+") and value > 0 else ""
    if "%" in _LITERAL.sub("", cell.number_format):
        return f"{sign}{value * 100:.10g}%"
    return f"{sign}{value:.10g}"
