"""The ways to aim a spell, and whom each would reach."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist
from typing import NamedTuple

from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.geometry.plane import along, point
from affray.core.magic.targeting import caught_by
from affray.core.sides import are_allies, are_enemies, fighting
from affray.core.space.templates import RADII, template_at
from affray.core.state import Combatant
from affray.events.content.records import Targeting
from affray.events.outcomes import Shape
from affray.events.values import MAX_YARDS, Point

_MOST_TRIED = 5
_PARTLY = 0.6  # The rest escape on an Agility test.


class Way(NamedTuple):
    fields: Fields
    """For the command."""
    reached: Sequence[tuple[Combatant, float]]
    """Each with the chance that it gets to him."""
    walk_to: Combatant | None = None
    """An ally whom he must first go to."""


class Aimer:
    """One caster's view of the fight. Hidden foes are no part of it."""

    def __init__(self, ctx: Context, caster: Combatant) -> None:
        self._ctx, self._caster, self._space = ctx, caster, ctx.space
        self._known = sorted(
            (
                one
                for one in ctx.state.combatants.values()
                if one.alive and not (one.hidden and are_enemies(caster, one))
            ),
            key=lambda one: self._space.distance(caster, one),
        )
        self.foes = [one for one in self._known if are_enemies(caster, one) and fighting(one)]
        self.engaged = any(self._space.in_reach(caster, foe) for foe in self.foes)
        self._allies = [one for one in self._known if are_allies(caster, one)]
        self._templates: dict[tuple[Shape, bool], list[Way]] = {}

    def ways(self, target: Targeting) -> Iterator[Way]:
        caster, limit = self._caster, target.range or MAX_YARDS
        if target.kind == "self":
            yield Way({}, [(caster, 1)])
        elif target.kind == "allies":
            near = self._within(self._allies, limit)
            yield Way({}, [(one, 1) for one in near if one is not caster or not target.others_only])
        elif target.template:
            key = target.template, target.on_caster
            if key not in self._templates:
                self._templates[key] = list(self._placings(*key))
            yield from self._templates[key]
        elif target.kind == "touch":
            yield from self._touches(target)
        elif target.kind in ("one", "several"):
            for one in self._within(self._allies if target.friendly else self.foes, limit):
                if one is not caster or not (target.others_only or target.missile):
                    yield Way({"target": one.who}, [(one, 1)])

    def _within(self, some: list[Combatant], yards: float) -> list[Combatant]:
        near = (one for one in some if self._space.distance(self._caster, one) <= yards)
        return [one for one in near if not self._space.hidden_by(self._caster, one)][:_MOST_TRIED]

    def _touches(self, target: Targeting) -> Iterator[Way]:
        caster = self._caster
        a_move = 2 * caster.sheet.m + 2
        for one in self._within(self._allies if target.friendly else self.foes, a_move):
            fields, chance = {"target": one.who}, 1 if target.friendly else caster.sheet.ws / 100
            if one is caster and target.others_only:
                continue
            if one is caster or self._space.in_reach(caster, one):
                yield Way(fields, [(one, chance)])
            elif target.friendly and not (self.engaged or one.aloft) and caster.halves > 1:
                yield Way(fields, [(one, 0.8)], walk_to=one)

    def _placings(self, shape: Shape, on_caster: bool) -> Iterator[Way]:
        caster, from_caster = self._caster, on_caster or shape == "cone"
        at_risk = [one for one in self._known if not (from_caster and one is caster)]
        if caster.at is None:
            yield from self._melees(at_risk, [caster] if on_caster else self.foes[:_MOST_TRIED])
            return
        for at, foe in [(caster.at, caster)] if on_caster else self._centres(shape):
            if shape == "cone" and at == caster.at:
                continue
            altitude = (caster if from_caster else foe).altitude
            caught = caught_by(self._ctx, template_at(shape, caster.at, at, altitude), at_risk)
            fields: Fields = {} if on_caster else {"at": at}
            fields |= {"altitude": altitude} if foe.aloft and not from_caster else {}
            yield Way(fields, [(one, 1 if wholly else _PARTLY) for one, wholly in caught])

    def _melees(self, at_risk: list[Combatant], centres: list[Combatant]) -> Iterator[Way]:
        """Ruling: with no map, a template on someone covers all who are beside him."""
        for centre in centres:
            under = [one for one in at_risk if one is centre or one.who in centre.engaged]
            yield Way({"targets": tuple(one.who for one in under)}, [(one, 1) for one in under])

    def _centres(self, shape: Shape) -> Iterator[tuple[Point, Combatant]]:
        """On a foe, between two, or behind one as seen from the nearest who must be spared."""
        foes = [(foe.at, foe) for foe in self.foes[:_MOST_TRIED] if foe.at]
        yield from foes
        radius = RADII.get(shape, 2)
        for (one, foe), (other, _) in combinations(foes, 2):
            if dist(one, other) <= 2 * radius + 2:
                yield point((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), foe
        spared = [one.at for one in self._known if one.at and not are_enemies(self._caster, one)]
        for at, foe in foes if shape != "cone" else ():
            nearest = min(spared, key=lambda friend: dist(friend, at))
            if 0 < dist(nearest, at) < radius + 1:
                yield along(at, nearest, 1 - radius), foe
