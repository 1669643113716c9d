"""Every version of a fight's terrain that an audience saw, packed for an exported replay."""

from collections.abc import Sequence

from msgspec import Struct

from affray.core.geometry.terrain import Terrain, TerrainEvent
from affray.core.history import standing
from affray.events.commit import Commit
from affray.events.terrain import Feature, Picture
from affray.projections.visibility.audience import Audience


class TerrainEdit(Struct, frozen=True):
    """A version as a change to the one before, so that a door's opening repeats no wall."""

    version: str
    picture: Picture | None
    start: int
    removed: int
    added: tuple[Feature, ...]


def terrain_edits(commits: Sequence[Commit], audience: Audience) -> list[TerrainEdit]:
    terrain = before = Terrain()
    edits, packed = [], set()
    for commit in standing(commits):
        for event in commit.events:
            if isinstance(event, TerrainEvent):
                terrain = terrain.after(event)
        known = terrain if audience.is_gm else terrain.public
        if known and known.version not in packed:
            packed.add(known.version)
            edits.append(_edit(before.features, known))
            before = known
    return edits


def _edit(old: tuple[Feature, ...], terrain: Terrain) -> TerrainEdit:
    new = terrain.features
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    added = new[start : len(new) - end]
    return TerrainEdit(terrain.version, terrain.picture, start, len(old) - start - end, added)


def _shared(one: tuple[Feature, ...], other: tuple[Feature, ...]) -> int:
    """How many features the two begin with alike."""
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
