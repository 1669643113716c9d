"""What an undo takes back. Its line is made from the lines of the commits that it cancels."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from affray.projections.lines import CommitView, Line
from affray.projections.narration.words import counted, some_of, spaced
from affray.projections.participants import Participants

Naming = Callable[[str], str]

_MOST_NAMED = 3
_OTHER_COMMANDS = {
    "revealed": "the revealing of {who}",
    "joined": "{who}'s arrival",
    "removed": "{who}'s removal",
    "noted": "a note",
    "called_to_test": "a test of {who}",
    "ruled": "a ruling on {who}",
    **dict.fromkeys(("terrain_added", "terrain_removed"), "a change to the map"),
    "door_changed": "the opening or shutting of a door",
    "terrain_changed": "a change to the map",
    "encounter_ended": "the end of the fight",
    "round_started": "the start of round {round}",
    "turn_started": "the start of {who}'s turn",
}


class Stretch(NamedTuple):
    """Commits that followed one another."""

    name: Naming
    """What everyone was called before the first. A namesake may have joined since."""
    commits: Sequence[CommitView]

    @property
    def seqs(self) -> tuple[int, ...]:
        return tuple(seen.seq for seen in self.commits)


def undo_notice(cancelled: Stretch, restored: Stretch, unseen: Collection[str]) -> str:
    """`unseen` are hidden again once it is done, and so go unnamed."""
    parts = [
        f"{verb} {described(stretch, unseen)}"
        for verb, stretch in (("takes back", cancelled), ("brings back", restored))
        if stretch.commits
    ]
    return f"Undo {', and '.join(parts) or 'changes nothing'}."


def described(stretch: Stretch, unseen: Collection[str]) -> str:
    """Such as "Sven's charge on Orc and the end of Sven's turn"."""
    actions = [
        [line for seen in group for line in seen.lines]
        for _, group in groupby(stretch.commits, key=lambda seen: seen.action)
    ]
    if any(who in unseen for lines in actions for line in lines for who in line.who):
        return counted(len(actions), "action")
    newcomers = Participants()

    def name(who: str) -> str:
        return newcomers[who].name if who in newcomers else stretch.name(who)

    return some_of([_action([*newcomers.follow(lines)], name) for lines in actions], _MOST_NAMED)


def _action(lines: Sequence[Line], name: Naming) -> str:
    first_of = {line.type: line for line in reversed(lines)}
    if declared := first_of.get("declared"):
        actor, action = name(declared.event["actor"]), declared.event["action"]
        if action == "end_turn":
            return f"the end of {actor}'s turn"
        target = f" on {name(declared.event['target'])}" if "target" in declared.event else ""
        return f"{actor}'s {spaced(action)}{target}"
    if lines[0].seq != lines[0].action:
        return f"an answer{f' for {name(lines[0].who[0])}' if lines[0].who else ''}"
    arrivals = [line.event["name"] for line in lines if line.type == "joined"]
    if len(arrivals) > 1:
        return f"the arrival of {some_of(arrivals, _MOST_NAMED)}"
    for kind, wording in _OTHER_COMMANDS.items():
        if line := first_of.get(kind):
            who = name(line.who[0]) if line.who else "the fight"
            return wording.format(who=who, round=line.round)
    return "the roll for initiative" if "prompted" in first_of else "a change"
