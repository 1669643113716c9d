"""Headings paired with their values, wherever in a text they were found."""

from typing import NamedTuple

from affray.statblocks.draft import Fault
from affray.statblocks.figures import career_scheme, is_increase


class Row(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]
    values: tuple[str, ...]
    name: str = ""
    repeats: bool = False
    """It is not the first row under these headings."""
    passed: tuple[str, ...] = ()
    """The lines between a table's headings and this, its first row."""

    @property
    def mismatch(self) -> Fault | None:
        """Values that cannot be paired with their headings are never guessed at."""
        if len(self.labels) == len(self.values):
            return None
        labels, values = " ".join(self.labels)[:200], " ".join(self.values)[:200]
        if increase := next(filter(is_increase, self.values), None):
            return career_scheme(labels, increase)
        counts = f"{_count(self.labels, 'heading')} ({labels}) but {_count(self.values, 'value')}"
        counts += f" ({values})" if self.values else ""
        if len(self.values) < len(self.labels):
            text = f"a value is missing: there are {counts}. Fill it in; a dash means 0."
            return Fault("missing_value", text, labels, values)
        advice = "Give each creature a row or a block, and quote any cell that holds a separator."
        return Fault("ambiguous", f"too many values: {counts}. {advice}", labels, values)


def _count(things: tuple[str, ...], noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"
