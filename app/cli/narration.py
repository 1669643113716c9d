"""Narration on standard output: coloured and wrapped in a terminal, plain anywhere else."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from affray.cli.output import inert, say
from affray.cli.tables import draw
from affray.projections.lines import Line, Tone

if TYPE_CHECKING:
    from rich.console import RenderableType

_STYLES: dict[Tone, str] = {
    "turn": "bold",
    "success": "green",
    "failure": "yellow",
    "damage": "red",
    "critical": "bold red",
    "death": "bold red",
    "condition": "magenta",
    "prompt": "bold cyan",
    "ruling": "cyan",
    "note": "italic cyan",
    "undo": "bold yellow",
}
_STEP = 2


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "info"
    depth: int = 0
    detail: str = ""


def tell(lines: Iterable[Line]) -> None:
    """Print each line's sentence and sum: actions under their turn, and dice under their action."""
    say_paragraphs(_paragraphs(lines))


def say_paragraphs(paragraphs: Iterable[Paragraph]) -> None:
    if sys.stdout.isatty():
        draw(*(part for paragraph in paragraphs for part in _styled(paragraph)))
    else:
        say(*(text for paragraph in paragraphs for text in _plain(paragraph)))


def _paragraphs(lines: Iterable[Line]) -> Iterator[Paragraph]:
    action = None
    for line in lines:
        if not line.text:
            continue
        if line.round == 0 or line.tone in ("round", "turn", "undo"):
            depth = 0
        else:
            begins = line.tone == "action" or (line.action != action and line.action == line.seq)
            depth = 1 if begins else 2
        action = line.action
        yield Paragraph(line.text, line.tone, depth, line.detail)


def _plain(paragraph: Paragraph) -> list[str]:
    text, tone, depth, detail = paragraph
    if tone == "round":
        return ["", f"== {text.rstrip('.')} =="]
    return [" " * _STEP * depth + (f"{text} [{detail}]" if detail else text)]


def _styled(paragraph: Paragraph) -> list["RenderableType"]:
    from rich import get_console
    from rich.padding import Padding
    from rich.rule import Rule
    from rich.text import Text

    if paragraph.tone == "round":
        return ["", Rule(Text(inert(paragraph.text).rstrip("."), "bold"), style="dim")]
    indent = _STEP * paragraph.depth
    text = Text.assemble((inert(paragraph.text), _STYLES.get(paragraph.tone, "")))
    detail = Text(inert(paragraph.detail), "dim")
    if not detail:
        return [Padding.indent(text, indent)]
    one_line = Text.assemble(text, "  ", detail)
    if indent + one_line.cell_len <= get_console().width:
        return [Padding.indent(one_line, indent)]
    return [Padding.indent(text, indent), Padding.indent(detail, indent + _STEP)]
