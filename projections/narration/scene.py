"""What a narrator is given, what it gives back, and how it is registered."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from affray.projections.lines import Shown, Tone


class Sentence(NamedTuple):
    text: str
    tone: Tone = "info"
    detail: str = ""


SILENCE = Sentence("")


@dataclass(slots=True)
class Scene:
    """Where an event falls."""

    name: Callable[[str], str]
    round: int
    earlier: list[Shown] = field(default_factory=list)
    """The events before it in its commit."""

    def latest(self, kind: str) -> Shown:
        """The last earlier event of a type, or an empty record."""
        return next((event for event in reversed(self.earlier) if event["type"] == kind), {})


Narrator = Callable[[Shown, Scene], Sentence]

NARRATORS: dict[str, Narrator] = {}


def narrates(*kinds: str) -> Callable[[Narrator], Narrator]:
    def register(narrator: Narrator) -> Narrator:
        NARRATORS.update(dict.fromkeys(kinds, narrator))
        return narrator

    return register
