"""Rest between fights: natural healing (HEA-1) and a new day's Fortune (FAT-1)."""

from msgspec.structs import replace

from affray.core.effects.facts import HEAVILY_WOUNDED
from affray.events.profile import Carried

_WEEK = 7


def rested(carried: Carried, full_wounds: int, days: int) -> Carried:
    """The heavily wounded heal a Wound a week, and others a Wound a day.

    Ruling: days short of a week count towards the next rest, and rest treats no injury.
    """
    wounds = full_wounds if carried.wounds is None else min(carried.wounds, full_wounds)
    days += carried.days_rested if wounds <= HEAVILY_WOUNDED else 0
    while wounds < full_wounds and days >= (needed := _WEEK if wounds <= HEAVILY_WOUNDED else 1):
        wounds, days = wounds + 1, days - needed
    # With no Fortune carried, joining a fight gives him the day's.
    return replace(carried, wounds=wounds, fortune=None, days_rested=days * (wounds < full_wounds))
