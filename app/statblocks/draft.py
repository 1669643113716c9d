"""A creature between the layout that it was found in and its profile."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from affray.statblocks.report import Cause, Stated
from affray.statblocks.spelling import one_line
from affray.statblocks.vocabulary import ENGLISH, LABELS, TALENTS, is_trait


class Fault(NamedTuple):
    code: Cause
    text: str
    field: str | None = None
    value: str | None = None


@dataclass
class DraftProfile:
    """Every layout fills one of these, and one set of rules then interprets it."""

    where: str
    name: str = ""
    language: str = ENGLISH
    stated: list[Stated] = field(default_factory=list)
    exact: dict[str, Any] = field(default_factory=dict)
    """Profile fields that arrived as data, and need checking but no interpreting."""
    derived: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def state(self, meaning: str | None, label: str, text: str) -> None:
        """Record a label and its text. What the rules have no use for becomes a note."""
        if meaning == "name" and not self.name:
            self.name = one_line(text)
        elif meaning is None and is_trait(TALENTS.meaning(label)):
            self.state("special", label, text)
        elif meaning in (None, "name", "about", "notes"):
            self.note(label, text)
        else:
            self.stated.append(Stated(str(meaning), one_line(label), text.strip()))

    def note(self, label: str, text: str) -> None:
        if text := one_line(text):
            self.notes.append(f"{one_line(label)}: {text}" if label else text)

    def refuse(self, code: Cause, text: str, about: Stated) -> None:
        self.faults.append(Fault(code, text, about.label, one_line(about.text)[:200]))

    def language_of(self, stated: Stated) -> str:
        """A list is in its label's language: under `Armes`, a lance is a spear."""
        return LABELS.language([stated.label], self.language)

    def all_of(self, *meanings: str) -> list[Stated]:
        return [stated for stated in self.stated if stated.field in meanings]
