"""The dice of one hit, gathered into the few groups that leave the fight in different states.

A location, damage, Ulric's Fury and a critical hit can fall in hundreds of ways. The rule is run
once for each group, on the faces of one way that stands for the rest.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from affray.core import effects
from affray.core.blow import Hit
from affray.core.context import Context
from affray.core.d100 import total
from affray.core.pairs import other_half
from affray.core.rules import damage, wounds
from affray.core.state import Combatant
from affray.core.tables.criticals import COLUMNS, MAX_VALUE, column_of, effect_of
from affray.events.commands.actions import Charge, StandardAttack
from affray.events.commands.tactics import AllOutAttack, GuardedAttack
from affray.events.values import Location, TypedDice

LONGEST_FURY = 300
"""The sum to which a Fury is followed, if more could still make a difference."""
FURY_TAIL = Fraction(64, 9)
"""By how much a 10, with all the dice that it earns, exceeds a 9 on average."""

_ONE_BLOW = (StandardAttack, AllOutAttack, GuardedAttack, Charge)


class Place(NamedTuple):
    """Where a hit may land."""

    location: Location | None
    weight: int
    face: int
    """One that lands it there."""


class Roll(NamedTuple):
    """Damage dice that have one sum."""

    weight: int
    total: int
    faces: TypedDice
    cut_short: bool = False
    """Its last die is a 9 that stands for a 10, and so for all the dice after it."""


@dataclass(slots=True)
class Group:
    place: Place
    faces: TypedDice
    lost: int
    """The Wounds that these faces take."""
    weight: int = 0
    all_lost: int = 0
    cut_short: int = 0

    @property
    def surplus(self) -> Fraction:
        """What the group takes on average, beyond `lost`."""
        return (self.all_lost + self.cut_short * FURY_TAIL) / self.weight - self.lost


class Reckoning:
    """What a hit would do, for any location and any sum of its dice."""

    def __init__(self, ctx: Context, hit: Hit, places: Sequence[Place]) -> None:
        target = hit.blow.target
        self._ctx, self._hit = ctx, hit
        self._victim = wounds.martyr_for(ctx, target) or target
        harms = {place: damage.harm_of(ctx, hit, place.location, ()) for place in places}
        self._harm = harms[places[0]]
        self._immune = effects.immunity(ctx.state, target, ("harm", *self._harm.tags)) is not None
        self._added = {at: total(harm.bonuses) - total(harm.soak) for at, harm in harms.items()}
        worst = self._victim.wounds + max(1, MAX_VALUE - self._harm.critical_bonus)
        self.enough = 0 if self._immune else worst - min(self._added.values())
        """From this sum of the dice on, more changes only the count of Wounds lost."""

    def groups(self) -> list[Group]:
        ctx, hit, left = self._ctx, self._hit, self._victim.wounds
        fury = damage.fury_test(ctx, hit)
        rolls = _rolls(
            damage.tries(ctx, hit.blow),
            None if fury is None else max(0, min(100, fury.value)),
            max(0, damage.dice_taken(ctx, hit.blow)),
            min(self.enough, LONGEST_FURY),
        )
        last = self._victim is hit.blow.target and _is_the_last_harm(ctx, hit)
        value_of = cache(lambda by: wounds.critical_value(ctx, self._victim, by, self._harm))
        found: dict[Hashable, Group] = {}
        for place, added in self._added.items():
            for roll in rolls:
                lost = 0 if self._immune else max(0, roll.total + added)
                value = value_of(lost - left) if lost > left else 0
                if value > 0:
                    ways = _criticals(value, place.location, last, ctx.options.sudden_death_line)
                else:
                    ways = [(lost > 0 if last else min(lost, left + 1), 100, 0)]
                for key, tens, face in ways:
                    if key not in found:
                        faces = roll.faces | ({"critical": (face,)} if face else {})
                        found[key] = Group(place, faces, lost)
                    group, weight = found[key], place.weight * roll.weight * tens
                    group.weight += weight
                    group.all_lost += weight * lost
                    group.cut_short += weight if roll.cut_short and lost else 0
        return list(found.values())


def _is_the_last_harm(ctx: Context, hit: Hit) -> bool:
    """Whether nothing can follow that depends on how badly the target is hurt, if he lives."""
    command, blow, state = ctx.command, hit.blow, ctx.state
    if not isinstance(command, _ONE_BLOW) or blow.action != command.tag:
        return False
    keys = (
        *effects.index_of(state, blow.attacker, blow.weapon.qualities).by_key,
        *effects.index_of(state, blow.target).by_key,
    )
    more_to_come = getattr(command, "then_to", None) or any(
        key.startswith("on:") or key in ("can:scatters", "charge_attacks") for key in keys
    )
    return not (more_to_come or _can_fall(ctx, blow.target))


def _can_fall(ctx: Context, who: Combatant) -> bool:
    return bool(who.altitude != "ground" or who.climb or other_half(ctx.state, who))


@cache
def _criticals(
    value: int, location: Location | None, last: bool, sudden_death_line: int
) -> list[tuple[Hashable, int, int]]:
    """Each result of a critical hit, on how many faces, and one of them."""
    faces: dict[Hashable, list[int]] = {}
    for face in range(1, 101):
        number = effect_of(face, value)
        key: Hashable = (location, number)
        if last and location:
            key = (COLUMNS[column_of(location)][number].kills, number >= sudden_death_line)
        faces.setdefault(key, []).append(face)
    return [(key, len(alike), alike[0]) for key, alike in faces.items()]


@lru_cache(maxsize=256)
def _rolls(tries: int, fury: int | None, more_dice: int, enough: int) -> list[Roll]:
    """`fury` is the chance in 100 to confirm one, and `more_dice` are added after it."""
    rolls = [roll for roll in _with_fury(tries, fury, enough) if roll.weight]
    for _ in range(more_dice):
        weights: Counter[tuple[int, bool]] = Counter()
        faces: dict[tuple[int, bool], TypedDice] = {}
        for roll in rolls:
            for face in range(1, 11):
                weights[key := (roll.total + face, roll.cut_short)] += roll.weight
                faces.setdefault(key, roll.faces | {"damage": (*roll.faces["damage"], face)})
        rolls = [Roll(weight, key[0], faces[key], key[1]) for key, weight in weights.items()]
    return rolls


def _with_fury(tries: int, fury: int | None, enough: int) -> Iterator[Roll]:
    deepest = max(1, enough // 10)
    scale = 10**deepest
    for best in range(1, 11):
        ways, faces = best**tries - (best - 1) ** tries, (best,) * tries
        if best < 10 or fury is None:
            yield Roll(ways * 100 * scale, best, {"damage": faces})
            continue
        yield Roll(ways * (100 - fury) * scale, best, {"damage": faces, "fury": (100,)})
        for depth in range(1, deepest + 1):
            weight, tens = ways * fury * scale // 10**depth, (*faces, *(10,) * (depth - 1))
            for face in range(1, 10):
                roll = Roll(weight, 10 * depth + face, {"damage": (*tens, face), "fury": (1,)})
                yield roll
        yield roll._replace(cut_short=True)
