"""The state of a fight, and of each combatant in it.

It is mutable, for speed. Rules change it only by emitting events, which `evolve` applies in place.
Other code sets fields too (`history` sets `pending`; odds and views make variants), so whoever
writes must first take a `copy`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from affray.core.geometry.terrain import Terrain
from affray.events.content.records import Definitions
from affray.events.options import Options
from affray.events.outcomes import Climbed, Event, Prompted, RemovalCause
from affray.events.profile import Sheet, Weapon
from affray.events.values import (
    MAX_COUNT,
    Altitude,
    Condition,
    DefenceHabit,
    DiceHabit,
    FortuneHabit,
    Grapple,
    Location,
    Place,
    Point,
)


class Item(Struct, frozen=True):
    """A weapon that someone owns, with where it is and whether it is loaded."""

    slot: int
    weapon: Weapon
    place: Place
    shots: int
    progress: int = 0
    jammed: bool = False


class Combatant(Struct, kw_only=True):
    """One combatant. Field values are replaced, never changed, so a shallow copy is enough."""

    who: str
    name: str
    side: str
    number: int
    """His place in the order of joining."""
    identity: str
    """No other combatant in the log has it, though a later one may take his `who`."""
    sheet: Sheet
    player: bool
    hidden: bool
    neutral: bool = False
    group: str | None = None
    """The first of those with whom he joined as a group."""
    defence: DefenceHabit
    rolls: DiceHabit
    fortune: FortuneHabit

    at: Point | None
    engaged: tuple[str, ...] = ()
    """With no map: who is beside him."""
    elevation: float = 0
    """Of the ground under him."""
    climb: Climbed | None = None
    """How far he has got, while he is `climbing`."""
    altitude: Altitude
    grapple: Grapple = "free"
    partner: str | None = None
    last_mount: str | None = None
    """What he rides while he is `mounted`, and rode last when he is not."""

    left: RemovalCause | None = None
    """Why he is no longer in the fight."""
    alive: bool = True
    wounds: int
    burns: int = 0
    """How many of the Wounds that he lacks were lost to fire."""
    criticals: int = 0
    fate: int
    fortune_points: int
    insanity: int
    armour: dict[Location, int]
    items: tuple[Item, ...]
    conditions: tuple[Condition, ...] = ()

    initiative: int | None = None
    halves: int = 0
    done: tuple[str, ...] = ()
    """What his actions have counted as since his last turn began."""
    this_round: tuple[tuple[str, str], ...] = ()
    """The actor and type of each action of this round that he took, or was carried by."""
    defences_used: tuple[str, ...] = ()
    first_melee_round: int | None = None
    faced: tuple[str, ...] = ()
    """The foes that he no longer fears."""
    steeled: tuple[str, ...] = ()
    """The foes that no longer unsettle him."""
    decisions: int = 0
    """The dice he has rolled and choices he has made, which numbers his prompts."""

    def copy(self) -> Combatant:
        return _copy(self)

    def profile_fields(self) -> dict[str, Any]:
        """His numbers as they now stand, for a `Profile`."""
        fields = asdict(self.sheet) | {"fate": self.fate, "insanity": min(self.insanity, MAX_COUNT)}
        del fields["not_applied"]
        return fields

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def has(self, name: str) -> bool:
        """Whether he has a condition of this name."""
        for condition in self.conditions:  # noqa: SIM110 (a generator is slower)
            if condition.name == name:
                return True
        return False

    def holds(self, condition: Condition) -> Condition | None:
        """That condition as it stands now, if he still has it."""
        identity = condition.identity
        return next((each for each in self.conditions if each.identity == identity), None)

    @property
    def held(self) -> list[Item]:
        """What is in his hands, the main hand first."""
        return [item for place in ("main", "off") for item in self.items if item.place == place]

    @property
    def aloft(self) -> bool:
        """Above the reach of anyone on the ground."""
        return self.altitude in ("low", "high")


# Called directly, since a fight is copied for every command and every check.
_copy: Callable[[Combatant], Combatant] = Combatant.__copy__  # type: ignore[attr-defined]


class Pending(Struct, frozen=True):
    """An action that waits on a prompt, with all that is needed to run it again."""

    prompt: Prompted
    action: int
    before: State
    command: bytes
    events: tuple[Event, ...]


class State(Struct, kw_only=True):
    """A fight at one point in its log."""

    opened: bool = False
    ended: bool = False
    options: Options = Options()
    mapped: bool | None = None
    """Whether the fight has a map; undecided until someone joins."""
    terrain: Terrain | None = None
    features_added: int = 0
    """It numbers the features that are given no id."""
    round: int = 0
    turn: str | None = None
    order: tuple[str, ...] = ()
    acted: frozenset[str] = frozenset()
    """Those whose turn in this round has come, or has passed them by."""
    joined: int = 0
    combatants: dict[str, Combatant] = {}
    departed: dict[str, Combatant] = {}
    definitions: Definitions = {}
    """The content that the fight has used. It is replaced, never changed."""
    pending: Pending | None = None

    def copy(self) -> State:
        copied: State = self.__copy__()  # type: ignore[attr-defined]
        copied.combatants = {who: _copy(one) for who, one in self.combatants.items()}
        return copied

    def everyone(self) -> list[Combatant]:
        """Those in the fight, and then those who have left it."""
        return [*self.combatants.values(), *self.departed.values()]

    def find(self, who: str) -> Combatant | None:
        """Someone who is in the fight, or has left it."""
        return self.combatants.get(who) or self.departed.get(who)

    def anyone(self, who: str) -> Combatant:
        """As `find`, for someone whom an event has named."""
        return self.combatants.get(who) or self.departed[who]

    def name(self, who: str) -> str:
        known = self.find(who)
        return known.name if known else who
