"""Who a line is about. A newcomer may take the `who` of someone who has left, and is not him.

Players are given no identities, so this goes by the `joined` lines that an audience was shown.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from affray.projections.lines import Line


@dataclass(eq=False, slots=True)
class Participant:
    """Equal only to himself."""

    who: str
    name: str


class Participants(dict[str, Participant]):
    """The latest bearer of each `who`."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        """`names` are of those who joined before the lines that will be followed."""
        super().__init__({who: Participant(who, name) for who, name in (names or {}).items()})

    def follow(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Yield each line, once any newcomer in it has been entered."""
        for line in lines:
            if line.type == "joined":
                self[line.event["who"]] = Participant(line.event["who"], line.event["name"])
            elif line.type == "renamed" and line.event["who"] in self:
                self[line.event["who"]].name = line.event["name"]
            yield line
