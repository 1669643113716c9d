"""Two fights side by side: where they part, and how each stands."""

from collections.abc import Sequence

from msgspec import Struct

from affray.core.history import state_at
from affray.core.state import Combatant
from affray.events.commit import Commit


class Standing(Struct, frozen=True):
    name: str
    side: str
    wounds: int
    alive: bool
    conditions: tuple[str, ...]
    present: bool
    """False once he has fled, or been taken out of the fight."""


class Course(Struct, frozen=True):
    """Where one of the two has got to."""

    encounter: str
    seq: int
    round: int
    turn: str | None
    ended: bool
    combatants: dict[str, Standing]


class Comparison(Struct, frozen=True):
    """Two fights, as the GM sees them."""

    shared: int
    """The last seq that they have in common, or 0."""
    fights: tuple[Course, Course]


Log = tuple[str, Sequence[Commit]]


def compare(one: Log, other: Log) -> Comparison:
    shared = 0
    for mine, theirs in zip(one[1], other[1], strict=False):
        if (mine.id, mine.time) != (theirs.id, theirs.time):
            break
        shared = mine.seq
    return Comparison(shared, (_course(*one), _course(*other)))


def _course(encounter: str, commits: Sequence[Commit]) -> Course:
    state = state_at(commits)
    everyone = {one.who: _standing(one) for one in state.everyone()}
    return Course(encounter, len(commits), state.round, state.turn, state.ended, everyone)


def _standing(one: Combatant) -> Standing:
    conditions = tuple(dict.fromkeys(condition.name for condition in one.conditions))
    return Standing(one.name, one.side, one.wounds, one.alive, conditions, one.left is None)
