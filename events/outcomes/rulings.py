"""The GM's rulings and notes."""

from affray.events.outcomes.base import Event
from affray.events.values import (
    DefenceHabit,
    DiceHabit,
    FortuneHabit,
    Modifier,
)


class Ruled(Event, frozen=True, tag="ruled"):
    """The GM made a ruling. The events after it, if any, carry it out."""

    ruling: str
    """The type of the ruling's command, or of the action that it bears on."""
    reason: str
    who: str | None = None
    waived: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


class Noted(Event, frozen=True, tag="noted"):
    """The GM wrote a note. Players see it only if it is `public`."""

    text: str
    public: bool = False


class SideChanged(Event, frozen=True, tag="side_changed"):
    """A combatant changed sides."""

    who: str
    side: str


class Revealed(Event, frozen=True, tag="revealed"):
    """A hidden combatant came into the open."""

    who: str


class HabitsSet(Event, frozen=True, tag="habits_set"):
    """How a combatant defends, who rolls his dice, and whether he is asked about Fortune."""

    who: str
    defence: DefenceHabit
    rolls: DiceHabit
    fortune: FortuneHabit
