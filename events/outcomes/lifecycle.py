"""The course of a fight: who is in it, its rounds and turns, and undos."""

from typing import Literal

from affray.events.options import Options
from affray.events.outcomes.base import Event
from affray.events.profile import Sheet
from affray.events.values import (
    Altitude,
    DefenceHabit,
    DiceHabit,
    FortuneHabit,
    Place,
    Point,
)


class Opened(Event, frozen=True, tag="opened"):
    """The fight was opened."""

    encounter: str
    options: Options
    branched_from: str | None = None
    """For a what-if: the fight whose log was copied, up to seq `branched_at`."""
    branched_at: int | None = None


class Joined(Event, frozen=True, kw_only=True, tag="joined"):
    """A combatant entered the fight."""

    who: str
    name: str
    side: str
    sheet: Sheet
    wounds: int
    places: tuple[Place, ...] = ()
    """Where each of the sheet's weapons is."""
    fortune_points: int = 0
    at: Point | None = None
    elevation: float = 0
    altitude: Altitude = "ground"
    defence: DefenceHabit = "best"
    rolls: DiceHabit = "auto"
    fortune: FortuneHabit = "keep"
    player: bool = False
    hidden: bool = False
    neutral: bool = False
    group: str | None = None
    """The first of those with whom he shares an initiative roll."""
    undos: int = 0
    """How many undos came before. It tells him from a namesake whose joining was undone."""


RemovalCause = Literal["removed", "fled", "fate"]


class Removed(Event, frozen=True, tag="removed"):
    """A combatant left the fight."""

    who: str
    cause: RemovalCause


class InitiativeSet(Event, frozen=True, tag="initiative_set"):
    """A combatant took his place in the order."""

    who: str
    initiative: int
    place: int
    """His index in the order."""
    waits: bool = False
    """His place in this round has already passed."""


class RoundStarted(Event, frozen=True, tag="round_started"):
    """A round began, and dodges and parries are fresh."""

    round: int


class TurnStarted(Event, frozen=True, tag="turn_started"):
    """A combatant's turn began."""

    who: str
    halves: int


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A combatant's turn ended."""

    who: str


class EncounterEnded(Event, frozen=True, tag="encounter_ended"):
    """The fight is over."""


class Declared(Event, frozen=True, tag="declared"):
    """An action began. Always the first event of an action."""

    actor: str
    action: str
    target: str | None = None
    cost: int = 0
    """In half actions."""
    halves: int = 0
    """What the actor has left."""
    counts_as: tuple[str, ...] = ()
    """Any of `attack`, `movement`, `hold`, `spell` and `ready`."""
    carries: str | None = None
    """The mount or rider whom it moves too."""


class Rewound(Event, frozen=True, tag="rewound"):
    """An undo: things stand as they did at seq `to`. Always alone in its commit."""

    to: int
    cancels: tuple[int, ...] = ()
    """The seqs of the commits that no longer stand."""
    restores: tuple[int, ...] = ()
    """The seqs of undone commits that stand again."""
    reason: str | None = None
