"""The GM's verbs: tests, harm and changes that no action covers (GMV-1 to GMV-5)."""

import builtins
from typing import Annotated, Literal

from msgspec import Meta

from affray.events.commands.actions import Action
from affray.events.commands.base import Command
from affray.events.profile import Armour, ArmourWeight, Names, Weapon
from affray.events.values import (
    MAX_LIST,
    MAX_WOUNDS,
    MAX_YARDS,
    Bonus,
    Characteristic,
    Count,
    Location,
    Name,
    Percent,
    Text,
    Value,
    Whos,
    Wounds,
)

Against = Annotated[tuple[Literal["fear", "terror", "poison", "magic"], ...], Meta(max_length=4)]


class Verb(Command, frozen=True, kw_only=True):
    """It costs no action, and works before the start and after the end too."""

    who: Whos
    """One combatant, or several in the order in which they are dealt with."""
    reason: Text = ""


class RollTest(Verb, frozen=True, kw_only=True, tag="test"):
    """Call for a test of a characteristic or a skill."""

    characteristic: Characteristic | None = None
    skill: Name | None = None
    modifier: Bonus = 0
    tags: Against = ()
    """What it is against, for the talents that help or make immune."""


class UseSkill(Action, frozen=True, kw_only=True, tag="use_skill"):
    """Do anything else, with a test if one is named."""

    text: Annotated[Text, Meta(pattern=r"\S")]
    """What is done, as everyone will read it."""
    halves: Count = 1
    """The half actions that it takes."""
    characteristic: Characteristic | None = None
    skill: Name | None = None
    modifier: Bonus = 0
    tags: Against = ()
    """What it is against, for the talents that help or make immune."""


class Damage(Verb, frozen=True, kw_only=True, tag="damage"):
    """Deal a hit from nobody, such as a trap or a falling beam."""

    damage: Bonus | None = None
    """Added to a d10."""
    total: Wounds | None = None
    """In place of a roll: the whole damage, before Toughness and armour."""
    location: Location | None = None
    """Left out, it is rolled."""
    ignore: Annotated[tuple[Literal["armour", "toughness"], ...], Meta(max_length=2)] = ()
    kind: Literal["fire", "magic"] | None = None


class Fall(Verb, frozen=True, kw_only=True, tag="fall"):
    """Make someone fall from a height. Nobody's turn changes."""

    yards: Annotated[float, Meta(ge=0.1, le=MAX_YARDS)]


class ProfileChanges(Value, frozen=True, kw_only=True):
    """Any of a profile's fields. Each that is given replaces the old one."""

    ws: Percent | None = None
    bs: Percent | None = None
    s: Percent | None = None
    t: Percent | None = None
    ag: Percent | None = None
    int: Percent | None = None
    wp: Percent | None = None
    fel: Percent | None = None
    a: Count | None = None
    w: Annotated[builtins.int, Meta(ge=1, le=MAX_WOUNDS)] | None = None
    m: Count | None = None
    fly: Count | None = None
    mag: Count | None = None
    fate: Count | None = None
    insanity: Count | None = None
    skills: Names | None = None
    mastery: Annotated[dict[Name, Count], Meta(max_length=MAX_LIST)] | None = None
    talents: Names | None = None
    spells: Names | None = None
    doses: Annotated[dict[Name, Count], Meta(max_length=MAX_LIST)] | None = None
    kinds: Names | None = None
    in_hand: Count | None = None
    armour_weight: ArmourWeight | None = None
    armour_basic: bool | None = None
    notes: Annotated[tuple[Text, ...], Meta(max_length=MAX_LIST)] | None = None
    name: Name | None = None
    sb: Count | None = None
    tb: Count | None = None
    armour: Armour | Name | Names | None = None
    armour_includes_scales: bool | None = None
    weapons: Annotated[tuple[Name | Weapon, ...], Meta(max_length=MAX_LIST)] | None = None


class Amend(Verb, frozen=True, kw_only=True, tag="amend"):
    """Change someone's profile or name. Wounds left stay, up to the new maximum."""

    profile: ProfileChanges = ProfileChanges()
    name: Name | None = None
