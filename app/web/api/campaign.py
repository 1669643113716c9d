"""Between fights: prepared encounters, and the backup."""

import asyncio
from typing import Any

from litestar import Response, delete, get, post
from litestar.params import FromQuery
from msgspec import Struct

from affray.campaign.backup import write_backup
from affray.campaign.prepared import Prepared, PreparedEncounters
from affray.events.refusal import Refusal
from affray.events.store import Store
from affray.events.values import Name, Value
from affray.roster.storage import Roster
from affray.web.auth.access import Injected, gm_only
from affray.web.bodies import read_json
from affray.web.errors import BAD_REQUEST, AnyRequest
from affray.web.services import Services
from affray.workers.clock import timestamp

_MAX_PARTS_BYTES = 4 * 1024 * 1024


class ToPrepare(Value, frozen=True):
    """An encounter to keep: either a fight that has not started, or commands and a map."""

    name: Name
    encounter: Name | None = None
    players: bool = False
    """Keep that fight's players' characters too."""
    commands: tuple[dict[str, Any], ...] = ()
    """As in a script. A first `open` gives the options, and a `join` may name the roster."""
    map: Name | None = None
    """The name of a kept map."""
    replace: bool = False


class ToStart(Value, frozen=True):
    """A prepared encounter to open as a new fight."""

    name: Name
    encounter: Name | None = None
    """By default the same name, numbered if that is taken."""
    party: Name | None = None


class Started(Struct):
    """The new fight, which is ready for `start`."""

    encounter: str
    seq: int


@get("/api/prepared", guards=[gm_only], sync_to_thread=True)
def list_prepared(services: Injected[Services]) -> list[Prepared]:
    """The prepared encounters, by name."""
    return PreparedEncounters(services.store).all()


@post("/api/prepared", guards=[gm_only], body=ToPrepare)
async def prepare(request: AnyRequest, services: Injected[Services]) -> Prepared:
    """Keep an encounter, to start later or again. Nothing of it is published."""
    given = await read_json(request, ToPrepare, _MAX_PARTS_BYTES)
    return await asyncio.to_thread(_keep, services.store, given)


def _keep(store: Store, given: ToPrepare) -> Prepared:
    shelf, name = PreparedEncounters(store), given.name
    if (given.encounter is None) == (not given.commands and given.map is None):
        raise Refusal(BAD_REQUEST, "Give a fight to keep, or else commands, a map or both.")
    if given.encounter is None:
        return shelf.keep_parts(name, given.commands, map=given.map, overwrite=given.replace)
    return shelf.keep_fight(name, given.encounter, players=given.players, overwrite=given.replace)


@post("/api/prepared/start", guards=[gm_only], body=ToStart)
async def start_prepared(request: AnyRequest, services: Injected[Services]) -> Started:
    """Open a new fight from a prepared encounter, whole or not at all."""
    given, store = await read_json(request, ToStart), services.store
    start = PreparedEncounters(store).start
    name = await asyncio.to_thread(start, given.name, given.encounter, given.party)
    return Started(name, await asyncio.to_thread(store.length, name))


@delete("/api/prepared", guards=[gm_only], sync_to_thread=True)
def remove_prepared(services: Injected[Services], name: FromQuery[str]) -> None:
    """Remove a prepared encounter."""
    PreparedEncounters(services.store).remove(name)


@get(
    "/api/backup",
    guards=[gm_only],
    sync_to_thread=True,
    answer=bytes,
    media_type="application/gzip",
)
def read_backup(services: Injected[Services]) -> Response[bytes]:
    """The file that `affray backup` writes. `X-Left-Out` counts fights that could not be read."""
    written = write_backup(services.store, Roster())
    headers = {
        "Content-Disposition": f'attachment; filename="backup-{timestamp()[:10]}.affray"',
        "X-Left-Out": str(len(written.left_out)),
    }
    return Response(written.data, headers=headers)


ROUTES = (list_prepared, prepare, start_prepared, remove_prepared, read_backup)
