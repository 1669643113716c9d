"""Rulings: the GM's last word. Each is logged with its reason, and costs no action."""

from typing import Annotated

from msgspec import Meta

from affray.events.commands.base import Command
from affray.events.content.effects import Effects
from affray.events.profile import Names
from affray.events.values import (
    MAX_COMBATANTS,
    Altitude,
    Bonus,
    DefenceHabit,
    DiceHabit,
    FortuneHabit,
    Initiative,
    Location,
    Name,
    Point,
    Positive,
    Rounds,
    Text,
    Who,
    Whos,
    Wounds,
)


class Ruling(Command, frozen=True, kw_only=True):
    """The GM's word on one combatant, or on each of a selection."""

    who: Whos
    reason: Text = ""


class SetWounds(Ruling, frozen=True, kw_only=True, tag="set_wounds"):
    """Set the Wounds that someone has left."""

    wounds: Wounds
    alive: bool | None = None
    """Also kill, or bring back."""


class SetPosition(Ruling, frozen=True, kw_only=True, tag="set_position"):
    """Put someone at a point on the map. The rest of a selection keep their places around him."""

    at: Point


class Engage(Ruling, frozen=True, kw_only=True, tag="engage"):
    """With no map: say who someone is engaged with."""

    others: Annotated[tuple[Who, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    """Everyone beside him; none leaves him clear."""


class SetAltitude(Ruling, frozen=True, kw_only=True, tag="set_altitude"):
    """Put someone at an altitude, unhurt."""

    altitude: Altitude


class SetGrapple(Ruling, frozen=True, kw_only=True, tag="set_grapple"):
    """Give someone a hold on another, or end the grapple that he is in."""

    holds: Who | None = None


class SetInitiative(Ruling, frozen=True, kw_only=True, tag="set_initiative"):
    """Change someone's place in the order. Nobody gains or loses a turn this round."""

    initiative: Initiative | None = None
    """Left out, it is rolled again."""


class SetTurn(Ruling, frozen=True, kw_only=True, tag="set_turn"):
    """Cut the present turn short, and give someone a turn now."""


class AddCondition(Ruling, frozen=True, kw_only=True, tag="add_condition"):
    """Add any condition, known to the rules or not."""

    condition: Name
    rounds: Rounds | None = None
    """Left out, it lasts until it is removed."""
    modifier: Bonus | None = None
    """A bonus or penalty to the bearer's tests."""
    applies_to: Names = ()
    """Limits the modifier to these characteristics (ws, ag) or roll purposes (hit, dodge)."""
    part: Location | None = None
    effects: Effects = ()
    """Anything that a lasting spell can do, written as in a content file."""
    uses: Positive | None = None
    """How often its rerolls can be used."""
    conjures: Name | None = None
    """A weapon that he wields for as long as it lasts."""
    unnoticed: bool = False
    """Keep it from the players, if he is not one of their characters."""


class RemoveCondition(Ruling, frozen=True, kw_only=True, tag="remove_condition"):
    """End a condition."""

    condition: Name


class GiveDose(Ruling, frozen=True, kw_only=True, tag="give_dose"):
    """Have a poison or draught take effect on someone, or on his weapon. It uses none of his."""

    dose: Name
    weapon: Name | None = None
    """The one to coat; by default the first in hand."""


class ExposeToFire(Ruling, frozen=True, kw_only=True, tag="expose_to_fire"):
    """Have fire hit someone as each of his turns starts, until `in_fire` ends."""

    damage: Annotated[int, Meta(ge=1, le=10)]
    rounds: Rounds | None = None


class SpendFate(Ruling, frozen=True, kw_only=True, tag="spend_fate"):
    """Spend a Fate point of someone who has died, so that he leaves the fight alive."""


class ChangeSide(Ruling, frozen=True, kw_only=True, tag="change_side"):
    """Move someone to another side. A bystander joins the fighting on it."""

    side: Name


class Reveal(Ruling, frozen=True, kw_only=True, tag="reveal"):
    """Show a hidden combatant to the players."""


class SetHabits(Ruling, frozen=True, kw_only=True, tag="set_habits"):
    """Change how someone defends, who rolls his dice, or whether he is asked about Fortune."""

    defence: DefenceHabit | None = None
    rolls: DiceHabit | None = None
    fortune: FortuneHabit | None = None


class Note(Command, frozen=True, kw_only=True, tag="note"):
    """Write a note in the log."""

    text: Annotated[Text, Meta(pattern=r"\S")]
    public: bool = False
    """Let the players read it."""
