"""Blows, weapons and harm."""

from typing import Literal

from affray.events.outcomes.base import Event
from affray.events.profile import Weapon
from affray.events.values import Intent, Location, Modifier, Place


class Attacked(Event, frozen=True, tag="attacked"):
    """One blow or shot was aimed; its dice follow."""

    who: str
    target: str
    weapon: str
    ranged: bool = False
    free: bool = False
    """A free attack on someone leaving melee."""
    intent: Intent = "damage"
    automatic: bool = False
    """There is no roll to hit."""


class Defended(Event, frozen=True, tag="defended"):
    """A dodge or parry was used up for the round."""

    who: str
    defence: Literal["dodge", "parry"]
    stopped: bool


class Damaged(Event, frozen=True, tag="damaged"):
    """Harm was done, or shrugged off. `total` less `soak` is `wounds_lost`, not below 0."""

    who: str
    total: int
    location: Location | None
    wounds_lost: int
    wounds: int
    cause: str
    """A weapon or spell, or `fall` or `fire`."""
    by: str | None = None
    dice: tuple[int, ...] = ()
    bonuses: tuple[Modifier, ...] = ()
    """With `dice`, these add up to `total`."""
    soak: tuple[Modifier, ...] = ()
    fury: bool = False
    fiery: bool = False
    """It burns, though its cause is not `fire` itself."""


class CriticalHit(Event, frozen=True, tag="critical_hit"):
    """A blow took more Wounds than were left."""

    who: str
    value: int
    effect: int
    rule: str
    """The result that applies, such as `ARM-3`; `CRT-3` is Sudden Death."""
    location: Location | None = None
    by: str | None = None


class Died(Event, frozen=True, tag="died"):
    """A combatant died."""

    who: str
    cause: str
    by: str | None = None


class WoundsSet(Event, frozen=True, tag="wounds_set"):
    """Wounds changed by something other than damage."""

    who: str
    wounds: int
    change: int
    cause: Literal["heal", "ruling", "fate"]
    revived: bool = False


class ArmourDented(Event, frozen=True, tag="armour_dented"):
    """A location lost an Armour Point."""

    who: str
    location: Location
    points: int


WeaponCause = Literal[
    "drawn",
    "stowed",
    "dropped",
    "fired",
    "reloading",
    "reloaded",
    "jammed",
    "destroyed",
    "broken",
    "conjured",
    "vanished",
]


class WeaponChanged(Event, frozen=True, tag="weapon_changed"):
    """Something happened to a weapon; this is how it stands now."""

    who: str
    slot: int
    """Its index in the sheet's weapons, or beyond them for one that was conjured."""
    weapon: str
    cause: WeaponCause
    place: Place
    shots: int = 0
    progress: int = 0
    """Half actions spent on reloading so far."""
    jammed: bool = False
    becomes: Weapon | None = None
