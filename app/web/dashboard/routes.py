"""The page, and the routes that only it uses. None of them is part of the public API."""

import asyncio
import codecs
from functools import cache
from typing import Annotated, Any, Literal

import segno
from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery
from litestar.types import ASGIApp
from msgspec import Meta, Struct

from affray.campaign.labels import TITLES
from affray.events.store.protocol import storable
from affray.events.values import DIE_SIDES
from affray.fights.reading import read_log
from affray.maps.pictures import Pictures
from affray.projections.documents import markdown, totals_csv
from affray.projections.recap import recap
from affray.web.auth.access import Injected, RequestedFight, gm_only
from affray.web.bodies import read_json
from affray.web.dashboard.buttons import buttons
from affray.web.dashboard.export import STATIC, replay_html
from affray.web.dashboard.forms import forms, rulings
from affray.web.dashboard.steps import LiveSteps
from affray.web.dashboard.summary import machines, summary
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.web.sse.response import event_stream
from affray.web.sse.start import resumed

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES[".svg"] = "image/svg+xml"
_IMPORT_MAP = "'sha256-YIYD1hokWJjg4osUdbMhW8anDotAl6NYuEZKt/RCYPk='"  # The one in index.html.
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {_IMPORT_MAP}; style-src 'self'; "
        "connect-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
}


class ShareLink(Struct):
    url: Annotated[str, Meta(pattern=r"^[!-~]{1,2900}$")]


@cache
def _files() -> dict[str, Response[bytes]]:
    """A request only ever picks from this list, so no path of its own reaches the disk."""
    return {
        path.relative_to(STATIC).as_posix(): Response(
            path.read_bytes(), media_type=_TYPES[path.suffix], headers=_HEADERS
        )
        for path in STATIC.rglob("*")
        if path.suffix in _TYPES
    }


@get(["/", "/static/{name:path}"], include_in_schema=False)
async def page(name: FromPath[str] = "index.html") -> Response[bytes]:
    if found := _files().get(name.lstrip("/")):
        return found
    raise NotFoundException


@get("/dashboard/kit", include_in_schema=False, sync_to_thread=True)
def read_kit() -> dict[str, Any]:
    return {
        "forms": forms(),
        "rulings": rulings(),
        "dice": DIE_SIDES,
        "machines": machines(),
    }


@post("/dashboard/qr", guards=[gm_only], status_code=200, include_in_schema=False)
async def draw_qr_code(request: AnyRequest) -> dict[str, str]:
    link = await read_json(request, ShareLink)
    return {"image": segno.make_qr(link.url).svg_data_uri(light="white", omitsize=True)}


@get("/dashboard/steps", include_in_schema=False)
async def stream_steps(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    time: FromQuery[str | None] = None,
    recent: FromQuery[int | None] = None,
    stay: FromQuery[bool] = True,
) -> ASGIApp:
    """With `recent`, a snapshot and that many commits. Without `stay`, it ends once live."""
    start = resumed(request, time)._replace(recent=None if recent is None else max(0, recent))
    return await event_stream(services, fight, LiveSteps, start, stays_open=stay)


@get("/dashboard/recap", include_in_schema=False)
async def read_recap(services: Injected[Services], fight: Injected[RequestedFight]) -> list[str]:
    """The page asks once its stream has caught up, so the log has just been read."""
    commits = services.streams.log_of(fight.name)
    commits = commits or await asyncio.to_thread(read_log, services.store, fight.name)
    return await asyncio.to_thread(recap, commits, fight.audience)


@get("/dashboard/title", include_in_schema=False, sync_to_thread=True)
def read_title(
    services: Injected[Services], fight: Injected[RequestedFight]
) -> dict[str, str | None]:
    return {"title": services.store.records(TITLES).get(storable(fight.name))}


@get("/dashboard/buttons", include_in_schema=False, sync_to_thread=True)
def read_buttons(services: Injected[Services], fight: Injected[RequestedFight]) -> dict[str, Any]:
    now = services.current(fight.name)
    return {"seq": now.seq, "buttons": buttons(now.state, fight.audience)}


@get("/dashboard/summary", include_in_schema=False, sync_to_thread=True)
def read_summary(services: Injected[Services], fight: Injected[RequestedFight]) -> dict[str, Any]:
    with services.replay(fight.name, fight.audience) as replay:
        return summary(replay)


@get("/dashboard/download", include_in_schema=False, sync_to_thread=True)
def download(
    services: Injected[Services],
    fight: Injected[RequestedFight],
    kind: FromQuery[Literal["html", "md", "csv"]],
) -> Response[bytes]:
    if kind == "html":
        log = read_log(services.store, fight.name)
        pictures = Pictures(services.store).of_log(log, fight.audience)
        data = replay_html(fight.name, log, fight.audience, pictures).encode()
    else:
        with services.replay(fight.name, fight.audience) as replay:
            data = (
                markdown(fight.name, replay).encode()
                if kind == "md"
                else codecs.BOM_UTF8 + totals_csv(replay.totals()).encode()
            )
    return Response(data, media_type="application/octet-stream")


ROUTES = (
    page,
    read_kit,
    draw_qr_code,
    stream_steps,
    read_recap,
    read_title,
    read_buttons,
    read_summary,
    download,
)
