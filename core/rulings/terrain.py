"""The GM's changes to the battlefield (TER-1). Each is carried out whole, or refused."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.geometry.terrain import Terrain
from affray.core.rules import doors, holds, riding
from affray.core.rules.footing import check_nobody_is_on_a_wall, placing, settle
from affray.core.rulings.recording import no_change
from affray.core.space.spots import has_a_place, spots_for
from affray.core.state import State
from affray.events.commands.terrain import AddTerrain, ChangeTerrain, RemoveTerrain, SetDoor
from affray.events.outcomes import TerrainAdded, TerrainChanged, TerrainRemoved
from affray.events.refusal import Refusal, suggest
from affray.events.terrain import MAX_SEGMENTS, Door, Feature, count_segments


def add_terrain(ctx: Context, command: AddTerrain) -> None:
    old = _terrain(ctx.state)
    if not (command.features or command.picture or (command.clear and old)):
        raise Refusal("no_change", "There is nothing to add.", "Give a feature.", field="features")
    _check_size([*(() if command.clear else old.features), *command.features])
    if command.clear and old:
        ctx.emit(TerrainRemoved(tuple(old.by_id), picture=old.picture is not None))
    if command.features or command.picture:
        features = tuple(_with_ids(ctx.state, _checked(command.features)))
        ctx.emit(TerrainAdded(features, command.picture))
    _check_tangle(ctx)
    if command.picture and not ctx.state.round:
        _bring_everyone_onto_the_map(ctx)
    _finish(ctx)


def change_terrain(ctx: Context, command: ChangeTerrain) -> None:
    old = _terrain(ctx.state)
    _check_known(old, [each.id for each in command.features], "features")
    changed = {each.id or "": each for each in _checked(command.features)}
    _check_size(list((old.by_id | changed).values()))
    ctx.emit(TerrainChanged(tuple(changed.values())))
    _check_tangle(ctx)
    _finish(ctx)


def remove_terrain(ctx: Context, command: RemoveTerrain) -> None:
    old = _terrain(ctx.state)
    if command.picture and old.picture is None:
        raise no_change("This fight has no picture.")
    if command.ids or not command.picture:
        _check_known(old, command.ids, "ids")
    ctx.emit(TerrainRemoved(tuple(dict.fromkeys(command.ids)), command.picture))
    if not old.doors.keys().isdisjoint(command.ids):
        check_nobody_is_on_a_wall(ctx)  # A wall that the door lay along is whole again.
    settle(ctx)


def set_door(ctx: Context, command: SetDoor) -> None:
    _terrain(ctx.state)
    door = doors.find(ctx.state, command.door)
    if not command.open:
        doors.check_doorway_is_clear(ctx, door)
    doors.swing(ctx, door, command.open)


def _terrain(state: State) -> Terrain:
    if state.mapped is False:
        way_out = "Open a fight with a map, or give the first combatant a position."
        raise Refusal("no_map", "This fight has no map, so it can have no terrain.", way_out)
    return state.terrain or Terrain()


def _check_size(features: Sequence[Feature]) -> None:
    if (segments := count_segments(features)) > MAX_SEGMENTS:
        problem = f"That makes {segments:,} segments, and a fight holds at most {MAX_SEGMENTS:,}."
        raise Refusal("too_much_terrain", problem, "Use a smaller map.", field="features")


def _check_known(terrain: Terrain, ids: Sequence[str | None], field: str) -> None:
    if not ids or None in ids:
        raise Refusal("unknown_feature", "No feature is named.", "Give each one's id.", field=field)
    for name in ids:
        if name is not None and name not in terrain.by_id:
            way_out = suggest(name, list(terrain.by_id)[-500:]) or "This fight has no terrain."
            problem = f'There is no feature called "{name}".'
            raise Refusal("unknown_feature", problem, way_out, field=field)


def _checked(features: Iterable[Feature]) -> Iterator[Feature]:
    from affray.core.geometry.flaws import flaw  # It imports Shapely.

    for index, feature in enumerate(features):
        if problem := flaw(feature):
            which = f'"{feature.id}"' if feature.id else f"that is feature {index + 1}"
            raise Refusal(
                "bad_terrain",
                f"The {feature.kind} {which} {problem}.",
                "Draw it again. An area's corners go in order round its edge.",
                field=f"features[{index}].points",
            )
        # A door that stands open is no secret.
        yield (
            replace(feature, hidden=False)
            if isinstance(feature, Door) and feature.open
            else feature
        )


def _with_ids(state: State, given: Iterable[Feature]) -> Iterator[Feature]:
    """Every kind shares one count, so that the numbers of doors do not betray a hidden one."""
    features, taken = list(given), set(_terrain(state).by_id)
    for index, feature in enumerate(features):
        if feature.id in taken:
            problem = f'There is already a feature called "{feature.id}".'
            way_out = "Give it another id, or none."
            raise Refusal("id_taken", problem, way_out, field=f"features[{index}].id")
        if feature.id is not None:
            taken.add(feature.id)
    for number, feature in enumerate(features, state.features_added + 1):
        if feature.id is None:
            names = (f"{feature.kind}-{number}{f'.{n}' if n else ''}" for n in count())
            yield replace(feature, id=next(name for name in names if name not in taken))
        else:
            yield feature


def _check_tangle(ctx: Context) -> None:
    from affray.core.geometry.flaws import tangle

    if at := tangle(_terrain(ctx.state).features):
        problem = f"Too many lines lie on top of each other, near ({at[0]:g}, {at[1]:g})."
        raise Refusal("too_much_terrain", problem, "Draw that part more simply.", field="features")


def _bring_everyone_onto_the_map(ctx: Context) -> None:
    """Whoever is off a new picture, or under one of its walls, is placed as a newcomer would be."""
    terrain = _terrain(ctx.state)
    for one in sorted(ctx.state.combatants.values(), key=lambda one: one.hidden):
        if not has_a_place(terrain, one.at):
            near = next(iter(spots_for(ctx.state, one.side, 1, hidden=one.hidden)), None)
            step = placing(ctx, one, ctx.space.free_spot(ctx.state, near, hidden=one.hidden))
            holds.disrupt(ctx, one)
            ctx.emit(step)
            riding.move_together(ctx, one, step)


def _finish(ctx: Context) -> None:
    check_nobody_is_on_a_wall(ctx)
    settle(ctx)
