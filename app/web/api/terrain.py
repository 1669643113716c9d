"""Read a fight's terrain, which its state and its answers leave out."""

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from affray.projections.terrain import TerrainView, terrain_for
from affray.web.auth.access import FIGHT, Injected, RequestedFight
from affray.web.services import Services


class TerrainAt(Struct):
    """A fight's terrain, as the caller may see it."""

    seq: int
    terrain: TerrainView


@get(f"{FIGHT}/terrain", sync_to_thread=True)
def read_terrain(
    services: Injected[Services], fight: Injected[RequestedFight], at: FromQuery[int | None] = None
) -> TerrainAt:
    """The walls, doors, areas and picture now, or as they were at a seq."""
    if at is None:
        now = services.current(fight.name)
        return TerrainAt(now.seq, terrain_for(now.state, fight.audience))
    with services.replay(fight.name, fight.audience) as replay:
        return TerrainAt(at, replay.terrain(at))


ROUTES = (read_terrain,)
