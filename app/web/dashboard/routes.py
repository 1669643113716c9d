"""The page, and the routes that only it uses. None of them is part of the public API."""

import codecs
from functools import cache
from typing import Annotated, Any, Literal

import segno
from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery
from litestar.types import ASGIApp
from msgspec import Meta, Struct

from affray.events.values import DIE_SIDES
from affray.fights.reading import read_log
from affray.projections.documents import markdown, totals_csv
from affray.web.auth.access import Fight, Given, gm_only
from affray.web.bodies import read_json
from affray.web.dashboard.buttons import buttons
from affray.web.dashboard.export import STATIC, replay_html
from affray.web.dashboard.forms import forms, rulings
from affray.web.dashboard.starter_profiles import READY_MADE
from affray.web.dashboard.steps import LiveSteps
from affray.web.dashboard.summary import machines, summary
from affray.web.errors import AnyRequest
from affray.web.service import Service
from affray.web.sse.response import event_stream

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES[".svg"] = "image/svg+xml"
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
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
        "ready_made": READY_MADE,
    }


@post("/dashboard/qr", guards=[gm_only], status_code=200, include_in_schema=False)
async def draw_qr_code(request: AnyRequest) -> dict[str, str]:
    link = await read_json(request, ShareLink)
    return {"image": segno.make_qr(link.url).svg_data_uri(light="white", omitsize=True)}


@get("/dashboard/steps", include_in_schema=False)
async def stream_steps(
    request: AnyRequest, service: Given[Service], fight: Given[Fight]
) -> ASGIApp:
    return await event_stream(request, service, fight, LiveSteps)


@get("/dashboard/buttons", include_in_schema=False, sync_to_thread=True)
def read_buttons(service: Given[Service], fight: Given[Fight]) -> dict[str, Any]:
    folded = service.current(fight.name)
    return {"seq": folded.seq, "buttons": buttons(folded.state, fight.audience)}


@get("/dashboard/summary", include_in_schema=False, sync_to_thread=True)
def read_summary(service: Given[Service], fight: Given[Fight]) -> dict[str, Any]:
    with service.chronicles.of(fight.name, fight.audience) as chronicle:
        return summary(chronicle)


@get("/dashboard/download", include_in_schema=False, sync_to_thread=True)
def download(
    service: Given[Service], fight: Given[Fight], kind: FromQuery[Literal["html", "md", "csv"]]
) -> Response[bytes]:
    if kind == "html":
        data = replay_html(fight.name, read_log(service.store, fight.name), fight.audience).encode()
    else:
        with service.chronicles.of(fight.name, fight.audience) as chronicle:
            data = (
                markdown(fight.name, chronicle).encode()
                if kind == "md"
                else codecs.BOM_UTF8 + totals_csv(chronicle.totals()).encode()
            )
    return Response(data, media_type="application/octet-stream")


ROUTES = (page, read_kit, draw_qr_code, stream_steps, read_buttons, read_summary, download)
