"""What every request passes before it is routed."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from typing import cast

from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec.json import encode

from affray.events.commands.validation_errors import shown
from affray.events.refusal import Error
from affray.web.addresses import OwnNames
from affray.web.auth.access import PRIVATE
from affray.web.errors import Failure, status_of

_FIGHT_PATH = re.compile(r"/api/encounters/(?P<name>.+?)(?P<route>/[^/]+)?/?")
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"no-referrer")]
_IF_PRIVATE = [*_ALWAYS, (b"cache-control", b"no-store")]
_PREFLIGHT = {
    "access-control-allow-methods": "GET, HEAD, POST, PATCH, DELETE",
    "access-control-allow-headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID",
    "access-control-allow-private-network": "true",
    "access-control-max-age": "600",
}


class Middleware:
    """Turns other sites away, answers HEAD, and keeps a fight's name whole for the router."""

    def __init__(self, app: ASGIApp, names: OwnNames, origins: Iterable[str] = ()) -> None:
        """`origins` are the other sites whose pages may use this server."""
        self._app = app
        self._names = names
        self._origins = {origin.encode() for origin in origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The decoded path cannot tell a slash in a name from one between segments.
        if found := _FIGHT_PATH.fullmatch(scope["raw_path"].decode("latin-1")):
            name = found["name"].replace("/", "%2F")
            scope["path"] = f"/api/encounters/{name}{found['route'] or ''}"
        added = _IF_PRIVATE if scope["path"].startswith(PRIVATE) else _ALWAYS
        headers = dict(scope["headers"])
        invited = headers.get(b"origin") in self._origins
        if self._origins:
            added = [*added, (b"vary", b"Origin")]
        if invited:
            added = [*added, (b"access-control-allow-origin", headers[b"origin"])]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        app = self._app
        if error := self._objection(headers, invited):
            app = ASGIResponse(body=encode(Failure(error=error)), status_code=status_of(error))
        elif invited and scope.get("method") == "OPTIONS":
            app = ASGIResponse(status_code=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT)
        if scope.get("method") == "HEAD":
            as_get = cast(Scope, {**scope, "method": "GET"})
            await app(as_get, receive, _without_body(send_with_headers))
        else:
            await app(scope, receive, send_with_headers)

    def _objection(self, headers: dict[bytes, bytes], invited: bool) -> Error | None:
        host = headers.get(b"host", b"localhost").decode("latin-1")
        if not self._names.has_host(host):
            return Error(
                "foreign_host",
                f"This server does not go by the name {shown(host)}. "
                "Use its address, or start it with --allow-host and that name.",
            )
        origin = headers.get(b"origin", b"").decode("latin-1")
        if origin and not invited and not self._names.has_origin(origin, host):
            return Error(
                "foreign_origin",
                f"A page from {shown(origin)} may not use this server. "
                "To let that site in, start the server with --allow-origin and its address. "
                "If that is a proxy of yours, have it pass on the Host header with its port, "
                "or start the server with --allow-host and its name.",
            )
        return None


def _without_body(send: Send) -> Send:
    """End the response at its headers, so that even an event stream finishes."""

    async def send_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            await send(message)
            await send({"type": "http.response.body", "body": b"", "more_body": False})

    return send_headers
