"""Gather the rows and the text around them into one draft for each creature."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from affray.events.values import CHARACTERISTICS
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.figures import FIGURES, is_increase
from affray.statblocks.lines import BULLET, FEWEST_HEADINGS, TITLE, TextLine
from affray.statblocks.names import part_at_name
from affray.statblocks.rows import Row
from affray.statblocks.scanning import scan_rows
from affray.statblocks.sections import is_caption, label_of, read_sections, stray_numbers
from affray.statblocks.spelling import flatten, key
from affray.statblocks.tables import table_rows
from affray.statblocks.vocabulary import ENGLISH, field_of, language_of

_SEVERAL_ROWS = Fault(
    "ambiguous",
    "several rows of values stand under one row of headings. Name each row, or keep only one.",
)


class Page:
    """The creatures in a text or a worksheet, and what is left over."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.drafts: list[DraftProfile] = []
        self.skipped: list[str] = []
        self.strays: list[tuple[DraftProfile | None, Fault]] = []
        """Text that looks like part of a creature, and the creature that it follows."""
        self._lines = lines
        self._text = "\n".join(line.text for line in lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self._read_to = 0
        self._latest: DraftProfile | None = None
        self._owns_text_below = False
        self._by_name: dict[str, DraftProfile] = {}
        for row in self._rows():
            self._take(row)
        self._close(self._text[self._read_to :].split("\n"))

    def _rows(self) -> Iterator[Row]:
        """The rows of tables, and between them the rows in running text."""
        at = 0
        for row in table_rows(self._lines, self._starts):
            yield from self._scanned(at, row.start)
            yield row
            at = row.end
        yield from self._scanned(at, len(self._text))

    def _scanned(self, start: int, end: int) -> Iterator[Row]:
        for row in scan_rows(self._text[start:end]):
            yield row._replace(start=row.start + start, end=row.end + start)

    def _take(self, row: Row) -> None:
        language = language_of(row.labels, self._latest.language if self._latest else ENGLISH)
        fields = [field_of(label, language) for label in row.labels]
        figures = FIGURES.intersection(fields)
        draft = self._continued_by(row, figures)
        if draft is None and not self._opens_a_profile(row, figures):
            return
        gap = self._text[self._read_to : row.start]
        if draft is None:
            draft = self._open(row, gap, language)
        else:
            self._close(gap.split("\n"))
        self._skip(row.passed)
        self._latest, self._read_to = draft, row.end
        self._owns_text_below = not (row.repeats and row.name)
        spanned = self._lines[self._index(row.start) : self._index(row.end - 1) + 1]
        draft.derived += [line.remark for line in spanned if line.remark]
        if fault := row.mismatch:
            draft.faults.append(fault)
        # Headings count even when their values do not: they may show another edition.
        values = [""] * len(fields) if fault else row.values
        for field, label, value in zip(fields, row.labels, values, strict=True):
            draft.state(field, label, value)

    def _continued_by(self, row: Row, figures: frozenset[str]) -> DraftProfile | None:
        """The creature that this row adds to, as a secondary profile does."""
        draft = self._by_name.get(row.name, None if row.repeats else self._latest)
        if row.repeats and not row.name and self._latest and not {"ws", "w"} <= figures:
            if not key(self._text[self._read_to : row.start]):
                self._latest.faults.append(_SEVERAL_ROWS)
                return self._latest
            return None
        if draft is None or not figures or row.name not in ("", draft.name):
            return None
        if any(stated.field in figures for stated in draft.stated):
            return None
        same_line = self._line_start(row) < self._read_to
        alone = not key(self._before(row)) and not key(self._after(row))
        opens_line = not key(self._before(row)) and len(figures) > 1
        return draft if len(figures) > 2 or same_line or alone or opens_line else None

    def _opens_a_profile(self, row: Row, figures: frozenset[str]) -> bool:
        """As against a few numbers in a sentence."""
        # A few increases are more often a mutation or a spell than a career.
        modifies = len(figures) < len(CHARACTERISTICS) and any(map(is_increase, row.values))
        if len(figures) >= FEWEST_HEADINGS and not modifies:
            return True
        before = flatten(self._before(row)).strip()
        named = not before or (before[-1] in ":-" and label_of(before) in (None, "name"))
        enough = len(figures) >= FEWEST_HEADINGS or {"ws", "bs"} < figures or {"ws", "w"} < figures
        return enough and named and not before.startswith(BULLET)

    def _open(self, row: Row, gap: str, language: str) -> DraftProfile:
        index = self._index(row.end - 1 if row.name or row.repeats else row.start)
        draft = DraftProfile(self._lines[index].where, row.name, language)
        if row.name or any(field_of(label) == "name" for label in row.labels):
            self._close(gap.split("\n"))
            self._by_name[row.name or "\n"] = draft
        else:
            heading = part_at_name(gap, follows_a_creature=self._latest is not None)
            self._close(heading.before)
            draft.name = heading.name
            draft.derived += filter(None, [heading.doubt])
            self._read_sections(draft, heading.after)
        self.drafts.append(draft)
        return draft

    def _close(self, lines: list[str]) -> None:
        """Give the text below a profile to its creature. Below a table it is nobody's."""
        if self._latest and self._owns_text_below:
            self._read_sections(self._latest, lines)
            return
        self._skip(lines)
        if not self._latest and (fault := stray_numbers("\n".join(lines))):
            self.strays.append((None, fault))

    def _read_sections(self, draft: DraftProfile, lines: list[str]) -> None:
        if unread := read_sections(draft, lines):
            self.strays.append((draft, unread.fault))
            self._skip(unread.lines)

    def _skip(self, lines: Sequence[str]) -> None:
        self.skipped += [x.removeprefix(TITLE) for x in lines if key(x) and not is_caption(x)]

    def _index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _line_start(self, row: Row) -> int:
        return self._starts[self._index(row.start)]

    def _before(self, row: Row) -> str:
        return self._text[max(self._line_start(row), row.start - 200) : row.start]

    def _after(self, row: Row) -> str:
        return self._text[row.end : row.end + 200].partition("\n")[0]
