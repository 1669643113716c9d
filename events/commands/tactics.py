"""The actions beyond plain moving, striking and grappling."""

from typing import Annotated, Literal

from msgspec import Meta

from affray.events.commands.actions import Action, Attack, Travel
from affray.events.commands.base import Only
from affray.events.values import (
    MAX_COMBATANTS,
    Altitude,
    Bonus,
    Count,
    Name,
    Point,
    Positive,
    RangeBand,
    Who,
    Yards,
)


class Aim(Action, frozen=True, kw_only=True, tag="aim"):
    """Gain +10 if the next action is a standard attack. A half action."""


class SwiftAttack(Attack, frozen=True, kw_only=True, tag="swift_attack"):
    """Make as many attacks as the actor has Attacks. A full action."""

    then: Annotated[tuple[Who, ...], Meta(max_length=100)] = ()
    """The targets of the later attacks, if not the first; the last one named takes the rest."""
    lightning_parry: bool = False
    """Trade one attack for a parry, with that talent."""
    range: Annotated[RangeBand | None, Only.WITHOUT_MAP] = None
    """With no map: how far the shots are; short by default."""


class AllOutAttack(Attack, frozen=True, kw_only=True, tag="all_out_attack"):
    """Strike at +20, with no dodge or parry until the next turn. A full action."""


class GuardedAttack(Attack, frozen=True, kw_only=True, tag="guarded_attack"):
    """Strike at -10, with +10 to dodge and parry until the next turn. A full action."""


class DefensiveStance(Action, frozen=True, kw_only=True, tag="defensive_stance"):
    """Make melee attacks on the actor -20 until the next turn. A full action."""


class ParryingStance(Action, frozen=True, kw_only=True, tag="parrying_stance"):
    """Be ready to parry with any weapon in hand. A half action."""


class Feint(Action, frozen=True, kw_only=True, tag="feint"):
    """Try to leave a foe with no defence against the next standard attack. A half action."""

    target: Who


class Manoeuvre(Action, frozen=True, kw_only=True, tag="manoeuvre"):
    """Try to shift a foe 2 yards. A half action."""

    target: Who
    to: Point | None = None
    """Where the foe goes; by default straight back."""
    follow: bool = False


class Delay(Action, frozen=True, kw_only=True, tag="delay"):
    """Stop acting, and keep a half action to use in someone else's turn."""


class ContestDelay(Action, frozen=True, kw_only=True, tag="contest_delay"):
    """Settle which of two delayers goes first."""

    target: Who


class Disengage(Travel, frozen=True, kw_only=True, tag="disengage"):
    """Move up to twice Movement and draw no free attacks. A full action."""


class Flee(Action, frozen=True, kw_only=True, tag="flee"):
    """Run from the fight for good, past any free attacks. A full action."""


class JumpDown(Action, frozen=True, kw_only=True, tag="jump_down"):
    """Jump from a height, with an Agility test for every 3 yards. A full action."""

    height: Annotated[float, Meta(ge=0.5, le=300)] | None = None
    """Left out, the map gives it, for a landing up to 3 yards away."""
    to: Point | None = None


class Ready(Action, frozen=True, kw_only=True, tag="ready"):
    """Draw or pick up one weapon, and stow one. A half action."""

    weapon: Name | None = None
    hand: Literal["main", "off"] | None = None
    stow: Name | None = None
    """By default, whatever is in the way."""


class Reload(Action, frozen=True, kw_only=True, tag="reload"):
    """Spend a half action on reloading."""

    weapon: Name | None = None


class Mount(Action, frozen=True, kw_only=True, tag="mount"):
    """Mount an ally, and move at its Movement. A half action."""

    target: Who


class Dismount(Action, frozen=True, kw_only=True, tag="dismount"):
    """Get off a mount. A half action."""


class Heal(Action, frozen=True, kw_only=True, tag="heal"):
    """Tend someone in reach, once a fight. A full action."""

    target: Who


class Extinguish(Action, frozen=True, kw_only=True, tag="extinguish"):
    """Try to put out the flames on the actor. A full action."""


class Escape(Action, frozen=True, kw_only=True, tag="escape"):
    """Try to get out of a snare. A full action."""

    using: Literal["strength", "agility"] | None = None
    """By default, whichever is better."""


class Frenzy(Action, frozen=True, kw_only=True, tag="frenzy"):
    """Work up a frenzy that begins next turn, with that talent. A full action."""


class CheckMorale(Action, frozen=True, kw_only=True, tag="check_morale"):
    """Test Will Power, to be `steadfast` or `routed`. The bot makes the routed flee. Free."""


class Channel(Action, frozen=True, kw_only=True, tag="channel"):
    """Try to add Magic to the casting roll that follows. A half action."""


class Cast(Action, frozen=True, kw_only=True, tag="cast"):
    """Cast a spell, or go on with one whose casting time spans turns."""

    spell: Name
    """A known spell, or any other with its `casting_number`."""
    target: Who | None = None
    targets: Annotated[tuple[Who, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    """Who gets each missile. With no map: who is under the template, or which allies are near."""
    at: Point | None = None
    """A template's centre, a point that a cone is aimed at, or where the caster goes."""
    altitude: Altitude | None = None
    """The template's; on the ground by default."""
    toward: Point | None = None
    """Which way it knocks those whom it hits; by default outwards."""
    weapon: Name | None = None
    """The weapon that it is laid on; by default the first in hand that suits."""
    choice: Name | None = None
    """One of the spell's choices, or which spell to dispel."""
    halves: Positive | None = None
    """The casting time in half actions, where the caster may choose it."""
    dark_magic: bool = False
    """Roll one more die and drop the lowest, with that talent."""
    power: Positive | None = None
    """How many dice to roll; Magic by default."""
    ingredient: Count = 0
    """The ingredient's bonus."""
    casting_number: Positive | None = None
    casting_time: Positive | None = None
    """In half actions; one by default."""
    damage: Bonus | None = None
    """Makes another spell a magic missile."""
    range: Yards | None = None


class UseDose(Action, frozen=True, kw_only=True, tag="use_dose"):
    """Drink a draught, as a half action. Coat a weapon or dose another, as a full action."""

    dose: Name
    """A draught or poison among the profile's `doses`."""
    target: Who | None = None
    weapon: Name | None = None
    """The one to coat; by default the first in hand."""


class SpendFortune(Action, frozen=True, kw_only=True, tag="spend_fortune"):
    """Spend a Fortune point. Rerolls are offered by a prompt instead."""

    on: Literal["half_action", "dodge", "parry", "initiative"]
