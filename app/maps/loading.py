"""Load a map into a fight, and take a fight's terrain as a map."""

import secrets

from affray.core.state import State
from affray.events.commands.parsing import read_command
from affray.events.commands.terrain import AddTerrain
from affray.events.refusal import Refusal
from affray.events.store import Store
from affray.events.terrain import Picture
from affray.maps.battlemap import BattleMap, Layout
from affray.maps.pictures import Pictures
from affray.workers.handler import Handler
from affray.workers.handler.request import Request, decide_next
from affray.workers.handler.result import CommandResult


def load_map(
    handler: Handler,
    encounter: str,
    battlemap: BattleMap,
    *,
    add: bool = False,
    id: str | None = None,
    expect_seq: int | None = None,
) -> CommandResult:
    """One command, which one undo takes back. Without `add`, it replaces the fight's terrain."""
    layout, webp = battlemap
    command = AddTerrain(
        features=layout.features,
        picture=layout.picture,
        clear=not add,
        id=id,
        expect_seq=expect_seq,
    )
    pictures = Pictures(handler.store)
    # The picture goes first, so that no screen hears of one that is not there yet.
    if webp and _would_accept(handler, encounter, command):
        pictures.put(webp)
    result = handler.handle(encounter, command)
    if webp and result.ok:
        pictures.put(webp)  # In case the fight changed after the trial.
    return result


def map_of(store: Store, state: State) -> BattleMap:
    """A fight's terrain as it now stands, with its doors as they are."""
    terrain = state.terrain
    if not terrain or not (terrain.features or terrain.picture):
        raise Refusal("no_terrain", "That fight has no terrain.", "Load or draw some first.")
    return Pictures(store).add_to(Layout(terrain.features, terrain.picture))


def picture_of(state: State) -> Picture | None:
    return state.terrain.picture if state.terrain else None


def _would_accept(handler: Handler, encounter: str, command: AddTerrain) -> bool:
    try:
        request = Request(encounter, read_command(command), secrets.token_hex(8))
        decide_next(request, handler.current(encounter), history=list)
    except Refusal:
        return False
    return True
