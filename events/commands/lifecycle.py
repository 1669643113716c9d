"""Commands that set up, steer and end a fight."""

from typing import Annotated

from msgspec import Meta

from affray.events.commands.base import Command
from affray.events.options import Options
from affray.events.profile import Carried, Profile
from affray.events.values import (
    MAX_COMBATANTS,
    Altitude,
    DefenceHabit,
    DiceHabit,
    FlightKind,
    FortuneHabit,
    Initiative,
    Name,
    Point,
    Positive,
    Rounds,
    Seq,
    Who,
    Whos,
)


class Open(Command, frozen=True, kw_only=True, tag="open"):
    """Open a new fight."""

    encounter: Name | None = None
    options: Options = Options()


class Join(Command, frozen=True, kw_only=True, tag="join"):
    """Add a combatant, or several of a kind."""

    who: Name
    """What commands call him; unique in the fight."""
    side: Name
    """Everyone on another side is an enemy."""
    profile: Profile
    name: Name | None = None
    """What the narration calls him; by default the profile's name, or `who`."""
    at: Point | None = None
    """If the first to join has none, the fight has no map."""
    altitude: Altitude = "ground"
    initiative: Initiative | None = None
    """The total, which skips the roll."""
    defence: DefenceHabit = "best"
    """What he does when he is hit in melee."""
    player: bool = False
    """A player's character."""
    hidden: bool = False
    """Known to the GM alone, until he strikes or is revealed."""
    rolls: DiceHabit | None = None
    """Who rolls this combatant's dice, if not as the fight's options say."""
    fortune: FortuneHabit = "keep"
    """With `ask`, he is asked whenever a Fortune or Fate point could help."""
    count: Positive | None = None
    """Add this many, numbered."""
    group: bool = False
    """With `count`: they share one initiative roll, and act one after another."""
    neutral: bool = False
    """A bystander, who is nobody's enemy or ally."""
    riding: Whos | None = None
    """A mount that has joined. With `count`: one for each, or the name that they joined under."""
    carried: Carried | None = None
    """Wounds and injuries from an earlier fight."""


class Start(Command, frozen=True, kw_only=True, tag="start"):
    """Roll initiative and begin round 1."""

    surprised: Annotated[tuple[Who, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    """They lose their first turn, and are unaware until the round ends."""


class GrantFlight(Command, frozen=True, kw_only=True, tag="grant_flight"):
    """Let someone fly, by a spell or an item. It costs no action."""

    who: Whos
    kind: FlightKind
    fly: Positive
    """Flying Movement."""
    rounds: Rounds | None = None


class Answer(Command, frozen=True, kw_only=True, tag="answer"):
    """Answer the waiting prompt with dice or a choice."""

    choice: Name | None = None
    key: Annotated[str, Meta(max_length=400)] | None = None
    """The prompt's key; the answer is refused if that prompt has gone."""


class Remove(Command, frozen=True, kw_only=True, tag="remove"):
    """Take a combatant out of the fight, or several."""

    who: Whos


class EndEncounter(Command, frozen=True, kw_only=True, tag="end_encounter"):
    """End the fight, and roll for lasting injuries."""


class Rewind(Command, frozen=True, kw_only=True, tag="rewind"):
    """Undo: go back to how things stood at an earlier seq."""

    to: Seq | None = None
    """By default, to before the last command that still stands, with its answers."""
