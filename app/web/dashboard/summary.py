"""What the replay shows beside the timeline, for the live page and the exported file alike."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from affray.core.machines import altitude, grapple
from affray.projections.replay import Replay
from affray.projections.rounds import by_round, wounds_curves
from affray.projections.totals import Totals, totals


def summary(replay: Replay) -> dict[str, Any]:
    """Made only of the lines that stand."""
    lines = replay.lines()
    everyone = _told_apart(totals(lines))
    return {
        "original": lines[0].event.get("branched_from"),
        "totals": everyone,
        "wounds": [
            {"name": one.name, "side": one.side, "first": curve.first_round, "values": curve.wounds}
            for one, curve in zip(everyone, wounds_curves(by_round(lines)), strict=True)
            if any(value is not None for value in curve.wounds)
        ],
    }


def _told_apart(everyone: list[Totals]) -> list[Totals]:
    """A second Goblin is "Goblin (2)"."""
    so_far: Counter[str] = Counter()
    rows = []
    for one in everyone:
        so_far[one.name] += 1
        number = so_far[one.name]
        rows.append(replace(one, name=f"{one.name} ({number})") if number > 1 else one)
    return rows


def machines() -> dict[str, Any]:
    """The two state machines as diagrams. A ruling can go anywhere, so it is left out."""
    return {
        name: {
            "states": machine.states,
            "arrows": sorted(
                {
                    (row.source, row.dest)
                    for row in machine.table
                    if row.trigger != "ruling" and row.source != row.dest
                }
            ),
        }
        for name, machine in (("altitude", altitude.MACHINE), ("grapple", grapple.MACHINE))
    }
