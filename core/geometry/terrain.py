"""A fight's terrain as the state holds it, and as players know it."""

from __future__ import annotations

from functools import cached_property
from hashlib import blake2b
from math import dist

from msgspec import Struct, msgpack
from msgspec.structs import replace

from affray.core.geometry.plane import TOUCH, nearest_on
from affray.events.outcomes import DoorChanged, TerrainAdded, TerrainChanged, TerrainRemoved
from affray.events.terrain import Area, Door, Feature, Picture, Wall
from affray.events.values import Point

TerrainEvent = TerrainAdded | TerrainChanged | TerrainRemoved | DoorChanged


class Terrain(Struct, frozen=True, dict=True):
    """The features in the order of adding, each with an id, and the picture under them."""

    features: tuple[Feature, ...] = ()
    picture: Picture | None = None

    def __bool__(self) -> bool:
        return bool(self.features) or self.picture is not None

    def after(self, event: TerrainEvent) -> Terrain:
        features, picture = self.features, self.picture
        match event:
            case TerrainAdded():
                return Terrain(features + event.features, event.picture or picture)
            case TerrainRemoved():
                gone = set(event.ids)
                left = tuple(each for each in features if each.id not in gone)
                return Terrain(left, None if event.picture else picture)
            case TerrainChanged():
                changed = {each.id: each for each in event.features}
            case DoorChanged():
                changed = {event.door: replace(self.doors[event.door], open=event.open)}
        return Terrain(tuple(changed.get(each.id, each) for each in features), picture)

    @cached_property
    def by_id(self) -> dict[str, Feature]:
        return {each.id or "": each for each in self.features}

    @cached_property
    def doors(self) -> dict[str, Door]:
        return {each.id or "": each for each in self.features if isinstance(each, Door)}

    def doors_near(self, at: Point, yards: float) -> list[Door]:
        """Those less than that far away."""
        x, y = at
        return [
            door
            for door, west, east, south, north in self._door_boxes
            if west - yards < x < east + yards
            and south - yards < y < north + yards
            and dist(at, nearest_on(door.points, at)) < yards - TOUCH
        ]

    @cached_property
    def _door_boxes(self) -> list[tuple[Door, float, float, float, float]]:
        ends = ((door, *door.points) for door in self.doors.values())
        return [(door, min(x, u), max(x, u), min(y, v), max(y, v)) for door, (x, y), (u, v) in ends]

    @cached_property
    def version(self) -> str:
        """Equal for equal terrain, so it keys a cache and tells a page when to draw again."""
        return _digest((self.features, self.picture), 12)

    @cached_property
    def has_secrets(self) -> bool:
        return any(door.hidden for door in self.doors.values())

    @cached_property
    def public(self) -> Terrain:
        """What players get: a hidden door is a wall. It has the same geometry."""
        return Terrain(tuple(map(as_players_know, self.features)), self.picture)


def as_players_know(feature: Feature) -> Feature:
    if isinstance(feature, Area) or (isinstance(feature, Door) and not feature.hidden):
        return feature
    height = feature.height if isinstance(feature, Wall) else None
    # Every wall is named for its shape, since the GM's own id could tell which is a door.
    name = f"wall-{_digest((feature.points, height), 6)}"
    return Wall(id=name, points=feature.points, height=height)


def _digest(value: object, size: int) -> str:
    return blake2b(msgpack.encode(value), digest_size=size).hexdigest()
