"""Find rows in lines that have cells: CSV, TSV, Markdown tables and spreadsheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from affray.statblocks.figures import FIGURES
from affray.statblocks.lines import FEWEST_HEADINGS, TextLine, is_header, is_value
from affray.statblocks.rows import Row
from affray.statblocks.spelling import key, one_line
from affray.statblocks.vocabulary import LABELS, WORDS, field_of, is_heading


@dataclass
class _Table:
    header: tuple[str, ...]
    rows: int = 0
    interrupted: bool = False

    def __post_init__(self) -> None:
        fields = [field_of(label) for label in self.header]
        numeric = [at for at, field in enumerate(fields) if field in FIGURES]
        self._needed = max(numeric, default=0) + 1
        self._only_numbers = len(numeric) == sum(map(bool, self.header))
        named = [at for wanted in ("name", "race") for at, f in enumerate(fields) if f == wanted]
        spare = [at for at in range(min(numeric, default=0)) if fields[at] is None]
        self._name_columns = named[:1] or spare
        # A main profile's table may carry its creature's name in the top left cell.
        corner = fields[0] is None and not WORDS.meaning(self.header[0])
        self._corner_is_a_name = corner and "w" not in fields

    def holds(self, cells: Sequence[str]) -> bool:
        """Whether these cells are a creature, and not a title, a row of units or a list."""
        filled = [cell for cell in cells if cell]
        values = sum(map(is_value, filled))
        if len(filled) < 2 or sum(map(is_heading, filled)) > 2:
            return False
        if self._name_at(cells) is None and not any(map(key, filled)):
            return False
        if values >= FEWEST_HEADINGS:
            return True
        if self.interrupted or filled[0].endswith(":") or LABELS.meaning(filled[0]):
            return False
        return bool(values or self._name_at(cells) is not None)

    def row(self, cells: tuple[str, ...], start: int, end: int) -> Row:
        self.rows += 1
        labels, name = self.header, ""
        if self._only_numbers and (aligned := self._without_padding(cells)):
            labels, cells, name = aligned
        elif (at := self._name_at(cells)) is not None:
            name = one_line(cells[at])
            labels, cells = (
                (*labels[:at], "", *labels[at + 1 :]),
                (*cells[:at], "", *cells[at + 1 :]),
            )
        elif self._corner_is_a_name and not cells[0]:
            name = labels[0]
        if len(cells) >= min(self._needed, len(labels)) and not any(cells[len(labels) :]):
            cells = (cells + ("",) * len(labels))[: len(labels)]
        elif name:
            # The row does not fit. Drop the blanks for the message, but never so that it fits.
            labels, cells = tuple(filter(None, labels)), tuple(filter(None, cells))
            cells = cells if len(cells) != len(labels) else (*cells, "")
        return Row(start, end, labels, cells, name, repeats=self.rows > 1)

    def _name_at(self, cells: Sequence[str]) -> int | None:
        filled = [at for at in self._name_columns if at < len(cells) and cells[at]]
        headed = (at for at in filled if field_of(self.header[at]) or not cells[at].isdigit())
        return next(headed, None)

    def _without_padding(
        self, cells: Sequence[str]
    ) -> tuple[tuple[str, ...], tuple[str, ...], str] | None:
        """Tabs that only line a row up, and a name that has no heading, are not columns."""
        labels = tuple(filter(None, self.header))
        values = tuple("\0".join(filter(None, cells)).replace("\0(", " (").split("\0"))
        name = "" if is_value(values[0]) else values[0]
        values = values[bool(name) :]
        return (labels, values, one_line(name)) if len(values) == len(labels) else None


def table_rows(lines: Sequence[TextLine], starts: Sequence[int]) -> Iterator[Row]:
    """The first row of a table spans its header too. `starts` places each line in the text."""
    table: _Table | None = None
    header_at = 0
    for index, line in enumerate(lines):
        if line.cells and is_header(line.cells):
            table, header_at = _Table(line.cells), index
        elif table and table.holds(line.cells):
            start = starts[index if table.rows else header_at]
            row = table.row(line.cells, start, starts[index] + len(line.text))
            if not row.repeats:
                row = row._replace(passed=tuple(x.text for x in lines[header_at + 1 : index]))
            table.interrupted = False
            if WORDS.meaning(row.name) != "total":
                yield row
        elif table and line.text:
            table.interrupted = True
            if not table.rows and any(map(is_value, line.text.split()[:1])):
                table = None  # The values are not in cells, so they are read as running text.
