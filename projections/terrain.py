"""The terrain that an audience may see. To players, a hidden door is a wall in every byte."""

from msgspec import Struct

from affray.core.geometry.terrain import Terrain, as_players_know
from affray.core.state import State
from affray.events import outcomes as e
from affray.events.terrain import Feature, Picture
from affray.projections.visibility.audience import Audience


class TerrainView(Struct, frozen=True):
    """The battlefield. Where areas overlap, the later in the list is on top."""

    version: str | None
    """The state's `terrain`. While that stays the same, so does all of this."""
    features: tuple[Feature, ...]
    picture: Picture | None


def terrain_for(state: State, audience: Audience) -> TerrainView:
    if state.terrain is None:
        return TerrainView(None, (), None)
    known = state.terrain if audience.is_gm else state.terrain.public
    return TerrainView(known.version, known.features, known.picture)


def for_players(event: e.Event, before: Terrain | None) -> e.Event | None:
    """An event as it reads to those who know only the public terrain. None if it is no change."""
    match event:
        case e.TerrainAdded():
            return e.TerrainAdded(tuple(map(as_players_know, event.features)), event.picture)
        case e.TerrainRemoved() if before:
            gone = (as_players_know(before.by_id[name]).id or "" for name in event.ids)
            return e.TerrainRemoved(tuple(gone), event.picture)
        case e.TerrainChanged() if before:
            was = [as_players_know(before.by_id[each.id or ""]) for each in event.features]
            pairs = zip(map(as_players_know, event.features), was, strict=True)
            changed = [(now, old.id or "") for now, old in pairs if now != old]
            return e.TerrainChanged(*zip(*changed, strict=True)) if changed else None
        case e.DoorChanged() if before and before.doors[event.door].hidden:
            return None
    return event
