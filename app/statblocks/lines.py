"""Split text into lines, and lines into cells, without Markdown, wiki, forum or HTML markup."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from affray.statblocks.report import Unreadable
from affray.statblocks.spelling import flatten, one_line, visible
from affray.statblocks.vocabulary import LABELS, is_heading

TITLE = "# "
BULLET = "• "
FEWEST_HEADINGS = 5
MOST_CELLS = 2_000_000
_MOST_LINES = 1_000_000
_MOST_LINES_IN_A_RECORD = 100

_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Quotations, code fences and the edges of a wiki table.
        (r"^(?: ?>)+ ?|^\s*(?:```|~~~)\w*\s*$|^\s*\{\|.*|^\s*\|\}", ""),
        # A table drawn in box characters.
        (r"^\s*[┌├└╔╠╚╞╟].*", ""),
        (r"[│║]", "|"),
        # Rules in a table and between paragraphs. Spaced dashes are values, and stay.
        (r"^(?=.*-.*-|\|-)[\s|:+-]*\|[\s|:+-]*$", ""),
        (r"^\s*(?:[-=_*+─] ?){3,}+\s*$(?<!\S \S \S)", ""),
        # Titles, a line that is all bold, and bullets.
        (r"^\s*<(b|strong|h[1-6])>([^<>:]{1,200})</\1>\s*$", TITLE + r"\2"),
        (r"^\s*#{1,6} +|^\s*={2,6} *(?=\w)", TITLE),
        (r"^\s*(?:\*\*|__)([^*_:]{1,200})(?:\*\*|__)\s*$", TITLE + r"\1"),
        (r"^\s*(?:[•·▪●◦‣]|[-*+] (?= *(?:[^\W\d]|[*_\[])))\s*", BULLET),
        # Wiki links and Markdown links.
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\([^()\s]{0,500}\)", r"\1"),
        # Bold, italics and escapes. A star after a number is a footnote mark, and stays.
        (r"(?<![\d%])\*\*(.{1,200}?)\*\*|__(.{1,200}?)__|'{3}|`", r"\1\2"),
        (r"(?<![\w%*])([*_])(?=\w)([^*_]{1,200})(?<=\S)\1(?!\w)", r"\2"),
        (r"\\(?=[-*_+.()#])", ""),
    )
]
_STYLE = re.compile(
    r"</?(?:[abisu]|strong|em|span|font|small|big|mark|h[1-6])(?: [^<>]{0,300}=[^<>]{0,300})?>"
    r"|^\*\*(?=.*\*\*$)|(?<!\d)(?<!%)\*\*$",
    re.I,
)
# A page may mark a name by its style alone, as in <div class="beastName">.
_NAMED_BY_CLASS = (
    r"<(?:div|p|span)\b[^<>]{0,200}\bclass=[\"'](?![^\"']{0,80}"
    r"(?:skill|talent|trait|weapon|armo|item|spell|stat|attr|career|site|user|player))"
    r"[^\"']{0,80}name[^<>]{0,200}>([^<>]{4,120})"
)
_HTML = re.compile(
    r"<t[dh][\s>]|\A\s*<(?:!doctype|html|body|div|section|article|p|h[1-6])[\s>]", re.I
)
_HTML_MARKUP = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"<(style|script|title)\b[^<>]*>[^<]*", ""),
        (r"\s+", " "),
        (r"<(?:h[1-6]|caption)\b[^<>]*>", "\n" + TITLE),
        (_NAMED_BY_CLASS, "\n" + TITLE + r"\1\n"),
        (r"<li\b[^<>]*>", "\n" + BULLET),
        (r"<t[dh]\b[^<>]*>", "|"),
        (r"</tr>", "|\n"),
        (
            r"</?(?:br|p|div|table|tr|h[1-6]|[ud]l|d[dt]|caption|section|article|header)\b[^<>]*>",
            "\n",
        ),
        (r"<(?!/?(?:b|strong)>)[/!a-z][^<>]*>", ""),
    )
]
_FORUM_TAG = r"(?:[bius]|code|quote|spoiler|size|colou?r|font|center|url|list|table|t[rdh])"
_FORUM = re.compile(rf"\[/{_FORUM_TAG}\]", re.I)
_FORUM_MARKUP = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\[/t[dh]\]\s*", ""),
        (r"\[t[dh]\](?:\[b\])?([^\[\]]*)(?:\[/b\])?", r"|\1"),
        (r"\[/tr\]\s*", "|\n"),
        (r"\[/?b\]", "**"),
        (r"\[\*\]", "\n" + BULLET),
        (rf"\[/?{_FORUM_TAG}(?:=[^\[\]]{{0,500}})?\]", ""),
    )
]
_VALUE = re.compile(r"'?[+-]?\d|-+$")


class TextLine(NamedTuple):
    where: str
    text: str
    cells: tuple[str, ...] = ()
    remark: str = ""
    """What the GM should be told of how this line was read."""


def lines_of(text: str) -> list[TextLine]:
    if _HTML.search(text):
        text = _rewritten(text, _HTML_MARKUP)
    if _FORUM.search(text):
        text = _rewritten(text, _FORUM_MARKUP)
    text = visible(text)
    if text.count("\n") > _MOST_LINES:
        raise Unreadable(f"The file is over the limit of {_MOST_LINES:,} lines. Split it.")
    raw = text.split("\n")
    if separator := _separator(raw):
        return list(_records(raw, separator))
    return [_line(f"line {number}", line) for number, line in enumerate(raw, 1)]


def line_of_cells(where: str, cells: Sequence[str]) -> TextLine:
    """A spreadsheet's row. Its text serves when the row is no part of a table."""
    cells = tuple(_unstyled(cell) for cell in cells)
    filled = [one_line(cell) for cell in cells if cell]
    if len(filled) == 1:
        return TextLine(where, _plain(filled[0]), cells)
    if filled and (filled[0].endswith(":") or LABELS.meaning(filled[0])):
        return TextLine(where, f"{filled[0].rstrip(': ')}: {', '.join(filled[1:])}", cells)
    return TextLine(where, ", ".join(filled), cells)


