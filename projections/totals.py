"""What each combatant did and suffered, counted from the lines that an audience was shown."""

from collections.abc import Iterable

from msgspec import Struct

from affray.projections.lines import Line, Shown


class Totals(Struct):
    """One combatant's share of a fight. None is a number that this audience may not know."""

    who: str
    name: str
    side: str
    attacks: int = 0
    hits: int = 0
    """Blows that were on the mark, whether or not they were then dodged or parried."""
    defences: int = 0
    """Blows that he dodged or parried."""
    wounds_dealt: int | None = 0
    wounds_lost: int | None = 0
    """Before the stop at 0, as in `damaged`."""
    criticals_dealt: int = 0
    criticals_taken: int = 0
    furies: int = 0
    kills: int = 0
    """Not of those who were then saved by Fate, or brought back by the GM."""


def totals(lines: Iterable[Line]) -> list[Totals]:
    """In order of arrival, with those who have left. `lines` must begin with the fight.

    A newcomer who takes the `who` of someone who has left gets totals of his own.
    """
    arrivals: list[Totals] = []
    everyone: dict[str, Totals] = {}
    killers: dict[str, Totals] = {}
    for line in lines:
        event = line.event
        if line.type == "joined":
            arrivals.append(Totals(event["who"], event["name"], event["side"]))
            everyone[event["who"]] = arrivals[-1]
            killers.pop(event["who"], None)
        elif line.who:
            _count(event, everyone, killers)
    return arrivals


def _count(event: Shown, everyone: dict[str, Totals], killers: dict[str, Totals]) -> None:
    nobody = Totals("", "", "")
    one = everyone.get(event.get("who", ""), nobody)
    other = everyone.get(event.get("by", ""), nobody)
    match event:
        case {"type": "side_changed"}:
            one.side = event["side"]
        case {"type": "renamed"}:
            one.name = event["name"]
        case {"type": "attacked"}:
            one.attacks += 1
            one.hits += event.get("automatic", False)
        case {"type": "rolled", "purpose": "hit"}:
            other.hits += event["passed"]
        case {"type": "defended"}:
            one.defences += event["stopped"]
        case {"type": "damaged"}:
            one.wounds_lost = _plus(one.wounds_lost, event.get("wounds_lost"))
            if other is not one:
                other.wounds_dealt = _plus(other.wounds_dealt, event.get("wounds_lost"))
            other.furies += event.get("fury", False)
        case {"type": "critical_hit"}:
            one.criticals_taken += 1
            other.criticals_dealt += other is not one
        case {"type": "died"} if other is not one:
            other.kills += 1
            killers[one.who] = other
        case {"type": "wounds_set", "revived": True} if one.who in killers:
            killers.pop(one.who).kills -= 1


def _plus(so_far: int | None, more: int | None) -> int | None:
    return None if so_far is None or more is None else so_far + more
