"""Each side's colour and each token's letters, which are the same on every screen.

They are given out as the players first see someone, so that those who are hidden take none from
those in sight. A legend is a value: an undo goes back to an earlier one.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from affray.events.outcomes import Event, Joined, Removed, Revealed, SideChanged

_NUMBERED = re.compile(r"(.*[^\W\d_].*?)[\W_]+([0-9]+)", re.DOTALL)
_WORD = re.compile(r"[^\W_](?:[^\W_]|['’])*")
_CHANGES = frozenset((Joined, Removed, Revealed, SideChanged))


class Label(NamedTuple):
    """ "Goblin 3" has the kind "Goblin", the stem "G" and the number "3"."""

    kind: str
    stem: str
    number: str

    @property
    def letters(self) -> str:
        return self.stem + self.number


class Legend(Struct, frozen=True):
    sides: tuple[str, ...] = ()
    """The place in this picks a side's colour."""
    labels: Mapping[str, Label] = {}
    hidden: Mapping[str, tuple[str, str]] = {}
    """The name and side of each who has yet to be seen."""

    def after(self, events: Iterable[Event]) -> "Legend":
        legend = self
        for event in events:
            if type(event) in _CHANGES:
                legend = legend._after(event)
        return legend

    def showing(self, who: str, name: str, side: str) -> "Legend":
        """With one more in sight."""
        labels = {**self.labels, who: _label(name, list(self.labels.values()))}
        return replace(self._with_side(side), labels=labels)

    def _after(self, event: Event) -> "Legend":
        match event:
            case Joined(who=who, hidden=True):
                return replace(self, hidden={**self.hidden, who: (event.name, event.side)})
            case Joined(who=who):
                return self.showing(who, event.name, event.side)
            case Revealed(who=who) if who in self.hidden:
                return self._without(who).showing(who, *self.hidden[who])
            case SideChanged(who=who) if who in self.hidden:
                return replace(self, hidden={**self.hidden, who: (self.hidden[who][0], event.side)})
            case SideChanged():
                return self._with_side(event.side)
            case Removed(who=who):
                return self._without(who)
        return self

    def _with_side(self, side: str) -> "Legend":
        return self if side in self.sides else replace(self, sides=(*self.sides, side))

    def _without(self, who: str) -> "Legend":
        labels, hidden = dict(self.labels), dict(self.hidden)
        labels.pop(who, None)
        hidden.pop(who, None)
        return Legend(self.sides, labels, hidden)


def _label(name: str, others: list[Label]) -> Label:
    """ "Old Marten" is OM and "Goblin 3" is G3. A "Ghoul 3" who joins the goblins is Gh3."""
    numbered = _NUMBERED.fullmatch(name)
    kind, number = (numbered[1], numbered[2][-3:]) if numbered else (name, "")
    fellows = {other.stem: None for other in others if other.kind == kind and other.number}
    taken = {other.stem for other in others if other.kind != kind or other.number == number}
    stems = [*(fellows if number else ()), *_stems(kind, numbered=bool(number))]
    spare = (f"{stems[0][0]}{n}{'·' * bool(number)}" for n in count(2))
    in_use = {other.stem + other.number for other in others}
    free = (s for s in chain(stems, spare) if s not in taken and s + number not in in_use)
    return Label(kind, next(free), number)


def _stems(kind: str, *, numbered: bool) -> list[str]:
    """The plainest first."""
    words = _WORD.findall(unicodedata.normalize("NFC", kind)) or [kind]
    first, *rest = list("".join(words))
    seconds = [words[-1][0].upper(), *rest] if words[1:] else rest
    return [first.upper() + second for second in (*[""] * numbered, *seconds, "")]
