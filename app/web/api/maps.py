"""Maps: read one, keep it, load it into a fight, and serve its picture."""

import asyncio
from functools import partial
from http import HTTPStatus
from typing import Any, Literal

from litestar import Response, delete, get, post
from litestar.params import FromQuery
from msgspec import Struct

from affray.events.refusal import Refusal
from affray.events.terrain import Feature
from affray.fights.reading import read_log
from affray.maps.battlemap import BattleMap
from affray.maps.kept import KeptMaps, MapSummary
from affray.maps.loading import load_map, map_of, picture_of
from affray.maps.pictures import MEDIA_TYPE, Pictures, pictures_in, small_copy
from affray.maps.reading import MAX_FILE_BYTES, MapFile, Scale, check_file_size, read_map
from affray.web.auth.access import FIGHT, Injected, RequestedFight, gm_only
from affray.web.bodies import read_body
from affray.web.errors import BAD_REQUEST, AnyRequest, status_of
from affray.web.schemas.messages import CommandAnswer
from affray.web.services import Services

Size = Literal["large", "small"]
_PICTURE: dict[str, Any] = {"media_type": MEDIA_TYPE, "answer": bytes, "sync_to_thread": True}


class MapContents(Struct):
    """What a map's file holds."""

    size: tuple[float, float]
    """Its width and height, in yards."""
    features: tuple[Feature, ...]


@post("/api/maps/read", guards=[gm_only], status_code=200, body=bytes)
async def read_map_file(
    request: AnyRequest,
    square: FromQuery[float | None] = None,
    across: FromQuery[float | None] = None,
    offset_x: FromQuery[float] = 0,
    offset_y: FromQuery[float] = 0,
) -> MapContents:
    """Read a Universal VTT file, or a picture and its scale. Stores nothing."""
    file = await _upload(request, Scale(square, across, (offset_x, offset_y)))
    return MapContents(file.size, file.features)


@get("/api/maps", guards=[gm_only], sync_to_thread=True)
def list_maps(services: Injected[Services]) -> list[MapSummary]:
    """The kept maps, and those that come with Affray."""
    return KeptMaps(services.store).all()


@post("/api/maps", guards=[gm_only], status_code=200, body=bytes)
async def keep_map(
    request: AnyRequest,
    services: Injected[Services],
    name: FromQuery[str],
    replace: FromQuery[bool] = False,
    encounter: FromQuery[str | None] = None,
    square: FromQuery[float | None] = None,
    across: FromQuery[float | None] = None,
    offset_x: FromQuery[float] = 0,
    offset_y: FromQuery[float] = 0,
) -> MapSummary:
    """Keep the file in the body under a name, or with no body the terrain of `encounter`."""
    if encounter is None:
        file = await _upload(request, Scale(square, across, (offset_x, offset_y)))
        battlemap = await asyncio.to_thread(file.encoded)
    else:
        await _no_upload(request)
        battlemap = await asyncio.to_thread(_terrain_of, services, encounter)
    return await asyncio.to_thread(KeptMaps(services.store).keep, name, battlemap, replace=replace)


@delete("/api/maps", guards=[gm_only], sync_to_thread=True)
def remove_map(services: Injected[Services], name: FromQuery[str]) -> None:
    """Remove a kept map. Fights that used it do not change."""
    KeptMaps(services.store).remove(name)


@get("/api/maps/picture", guards=[gm_only], **_PICTURE)
def read_kept_picture(
    services: Injected[Services], name: FromQuery[str], size: FromQuery[Size] = "large"
) -> Response[bytes]:
    """The picture of a kept or shipped map."""
    webp = KeptMaps(services.store).get(name).webp
    return _picture(small_copy(webp) if webp and size == "small" else webp)


@post(f"{FIGHT}/map", guards=[gm_only], status_code=200, body=bytes, answer=CommandAnswer)
async def load_map_into_fight(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    kept: FromQuery[str | None] = None,
    add: FromQuery[bool] = False,
    id: FromQuery[str | None] = None,
    expect_seq: FromQuery[int | None] = None,
    square: FromQuery[float | None] = None,
    across: FromQuery[float | None] = None,
    offset_x: FromQuery[float] = 0,
    offset_y: FromQuery[float] = 0,
) -> Response[Any]:
    """Load the file in the body, or with no body the map named by `kept`, as one command.

    It replaces the fight's terrain, unless `add` is set. With an `id`, it is safe to send again.
    """
    if kept is None:
        file = await _upload(request, Scale(square, across, (offset_x, offset_y)))
        battlemap = await asyncio.to_thread(file.encoded)
    else:
        await _no_upload(request)
        battlemap = await asyncio.to_thread(KeptMaps(services.store).get, kept)
    load = partial(load_map, add=add, id=id, expect_seq=expect_seq)
    result = await asyncio.to_thread(load, services.handler, fight.name, battlemap)
    if result.before and result.commit:
        services.streams.pass_on(fight.name, result.commit, after=result.before.last)
    status = status_of(result.error) if result.error else HTTPStatus.OK
    return Response(result.answer(), status_code=status)


@get(f"{FIGHT}/picture", **_PICTURE)
def read_picture(
    services: Injected[Services],
    fight: Injected[RequestedFight],
    hash: FromQuery[str | None] = None,
    size: FromQuery[Size] = "large",
) -> Response[bytes]:
    """The picture under the fight, or by its `hash` one that the fight had earlier."""
    picture = picture_of(services.current(fight.name).state)
    present = picture.hash if picture else None
    wanted = hash or present
    if not wanted or (wanted != present and wanted not in _earlier_pictures(services, fight)):
        return _picture(None)
    pictures = Pictures(services.store)
    return _picture(pictures.get_small(wanted) if size == "small" else pictures.get(wanted))


async def _upload(request: AnyRequest, scale: Scale) -> MapFile:
    check_file_size(request.content_length or 0)
    return await asyncio.to_thread(read_map, await read_body(request, MAX_FILE_BYTES), scale)


async def _no_upload(request: AnyRequest) -> None:
    if await read_body(request):
        problem = "The request names a map, and holds a file as well."
        raise Refusal(BAD_REQUEST, problem, "Send one or the other.")


def _terrain_of(services: Services, encounter: str) -> BattleMap:
    return map_of(services.store, services.current(encounter).state)


def _earlier_pictures(services: Services, fight: RequestedFight) -> set[str]:
    return pictures_in(read_log(services.store, fight.name), fight.audience)


def _picture(webp: bytes | None) -> Response[bytes]:
    if webp is None:
        raise Refusal("unknown_picture", "There is no such picture.", "The GM can load it again.")
    return Response(webp, media_type=MEDIA_TYPE)


ROUTES = (
    *(read_map_file, list_maps, keep_map, remove_map, read_kept_picture),
    *(load_map_into_fight, read_picture),
)
