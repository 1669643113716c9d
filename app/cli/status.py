"""How a fight stands: the combatants, the rounds and the totals."""

from collections.abc import Sequence
from typing import Any

from affray.cli.narration import Paragraph, say_paragraphs
from affray.cli.output import say
from affray.cli.tables import say_table
from affray.projections.rounds import Round
from affray.projections.totals import Totals

_TOTALS = {
    "Attacks": "attacks",
    "Hits": "hits",
    "Stopped": "defences",
    "Dealt": "wounds_dealt",
    "Lost": "wounds_lost",
    "Crits": "criticals_dealt",
    "Furies": "furies",
    "Kills": "kills",
}


def say_combatants(state: dict[str, Any]) -> None:
    """Print everyone in the order of initiative, with an arrow at whoever's turn it is."""
    rows = [
        (">" if who == state["turn"] else "", one["name"], one["side"], _health(one), _plight(one))
        for who in state["order"]
        for one in [state["combatants"][who]]
    ]
    if rows:
        say("")
        say_table(("", "Combatant", "Side", "Wounds", "State"), rows)


def _health(one: dict[str, Any]) -> str:
    return f"{one['wounds']} of {one['max_wounds']}" if "wounds" in one else str(one["health"])


def _plight(one: dict[str, Any]) -> str:
    if not one["alive"]:
        return "dead"
    flying = {"low": "flying low", "high": "flying high"}.get(one["altitude"], one["altitude"])
    marks = ["hidden"] * bool(one.get("hidden")) + [flying, one["grapple"], *one["conditions"]]
    return ", ".join(mark.replace("_", " ") for mark in marks if mark not in ("ground", "free"))


def say_rounds(rounds: Sequence[Round]) -> None:
    for one in rounds:
        heading = f"Round {one.number}" if one.number else "Before the start"
        span = f"{heading} (seq {one.first_seq} to {one.last_seq})"
        say_paragraphs([Paragraph(span, "turn"), Paragraph(one.summary, depth=1)])


def say_totals(totals: Sequence[Totals]) -> None:
    figures = [[getattr(one, field) for field in _TOTALS.values()] for one in totals]
    rows = [
        (one.name, *("?" if figure is None else figure for figure in row))
        for one, row in zip(totals, figures, strict=True)
    ]
    say_table(("Combatant", *_TOTALS), rows)
