"""A commit as an audience sees it: a line for each event that it is shown."""

from typing import Any, Literal

from msgspec import Struct

Shown = dict[str, Any]
"""A record as it goes on the wire. A field that is withheld is absent."""

Tone = Literal[
    "round",
    "turn",
    "action",
    "move",
    "roll",
    "success",
    "failure",
    "damage",
    "critical",
    "death",
    "condition",
    "prompt",
    "ruling",
    "note",
    "undo",
    "info",
]


class Line(Struct, frozen=True, gc=False):
    """One event, and what to say of it."""

    seq: int
    index: int
    """Its place among the events of its commit that this audience is shown."""
    action: int
    round: int
    type: str
    text: str
    """Plain text, with users' names as they typed them. Empty for mere bookkeeping."""
    detail: str
    """The sum behind it, if there is one."""
    tone: Tone
    who: tuple[str, ...]
    event: Shown


class CommitView(Struct, frozen=True, kw_only=True, gc=False):
    """What an audience sees of one commit. With no lines, it is not to be told of it at all."""

    seq: int
    time: str
    id: str
    action: int
    waits: bool
    """Its action goes on in a later commit."""
    lines: tuple[Line, ...]
    run: int | None = None
    """If the bot played it in a run of turns: the seq at which that run began."""
    cancels: tuple[int, ...] = ()
    """For an undo: the seqs whose lines no longer stand."""
    restores: tuple[int, ...] = ()
    """For an undo: the seqs whose lines stand again."""

    @property
    def events(self) -> list[Shown]:
        return [line.event for line in self.lines]
