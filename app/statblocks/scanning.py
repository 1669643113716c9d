"""Find rows in running text, where line breaks fall as a PDF or a typist left them.

Headings are paired with values by order alone: eight headings and then eight values, or one
and one. Whenever the counts differ, the row says so.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from affray.statblocks.lines import FEWEST_HEADINGS
from affray.statblocks.rows import Row
from affray.statblocks.spelling import flatten, key, one_line
from affray.statblocks.vocabulary import HEADINGS, LABELS, WORDS, field_of

_HEADING = HEADINGS.pattern()
_CAPTION = WORDS.pattern("caption")
_ASIDE = r"(?: ?[(\[][^()\[\]\n]{1,24}[)\]]|\s{1,3}\(\d{1,2}\))?"
_TOKEN = re.compile(
    r"(?P<newline>\n)"
    rf"|(?P<caption>^[ #-]{{0,6}}{_CAPTION}[ :-]{{0,6}}$|{_CAPTION}\b)"
    rf"|(?P<value>(?:(?:\+ ?|-)?\d(?:\w|[./+-](?=\d))*+|-{{1,2}})(?: ?%)?[*†‡]*{_ASIDE}"
    r"|(?:n/a|nan|x)\b|\?+)"
    rf"|(?<!<)(?<!</)(?P<heading>{_HEADING}(?![^\W\d]|['-][^\W\d])"
    rf"(?: ?\((?:{_HEADING}|%)\))?)(?:-(?=\d))?"
    r"|(?P<word>[^\W\d]\w*+(?:['-]\w+)*+)",
    re.MULTILINE,
)
_LABEL = re.compile(rf"{LABELS.pattern()} ?:")


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    line: int

    @property
    def is_dash(self) -> bool:
        return not flatten(self.text).strip("-")


def scan_rows(text: str) -> Iterator[Row]:
    """Every run of headings and values. Pairs that follow one another make one row."""
    pairs: list[Row] = []
    for row in _Scanner(text).rows():
        is_pair = len(row.labels) == len(row.values) == 1
        if pairs and not (is_pair and _follows(text, pairs, row)):
            yield _joined(pairs)
            pairs = []
        if is_pair:
            pairs.append(row)
        else:
            yield row
    if pairs:
        yield _joined(pairs)


def _follows(text: str, pairs: list[Row], row: Row) -> bool:
    between = re.sub(_CAPTION, "", flatten(text[pairs[-1].end : row.start]))
    return not re.search(r"\w", between) and key(row.labels[0]) != key(pairs[0].labels[0])


def _joined(pairs: list[Row]) -> Row:
    labels, values = zip(*((pair.labels[0], pair.values[0]) for pair in pairs), strict=True)
    return Row(pairs[0].start, pairs[-1].end, labels, values)


def _tokens(text: str) -> Iterator[_Token]:
    line = 0
    for found in _TOKEN.finditer(flatten(text)):
        kind = str(found.lastgroup)
        if kind not in ("newline", "caption"):
            yield _Token(kind, text[slice(*found.span(kind))], found.start(), found.end(), line)
        line += found[0].count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_tokens(text))
        self._tokens += [_Token("end", "", len(text), len(text), -1)] * 4

    def rows(self) -> Iterator[Row]:
        at = 0
        while self._tokens[at].kind != "end":
            if self._tokens[at].kind == "heading" or self._is_unknown_pair(at):
                rows, at = self._group(at)
                yield from rows
            else:
                at += 1

    def _kinds(self, at: int, count: int) -> str:
        """The next tokens on this line, by initial: `hvw` is a heading, a value and a word."""
        line = self._tokens[at].line
        return "".join(t.kind[0] for t in self._tokens[at : at + count] if t.line == line)

    def _is_unknown_pair(self, at: int) -> bool:
        """Such as `XP 100` between two known pairs."""
        return self._tokens[at].kind == "word" and at > 1 and self._kinds(at - 2, 5) == "hvwvh"

    def _group(self, at: int) -> tuple[list[Row], int]:
        """The rows under the headings that begin here, and where they end."""
        after = self._end_of_headings(at)
        values, end = self._values(after, after - at)
        if self._ends_a_name(at, after, values):
            return [], at + 1
        labels = tuple(one_line(token.text) for token in self._tokens[at:after])
        start = self._tokens[at].start
        rows = [Row(start, self._tokens[end - 1].end, labels, values)] if values else []
        while len(labels) >= FEWEST_HEADINGS and (found := self._whole_line(end, labels)):
            row, past = found
            if row.name and values:
                break  # Under a row with no name, this is a sentence with numbers in it.
            end = past
            rows.append(row._replace(repeats=True) if rows else row._replace(start=start))
        if not rows and len(labels) >= FEWEST_HEADINGS and not self._in_a_sentence(at, after):
            rows = [Row(start, self._tokens[after - 1].end, labels, ())]
        return rows, end

    def _in_a_sentence(self, at: int, after: int) -> bool:
        follows_a_word = self._kinds(at - 1, 2) == "wh" and not field_of(self._tokens[at - 1].text)
        return follows_a_word and "w" in self._kinds(at, after - at + 1)

    def _end_of_headings(self, at: int) -> int:
        """A row of headings may hold one that is not known, in its middle or at its end."""
        end = at + 1
        while True:
            near = self._kinds(end - 1, 3)
            inside = near == "hwh" and end > at + 1 and not self._is_first_heading(end + 1)
            last = near == "hw" and end - at >= FEWEST_HEADINGS
            if self._tokens[end].kind != "heading" and not inside and not last:
                return end
            end += 1

    def _is_first_heading(self, at: int) -> bool:
        return field_of(self._tokens[at].text) == "ws"

    def _ends_a_name(self, at: int, after: int, values: tuple[str, ...]) -> bool:
        """The A of `Guard A`, just before the profile."""
        if after == at + 1 and self._tokens[after].is_dash:
            opens = self._kinds(at - 1, 2) != "vh" and self._kinds(at, 3) == "hvh"
            return opens and self._is_first_heading(after + 1)
        is_extra = len(values) != after - at and not self._is_first_heading(at)
        return is_extra and self._is_first_heading(at + 1)

    def _values(self, at: int, wanted: int) -> tuple[tuple[str, ...], int]:
        if wanted == 1:
            return self._single_value(at)
        end = self._end_of_run(at)
        one_a_line = end == at + 1
        while end > at and (further := self._end_of_run(end)) > end:
            if end - at >= wanted and not (one_a_line and further == end + 1):
                break
            if self._runs_into_words(further):
                break
            end = further
        return tuple(token.text for token in self._tokens[at:end]), end

    def _single_value(self, at: int) -> tuple[tuple[str, ...], int]:
        if self._kinds(at - 1, 4) == "hwhv" and not self._is_first_heading(at + 1):
            return (self._tokens[at].text,), at + 1
        end = self._end_of_run(at, bridging=False)
        run = self._tokens[at:end]
        numbers = [token for token in run if not token.is_dash] or run[:1]
        if numbers and self._runs_into_words(end):
            return (numbers[0].text,), at + run.index(numbers[0]) + 1
        return tuple(token.text for token in numbers), end

    def _end_of_run(self, at: int, *, bridging: bool = True) -> int:
        """The end of the values that begin here, on this line. One may be a garbled word."""
        end, line = at, self._tokens[at].line
        while self._tokens[end].line == line:
            garbled = bridging and end > at and self._kinds(end, 3) in ("wvv", "wv")
            if self._tokens[end].kind != "value" and not garbled:
                break
            end += 1
        return end

    def _runs_into_words(self, at: int) -> bool:
        start = self._tokens[at].start
        is_label = _LABEL.match(flatten(self._text[start : start + 40]))
        return self._kinds(at - 1, 2) == "vw" and not is_label

    def _whole_line(self, at: int, labels: tuple[str, ...]) -> tuple[Row, int] | None:
        """A further line of values under the same headings, perhaps after a name."""
        first = self._tokens[at]
        if first.line == self._tokens[at - 1].line or first.kind == "end":
            return None
        kinds = self._kinds(at, len(labels) + 12)
        skip = kinds.find("v" * FEWEST_HEADINGS)
        if skip < 0 or kinds[:skip].count("h") > 2:
            return None
        end = self._end_of_run(at + skip)
        name = self._text[first.start : self._tokens[at + skip].start]
        values = tuple(token.text for token in self._tokens[at + skip : end])
        row = Row(
            first.start, self._tokens[end - 1].end, labels, values, one_line(name).strip(":, ")
        )
        return row, end
