"""Hit locations (ATK-2)."""

from bisect import bisect_left

from affray.events.values import LOCATIONS, Location

_HIGHEST_ROLLS = (15, 35, 55, 80, 90, 100)


def location_of(roll: int) -> Location:
    return LOCATIONS[bisect_left(_HIGHEST_ROLLS, roll)]


def location_of_hit(roll: int) -> Location:
    return location_of(with_digits_swapped(roll))


def with_digits_swapped(roll: int) -> int:
    tens, units = divmod(roll, 10)
    return 100 if roll == 100 else units * 10 + tens
