"""Keeps what has been worked out about each terrain, outside the state."""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

from affray.core.geometry.flat import Geometry
from affray.core.geometry.terrain import Terrain
from affray.events.terrain import MAX_SEGMENTS, count_segments

V = TypeVar("V")


class Cache(Generic[V]):
    """Drops its oldest entries once their sizes add up to more than `capacity`."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._values: dict[Hashable, V] = {}
        self._sizes: dict[Hashable, int] = {}
        self._lock = Lock()
        self.get = self._values.get

    def put(self, key: Hashable, value: V, size: int = 1) -> V:
        with self._lock:
            self._room += self._sizes.pop(key, 0) - size
            while self._room < 0 and self._sizes:
                oldest = next(iter(self._sizes))
                self._room += self._sizes.pop(oldest)
                del self._values[oldest]
            self._values[key], self._sizes[key] = value, size
        return value


_FLAT = Geometry()
_SMALLEST = 500  # However few its segments, a battlefield remembers paths and sight lines.
_BATTLEFIELDS: Cache[Geometry] = Cache(3 * MAX_SEGMENTS)


def geometry_of(terrain: Terrain | None) -> Geometry:
    if terrain is None:
        return _FLAT
    # Built from what players know, so that no answer can give a hidden door away.
    public = terrain.public
    if known := _BATTLEFIELDS.get(public.version):
        return known
    from affray.core.geometry.battlefield import Battlefield

    size = _SMALLEST + count_segments(public.features)
    return _BATTLEFIELDS.put(public.version, Battlefield(public), size)
