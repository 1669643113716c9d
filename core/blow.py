"""One blow or shot, as the rules and the predicates of effects see it."""

from typing import Literal

from msgspec import Struct

from affray.core.d100 import RollResult, TargetNumber
from affray.core.state import Combatant, Item
from affray.events.profile import Weapon
from affray.events.values import Intent, Location, Modifier, RangeBand

UNARMED = Weapon("unarmed", -4, plus_sb=True, qualities=("unarmed",))


class Blow(Struct, kw_only=True):
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    action: str
    """The type of the command that it is part of, or `free_attack`."""
    item: Item | None = None
    """None for a fist or a spell."""
    intent: Intent = "damage"
    called_shot: Location | None = None
    circumstances: tuple[str, ...] = ()
    used_as: str | None = None
    band: RangeBand = "short"
    modifiers: tuple[Modifier, ...] = ()
    """What the action itself adds to the roll to hit."""
    tags: tuple[str, ...] = ()
    """What its harm is, such as `magic` or `fire`."""

    @property
    def ranged(self) -> bool:
        return self.weapon.range is not None

    @property
    def unarmed(self) -> bool:
        return "unarmed" in self.weapon.qualities

    @property
    def spell(self) -> bool:
        return "spell" in self.weapon.qualities

    @property
    def target_unaware(self) -> bool:
        return "unaware" in self.circumstances or self.target.has("surprised")

    @property
    def aimed(self) -> bool:
        """At extreme range the aim only makes the shot possible (SHT-2)."""
        steady = self.action == "standard_attack" and self.band != "extreme"
        return steady and self.attacker.has("aiming")


class Hit(Struct, frozen=True):
    """A blow that has landed."""

    blow: Blow
    location: Location | None = None
    """None until `roll`, or else a `location` die, finds it."""
    confirm_fury: TargetNumber | None = None
    """None where there can be no Ulric's Fury."""
    ignore: tuple[str, ...] = ()
    """Any of `toughness`, `armour` and `mundane_armour`."""
    roll: RollResult | None = None
    """The roll to hit, if there was one."""


class Defence(Struct, frozen=True):
    """One way of stopping a blow."""

    kind: Literal["dodge", "parry"]
    weapon: Weapon | None = None
