"""A fight round by round. A round begins in the middle of a commit, so this goes by lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from affray.projections.lines import Line
from affray.projections.narration.words import counted, some_of
from affray.projections.participants import Participant, Participants

_MOST_NAMED = 4
_OPENING = ("round_started", "turn_started")


class Round(Struct, frozen=True):
    number: int
    """0 is all that came before the start."""
    first_seq: int
    last_seq: int
    summary: str
    lines: tuple[Line, ...]


def by_round(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines of each round, from round 0."""
    grouped: list[list[Line]] = []
    for line in lines:
        if len(grouped) > line.round + 1:
            # Players saw a round begin early, and then an ambusher took his turn in the last one.
            early = [*grouped.pop(), line]
            grouped[-1] += [other for other in early if other.type not in _OPENING]
        else:
            grouped += [[] for _ in range(line.round + 1 - len(grouped))]
            grouped[-1].append(line)
    return grouped


def rounds(lines: Iterable[Line], names: Mapping[str, str] | None = None) -> list[Round]:
    """`names` are of those who joined before these lines."""
    everyone, found = Participants(names), []
    tallies: dict[int, Tally] = defaultdict(Tally)
    last_death: dict[Participant, Tally] = {}
    for number, group in enumerate(by_round(lines)):
        for line in everyone.follow(group):
            one = everyone.get(line.event.get("who", ""))
            tallies[number].count(line, one)
            if one and line.type == "died":
                last_death[one] = tallies[number]
            elif one and line.type == "fate_spent" and one in last_death:
                last_death.pop(one).subjects["died"].pop(one)
        if group:
            found.append((number, group))
    return [
        Round(number, group[0].seq, group[-1].seq, tallies[number].summary(), tuple(group))
        for number, group in found
    ]


class Tally:
    """What happened in one round, or any other stretch."""

    def __init__(self) -> None:
        self.subjects: dict[str, dict[Participant, None]] = defaultdict(dict)
        """Those to whom each kind of thing happened, in order."""
        self._kinds: Counter[str] = Counter()
        self._lost: Counter[Participant] = Counter()

    def count(self, line: Line, one: Participant | None) -> None:
        self._kinds[line.type] += 1
        if one is None:
            return
        match line.event:
            case {"type": "damaged", "wounds_lost": lost}:
                self._lost[one] += lost
            case {"type": "wounds_set", "revived": True, "cause": cause} if cause != "fate":
                self.subjects["revived"][one] = None
            case {"type": "removed", "cause": "fate"}:
                pass  # Told with the spending of the point.
            case _:
                self.subjects[line.type][one] = None

    def summary(self) -> str:
        """Such as "3 attacks. Sven loses 4 Wounds. Orc dies." """
        return " ".join(self.sentences())

    def sentences(self) -> list[str]:
        attacks = self._kinds["attacked"]
        losses = [
            *(
                f"{one.name} loses {counted(n, 'Wound')}"
                for one, n in self._lost.most_common()
                if n
            ),
            *(f"{one.name} is hit" for one in self.subjects["damaged"]),
        ]
        parts = [
            self._named("joined", "joins", "join"),
            counted(attacks, "attack") if attacks else "",
            some_of(losses, _MOST_NAMED),
            self._named("critical_hit", "suffers a critical hit", "suffer critical hits"),
            self._named("died", "dies", "die"),
            self._named("revived", "is brought back to life", "are brought back to life"),
            self._named("fate_spent", "is saved by Fate", "are saved by Fate"),
            self._named("removed", "leaves", "leave"),
            "The fight ends" if self._kinds["encounter_ended"] else "",
        ]
        return [f"{part}." for part in parts if part] or ["No blow is struck."]

    def _named(self, kind: str, one: str, many: str) -> str:
        names = [subject.name for subject in self.subjects[kind]]
        return f"{some_of(names, _MOST_NAMED)} {many if names[1:] else one}" if names else ""


class WoundsCurve(Struct):
    """One combatant's Wounds at the end of each round that he was there for. None is unknown."""

    who: str
    first_round: int
    wounds: list[int | None]


def wounds_curves(grouped: Sequence[Sequence[Line]]) -> list[WoundsCurve]:
    """One for each who joined, in order of arrival. `grouped` is as `by_round` gives it."""
    curves: list[WoundsCurve] = []
    present: dict[str, WoundsCurve] = {}
    for number, group in enumerate(grouped):
        for curve in present.values():
            curve.wounds.append(curve.wounds[-1])
        for line in group:
            event = line.event
            if line.type == "joined":
                present[event["who"]] = WoundsCurve(event["who"], number, [event.get("wounds")])
                curves.append(present[event["who"]])
            elif line.type == "removed":
                del present[event["who"]]
            elif line.type in ("damaged", "wounds_set") and event["who"] in present:
                present[event["who"]].wounds[-1] = event.get("wounds")
    return curves


def wounds_by_round(lines: Iterable[Line]) -> dict[str, list[int | None]]:
    """The Wounds of the last bearer of each `who`, from round 0; None while absent or unknown."""
    grouped = by_round(lines)
    series: dict[str, list[int | None]] = {}
    for curve in wounds_curves(grouped):
        series[curve.who] = [None] * len(grouped)
        last_round = curve.first_round + len(curve.wounds) - 1
        series[curve.who][curve.first_round : last_round + 1] = curve.wounds
    return series
