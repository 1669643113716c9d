"""A combatant's numbers: the profile as a user gives it, and the sheet as it is stored."""

import builtins
from typing import Annotated, Literal

from msgspec import Meta

from affray.events.values import (
    MAX_LIST,
    MAX_WOUNDS,
    Bonus,
    Condition,
    Count,
    Location,
    Name,
    Percent,
    Positive,
    Text,
    Value,
    Wounds,
    Yards,
)

Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)]
ArmourWeight = Literal["light", "medium", "heavy"]


class Weapon(Value, frozen=True):
    """A weapon with its numbers written out."""

    name: Name
    damage: Bonus | None
    """Null for a weapon that only snares."""
    plus_sb: bool = False
    range: tuple[Yards, Yards | None] | None = None
    """Short and long range, for a missile weapon."""
    two_handed: bool = False
    reload: Count = 0
    """Half actions."""
    qualities: Names = ()
    group: Name | None = None
    """The specialist group; none is Ordinary."""
    shots: Positive = 1
    refill: Count = 0
    """Half actions to refill a magazine."""


class Armour(Value, frozen=True):
    """Armour Points by location."""

    head: Count = 0
    arms: Count = 0
    body: Count = 0
    legs: Count = 0

    def by_location(self) -> dict[Location, int]:
        return {
            "head": self.head,
            "right_arm": self.arms,
            "left_arm": self.arms,
            "body": self.body,
            "right_leg": self.legs,
            "left_leg": self.legs,
        }


class Numbers(Value, frozen=True, kw_only=True):
    """What a profile and a sheet have in common."""

    ws: Percent
    bs: Percent
    s: Percent
    t: Percent
    ag: Percent
    int: Percent
    wp: Percent
    fel: Percent
    a: Count
    w: Annotated[builtins.int, Meta(ge=1, le=MAX_WOUNDS)]
    m: Count
    fly: Count | None = None
    """Flying Movement, which needs the flier or hoverer talent."""
    mag: Count = 0
    fate: Count = 0
    insanity: Count = 0
    skills: Names = ()
    mastery: Annotated[dict[Name, Count], Meta(max_length=MAX_LIST)] = {}
    """Skill mastery, such as {"dodge_blow": 10}."""
    talents: Names = ()
    spells: Names = ()
    """The spells that he knows, beside those of the lores among his talents."""
    doses: Annotated[dict[Name, Count], Meta(max_length=MAX_LIST)] = {}
    """The draughts and poisons that he carries, such as {"healing_draught": 2}."""
    kinds: Names = ()
    """What he is, such as goblin, undead or animal."""
    in_hand: Count | None = None
    """At most this many of the weapons, counting from the first, start in his hands."""
    armour_weight: ArmourWeight | None = None
    """Decides the penalties (AMR-3). Armour given as bare points has none without it."""
    armour_basic: bool = False
    """Basic armour cannot be dented."""
    notes: Annotated[tuple[Text, ...], Meta(max_length=MAX_LIST)] = ()
    """For the GM alone, even on a player's character."""


class Profile(Numbers, frozen=True, kw_only=True):
    """A stat block. Weapons and armour may be named from the tables."""

    name: Name | None = None
    sb: Count | None = None
    tb: Count | None = None
    armour: Armour | Name | Names | None = None
    """Points by location, a basic suit (light, medium, heavy), or a list of pieces."""
    armour_includes_scales: bool = False
    """The points already count the Scales talent, as those in printed stat blocks do."""
    weapons: Annotated[tuple[Name | Weapon, ...], Meta(max_length=MAX_LIST)] = ()


class Sheet(Numbers, frozen=True, kw_only=True):
    """A profile with nothing left to look up, so that no later table can change a replay."""

    sb: Count
    tb: Count
    armour: Armour = Armour()
    weapons: tuple[Weapon, ...] = ()
    not_applied: Names = ()
    """Talents and weapon qualities that are kept, but that the engine does nothing with."""


class Carried(Value, frozen=True):
    """What a combatant brings from an earlier fight."""

    wounds: Wounds | None = None
    fortune: Count | None = None
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_LIST)] = ()
    dents: dict[Location, Count] = {}
    """The Armour Points that each location has lost."""
    days_rested: Count = 0
    """Towards the next Wound, which takes the heavily wounded a week."""
