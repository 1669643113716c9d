"""What the replay shows beside the timeline, for the live page and the exported file alike."""

from typing import Any

from affray.core.machines import altitude, grapple
from affray.projections.replay import Replay


def summary(replay: Replay) -> dict[str, Any]:
    totals, wounds = replay.totals(), replay.wounds_by_round()
    return {
        "seq": max(seen.seq for seen in replay.seen if seen.lines),
        "original": replay.seen[0].events[0].get("branched_from"),
        "recap": replay.recap(),
        "totals": totals,
        "wounds": [
            {"name": one.name, "side": one.side, "values": wounds[one.who]}
            for one in totals
            if any(value is not None for value in wounds.get(one.who, ()))
        ],
    }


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
