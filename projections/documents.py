"""A fight to take away: the narration as Markdown, and the totals as CSV. Names stay text."""

import csv
import io
import re
from collections.abc import Iterable

from msgspec.structs import astuple

from affray.projections.lines import Line
from affray.projections.replay import Replay
from affray.projections.totals import Totals

_MARKUP = re.compile(r"[\\`*_\[\]|~#$]|^[-+=]|(?<=\d)[.)](?=\s)|:(?=//)|(?<=www)\.|@")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_NOT_RETOLD = ("round_started", "prompted")
# Where the list separator is ";", a spreadsheet begins a new cell there, quoted or not.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')


def markdown(title: str, replay: Replay) -> str:
    """What stands of a fight: a section for each round, then the totals."""
    blocks = [f"# {_text(title)}"]
    for each in replay.rounds():
        blocks.append(f"## Round {each.number}" if each.number else "## Before the fight")
        blocks += [_text(each.summary)] if each.number else []
        told = [line for line in each.lines if line.text and line.type not in _NOT_RETOLD]
        blocks.append("\n".join(map(_item, told)).strip())
    if totals := replay.totals():
        blocks += ["## Totals", _table(totals)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def totals_csv(totals: Iterable[Totals]) -> str:
    """A header, and a row for each combatant. A number that is withheld is left empty."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(Totals.__struct_fields__)
    writer.writerows([_cell(value) for value in astuple(one)] for one in totals)
    return out.getvalue()


def _item(line: Line) -> str:
    if line.type == "turn_started":
        return f"\n### {_text(line.text.removesuffix('.'))}\n"
    return f"- {_text(line.text)}" + (f" *({_text(line.detail)})*" if line.detail else "")


def _table(totals: Iterable[Totals]) -> str:
    heads = [field.replace("_", " ").capitalize() for field in Totals.__struct_fields__[1:]]
    cells = [["?" if v is None else _text(str(v)) for v in astuple(one)[1:]] for one in totals]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *cells))


def _text(text: str) -> str:
    one_line = _CONTROLS.sub(" ", text).strip()
    return _MARKUP.sub(r"\\\g<0>", one_line).translate(_ENTITIES)


def _cell(value: str | int | None) -> str | int | None:
    if not isinstance(value, str):
        return value
    return _FORMULA.sub("'", _CONTROLS.sub(" ", value))
