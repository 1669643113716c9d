"""Sorting the faces of dice into those that a rule reads alike."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

from affray.core.d100 import Contest, Method, RollResult

Faces = tuple[int, ...]

ALL_FACES = {sides: tuple(range(1, sides + 1)) for sides in (10, 100)}


@lru_cache(maxsize=4096)
def grouped(
    faces: Faces, reading: Callable[..., Hashable], more: tuple[Any, ...]
) -> tuple[list[Faces], list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for face in faces:
        groups.setdefault(reading(face, *more), []).append(face)
    return list(map(tuple, groups.values())), list(map(len, groups.values()))


@lru_cache(maxsize=256)
def pools(
    typed: Faces, free: int, reading: Callable[..., Hashable], more: tuple[Any, ...]
) -> tuple[list[Faces], list[int]]:
    """One roll for each reading of several d10s, and how many read so. The last keeps its place."""
    rolls: dict[Hashable, Faces] = {}
    ways: Counter[Hashable] = Counter()
    for others in combinations_with_replacement(ALL_FACES[10], free - 1):
        orders = factorial(free - 1) // prod(map(factorial, Counter(others).values()))
        for last in ALL_FACES[10]:
            roll = (*typed, *others, last)
            ways[read := reading(list(roll), *more)] += orders
            rolls.setdefault(read, roll)
    return list(rolls.values()), list(ways.values())


@lru_cache(maxsize=256)
def highest(dice: tuple[Faces, ...]) -> tuple[list[int], list[int]]:
    ways = Counter([0])
    for faces in dice:
        before, ways = ways, Counter()
        for best, count in before.items():
            for face in faces:
                ways[max(best, face)] += count
    return list(ways), list(ways.values())


@lru_cache(maxsize=256)
def contests(
    mine: Faces, my_target: int, theirs: Faces, their_target: int, method: Method
) -> tuple[list[Contest], list[int]]:
    others = [RollResult(face, their_target) for face in theirs]
    ways = Counter(
        RollResult(face, my_target).against(other, method) for face in mine for other in others
    )
    return list(ways), list(ways.values())
