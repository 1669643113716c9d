"""Of a character sheet's rows Starting, Advance and Current, labelled or not, keep one."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from affray.statblocks.lines import FEWEST_HEADINGS, TextLine, is_header
from affray.statblocks.spelling import flatten, key, one_line
from affray.statblocks.vocabulary import HEADINGS, STAGES, WORDS, field_of, stage_of

_LABEL = re.compile(
    rf"(?:[ #|(_.]{{0,4}}{WORDS.pattern(*STAGES, 'caption', 'title')}(?![^\W\d])\)?){{0,4}}"
)
_CAPTION = re.compile(rf"\b{WORDS.pattern('caption', 'title')}\b")
_VALUE = re.compile(r"(?<![\w%])\+ ?\d+|\d+|(?<!\w)-+(?!\d)")
_WORD = re.compile(r"[^\W\dx]{2}")  # An x ticks off an advance.
_SIDE_BY_SIDE = re.compile(
    rf"(\W{{0,3}}{HEADINGS.pattern()}:? +)\d+%? +(?:\+ ?\d+%?|-)[*x]* +(?:= )?(\d+%?)"
)
_MOST_ROWS = 6


class _Stage(NamedTuple):
    at: int
    stage: str
    label_length: int
    values: list[str]

    @property
    def is_advance(self) -> bool:
        signs = {value[0] for value in self.values}
        return self.stage == "advance" or "+" in signs or signs == {"-"}


def current_rows(given: Sequence[TextLine]) -> list[TextLine]:
    """The row that counts loses its label, and tells in a remark which rows were set aside."""
    lines = [_current_column(line) for line in given]
    for at, below in pairwise(at for at, line in enumerate(lines) if line.text):
        if label := _shared_label(lines[at].text, lines[below].text):
            remark = f"{label.strip(':,| ')} is taken for the label of a row."
            lines[at] = _without_label(lines[at], len(label))._replace(remark=remark)
            lines[below] = _without_label(lines[below], len(label))
    for at, line in enumerate(lines):
        rows = _rows_below(lines, at) if _is_header(line) else []
        if (kept := _current(rows)) is None:
            continue
        aside = [row.at for row in rows if row is not kept]
        remark = _remark(lines[kept.at], [lines[other] for other in aside])
        lines[kept.at] = _without_label(lines[kept.at], kept.label_length)._replace(remark=remark)
        for other in aside:
            lines[other] = TextLine(lines[other].where, "")
    return lines


def _shared_label(header: str, values: str) -> str:
    """Words such as `2nd Profile:` that open both the headings and the values, and are no name."""
    if len(header) > 300 or header[:3] != values[:3]:
        return ""
    words = re.findall(r"\S+\s*", header), re.findall(r"\S+\s*", values)
    same = takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False))
    label = "".join(word for word, _ in same)
    headings = header[len(label) :].replace(",", " ").split()
    if not key(label) or not is_header(headings) or _WORD.search(values[len(label) :]):
        return ""
    is_main = any(field_of(heading) == "ws" for heading in headings)
    return label if not is_main or _CAPTION.search(flatten(label)) else ""


def _current_column(line: TextLine) -> TextLine:
    """`WS 32 +15 47` is the same three, side by side."""
    found = len(line.text) < 50 and not line.cells and _SIDE_BY_SIDE.fullmatch(flatten(line.text))
    if not found:
        return line
    text = line.text[: found.end(1)] + found[2]
    return TextLine(line.where, text, remark=f"{one_line(line.text)} is read as {found[2]}.")


def _is_header(line: TextLine) -> bool:
    if not line.cells and (len(line.text) > 300 or re.search(r"\d", line.text)):
        return False
    return is_header(line.cells or line.text.split())


def _rows_below(lines: list[TextLine], header: int) -> list[_Stage]:
    rows: list[_Stage] = []
    for at in range(header + 1, min(len(lines), header + 4 * _MOST_ROWS)):
        if not lines[at].text:
            continue
        row = _as_stage(at, lines[at])
        if row is None or (row.stage == "total" and not any(r.stage or r.is_advance for r in rows)):
            break
        if rows and not row.label_length and not rows[-1].values and not rows[-1].is_advance:
            row = row._replace(stage=rows[-1].stage)  # The label has a line to itself.
        rows.append(row)
    return rows if len(rows) <= _MOST_ROWS else []


def _as_stage(at: int, line: TextLine) -> _Stage | None:
    flat = flatten(line.text)
    label = next(_LABEL.finditer(flat))[0]
    rest = flat[len(label) :]
    row = _Stage(at, stage_of(label), len(label), _VALUE.findall(rest))
    if row.stage and key(label) == key(next(filter(None, line.cells), "")):
        return row
    is_a_row = row.stage or row.is_advance or len(row.values) >= FEWEST_HEADINGS
    return row if is_a_row and not _WORD.search(rest) else None


def _current(rows: list[_Stage]) -> _Stage | None:
    """None if the rows could as well be several creatures."""
    full = [row for row in rows if row.values and not row.is_advance]
    if current := [row for row in full if row.stage in ("current", "total")]:
        return current[0] if len(current) == 1 else None
    if len(full) < 2:
        return next(iter(full or rows), None)
    first, *between, last = full
    advanced = any(row.is_advance and first.at < row.at < last.at for row in rows)
    if not between:
        return last if advanced or first.stage == "starting" != last.stage else None
    return last if all(_could_lead(first, row, last) for row in between) else None


def _could_lead(first: _Stage, advances: _Stage, last: _Stage) -> bool:
    """Whether the middle row is advances that lost their plus signs, as in a spreadsheet."""
    start, steps, end = (
        [int(value[:4]) if value.isdecimal() else 0 for value in row.values]
        for row in (first, advances, last)
    )
    if not len(start) == len(steps) == len(end) or any(n > 9 and n % 5 for n in steps):
        return False
    # The bonuses, Insanity and Fate change with no advance.
    agreeing = sum(0 <= c - a <= b for a, b, c in zip(start, steps, end, strict=True))
    return 3 * sum(steps) < 2 * sum(start) and 2 * agreeing > len(steps)


def _without_label(line: TextLine, length: int) -> TextLine:
    if not length:
        return line
    label = next((at for at, cell in enumerate(line.cells) if cell), None)
    cells = tuple("" if at == label else cell for at, cell in enumerate(line.cells))
    return TextLine(line.where, line.text[length:].lstrip(":,| \t"), cells)


def _remark(kept: TextLine, aside: list[TextLine]) -> str:
    others = "; ".join(one_line(line.text) for line in aside)
    return others and f"The row {one_line(kept.text)} is read as it stands. Set aside: {others}."
