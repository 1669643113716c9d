"""Who is near whom, and who sees whom, with a map or without. It refuses nothing."""

from affray.core.geometry import geometry_of
from affray.core.space.base import Space
from affray.core.space.mapless import Mapless
from affray.core.space.mapped import Mapped
from affray.core.state import State

__all__ = ["Space", "space_of"]

_EMPTY_MAP, _MAPLESS = Mapped(geometry_of(None)), Mapless(geometry_of(None))


def space_of(state: State) -> Space:
    if state.terrain is not None:
        return Mapped(geometry_of(state.terrain), has_terrain=True)
    return _MAPLESS if state.mapped is False else _EMPTY_MAP
