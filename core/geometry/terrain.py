"""A fight's terrain as the state holds it, and as players know it."""

from __future__ import annotations

from functools import cached_property
from hashlib import blake2b

from msgspec import Struct, msgpack

from affray.events.terrain import Area, Door, Feature, Picture, Wall


class Terrain(Struct, frozen=True, dict=True):
    """The features in the order of adding, each with an id, and the picture under them."""

    features: tuple[Feature, ...] = ()
    picture: Picture | None = None

    def __bool__(self) -> bool:
        return bool(self.features) or self.picture is not None

    @cached_property
    def by_id(self) -> dict[str, Feature]:
        return {each.id or "": each for each in self.features}

    @cached_property
    def doors(self) -> dict[str, Door]:
        return {each.id or "": each for each in self.features if isinstance(each, Door)}

    @cached_property
    def version(self) -> str:
        """Equal for equal terrain, so it keys a cache and tells a page when to draw again."""
        return _digest((self.features, self.picture), 12)

    @cached_property
    def public(self) -> Terrain:
        """What players get: a hidden door is a wall. It has the same geometry."""
        return Terrain(tuple(map(_public, self.features)), self.picture)


def _public(feature: Feature) -> Feature:
    if isinstance(feature, Area) or (isinstance(feature, Door) and not feature.hidden):
        return feature
    height = feature.height if isinstance(feature, Wall) else None
    # Every wall is named for its shape, since the GM's own id could tell which is a door.
    name = f"wall-{_digest((feature.points, height), 6)}"
    return Wall(id=name, points=feature.points, height=height)


def _digest(value: object, size: int) -> str:
    return blake2b(msgpack.encode(value), digest_size=size).hexdigest()