def is_header(cells: Sequence[str]) -> bool:
    headings = sum(is_heading(cell) for cell in cells if len(cell) < 60)
    numbers = sum(cell.strip()[:1].isdigit() for cell in cells)
    return headings >= FEWEST_HEADINGS and numbers * 2 < headings


def is_side_heading(cells: Sequence[str]) -> bool:
    """Like `WS,31,44`: one heading, and then a value for each of several creatures."""
    if len(cells) < 3 or not is_heading(cells[0]):
        return False
    return sum(map(is_value, cells[1:])) > 1 and not any(map(is_heading, cells[1:]))


def is_value(cell: str) -> bool:
    return bool(_VALUE.match(flatten(cell)))


def _rewritten(text: str, markup: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in markup:
        text = pattern.sub(replacement, text)
    return text


def _plain(line: str) -> str:
    return _STYLE.sub("", _rewritten(line, _MARKUP))


def _unstyled(cell: str) -> str:
    return _STYLE.sub("", cell.strip()).strip() if "<" in cell or "*" in cell else cell.strip()


def _line(where: str, raw: str) -> TextLine:
    line = _plain(re.sub(" {4,}", "   ", raw)) if raw.strip() else ""
    if line.count("|") > 1:
        cells = re.split(
            r"(?<!\\)\|",
            re.sub(r"<br ?/?>", ", ", line).strip().removeprefix("|").removesuffix("|"),
        )
        piped = line_of_cells(where, [cell.replace("\\|", "|") for cell in cells])
        return piped if line.lstrip().startswith("|") else piped._replace(text=line.strip())
    cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else []
    return TextLine(where, line.strip(), tuple(cells))


def _separator(lines: list[str]) -> str | None:
    """The separator that gives a row or a column of headings, if this is a delimited file."""
    side_headings: Counter[str] = Counter()
    for line in lines:
        for separator in ",;\t":
            if separator not in line:
                continue
            cells = [cell.strip('" ') for cell in line.split(separator)]
            side_headings[separator] += is_side_heading(cells)
            is_top_row = len(cells) > FEWEST_HEADINGS and is_header(cells)
            if is_top_row or side_headings[separator] >= FEWEST_HEADINGS:
                quoted = separator != "\t" or any('\t"' in x or x.startswith('"') for x in lines)
                return separator if quoted else None
    return None


def _records(lines: list[str], separator: str) -> Iterator[TextLine]:
    at = 0
    while at < len(lines):
        cells, length = _record(lines, at, separator)
        yield line_of_cells(f"line {at + 1}", cells)
        at += length


def _record(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """One record and its length in lines. A stray quote must not swallow the rows below."""
    if '"' not in lines[at]:
        return lines[at].removeprefix("> ").split(separator), 1
    # Spaces after a closing quote are harmless, but a strict reader stops at them.
    space = " " if separator == "\t" else " \t"
    padding = re.compile(rf'(?<=")[{space}]+(?={separator}|$)')
    following = range(at, min(at + _MOST_LINES_IN_A_RECORD, len(lines)))
    rest = (padding.sub("", lines[index].lstrip(f"{space}>")) + "\n" for index in following)
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[at].split(separator), 1
