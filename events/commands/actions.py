"""Actions: the commands that a combatant takes, each with an `actor`."""

from typing import Annotated, Literal

from msgspec import Meta

from affray.events.commands.base import Command, Only
from affray.events.profile import Names
from affray.events.values import (
    Altitude,
    Bonus,
    Circumstance,
    Location,
    Name,
    Point,
    RangeBand,
    Text,
    Value,
    Who,
    Yards,
)

Circumstances = Annotated[tuple[Circumstance, ...], Meta(max_length=20)]


class RuledModifier(Value, frozen=True):
    """A bonus or penalty of the GM's own."""

    name: Name
    value: Bonus
    purpose: Name | None = None
    """The roll that it changes, as `purpose` or `purpose:who`. By default, the actor's tests."""


class Overrule(Value, frozen=True):
    """The GM's word on one action."""

    reason: Text = ""
    allow: Names = ()
    """The ids of the rules to waive, or "all"."""
    modifiers: Annotated[tuple[RuledModifier, ...], Meta(max_length=20)] = ()


class Action(Command, frozen=True, kw_only=True):
    """Something that a combatant does."""

    actor: Who
    ruling: Overrule | None = None


class Travel(Action, frozen=True, kw_only=True):
    """An action that only moves the actor."""

    to: Point | None = None
    target: Who | None = None
    """Instead of `to`: head for this combatant, and stop beside him or as near as can be."""
    difficult_terrain: bool = False


class Move(Travel, frozen=True, kw_only=True, tag="move"):
    """Move up to twice Movement, and one level of altitude. A half action."""

    altitude: Altitude | None = None


class Run(Travel, frozen=True, kw_only=True, tag="run"):
    """Run or soar up to six times Movement, and two levels of altitude. A full action."""

    altitude: Altitude | None = None
    fleeing: bool = False


class Attack(Action, frozen=True, kw_only=True):
    """An action that strikes or shoots."""

    target: Who
    weapon: Name | None = None
    """By default the main hand, else `unarmed`."""
    called_shot: Location | None = None
    circumstances: Circumstances = ()
    instead: Literal["disarm", "stun"] | None = None
    """Use the Disarm or Strike to Stun talent instead of doing damage."""
    used_as: Literal["spear", "great_weapon"] | None = None
    """How a halberd is used; as a spear by default."""


class StandardAttack(Attack, frozen=True, kw_only=True, tag="standard_attack"):
    """One blow or shot. A half action."""

    grapple: bool = False
    range: Annotated[RangeBand | None, Only.WITHOUT_MAP] = None
    """With no map: how far the shot is; short by default."""


class Charge(Attack, frozen=True, kw_only=True, tag="charge"):
    """Rush up to four times Movement and strike at +10. A full action."""

    grapple: bool = False
    to: Point | None = None
    """The strike point; by default 2 yards short of the target."""
    altitude: Altitude | None = None
    then_to: Point | None = None
    """Where an aerial charge flies on to."""


class ForceDown(Action, frozen=True, kw_only=True, tag="force_down"):
    """An aerial charge that drags the target down a level. A full action."""

    target: Who
    to: Point | None = None
    altitude: Altitude | None = None
    then_to: Point | None = None
    circumstances: Circumstances = ()


class BreakGrapple(Action, frozen=True, kw_only=True, tag="break_grapple"):
    """Try to break free of a hold. A full action."""


class MaintainGrapple(Action, frozen=True, kw_only=True, tag="maintain_grapple"):
    """Keep a hold, with no roll. A full action."""


class GrappleDamage(Action, frozen=True, kw_only=True, tag="grapple_damage"):
    """Try to hurt the one held. A full action."""


class ReleaseGrapple(Action, frozen=True, kw_only=True, tag="release_grapple"):
    """Let go of a hold. A free action."""


class Stand(Action, frozen=True, kw_only=True, tag="stand"):
    """Get up. A half action."""


class EndTurn(Action, frozen=True, kw_only=True, tag="end_turn"):
    """End the turn."""


class Leap(Action, frozen=True, kw_only=True, tag="leap"):
    """Leap a gap, from standing or after a run-up. A full action."""

    to: Point | None = None
    gap: Annotated[Yards | None, Only.WITHOUT_MAP] = None
    """With no map, in place of `to`: the yards to clear."""
    run_up: Yards | None = None
    drop: Yards | None = None
    """The yards fallen if the leap is short."""
    acrobat: bool = False
