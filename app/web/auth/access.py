"""Who is calling, which fight they mean, and whether they may."""

import asyncio
from typing import Any, TypeAlias, TypeVar
from urllib.parse import unquote

from litestar.connection import ASGIConnection
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec import Struct

from affray.events.refusal import Refusal
from affray.fights.reading import audience_in, read_log
from affray.projections.visibility.audience import GM, Audience
from affray.projections.visibility.authorization import FORBIDDEN
from affray.web.auth.tokens import Grant, is_same_token
from affray.web.errors import BAD_REQUEST, AnyRequest
from affray.web.services import Services

FIGHT = "/api/encounters/{name:str}"
PRIVATE = ("/api/", "/dashboard/")
"""Every route under these needs a token."""

T = TypeVar("T")
Injected: TypeAlias = NamedDependency[T]
"""Marks a route's `services`, `caller` or `fight`, which are supplied by name."""
Connection = ASGIConnection[Any, Any, Any, Any]


class Caller(Struct, frozen=True):
    """The holder of a valid token."""

    grant: Grant | None
    """None for the GM."""

    @property
    def audience(self) -> Audience:
        return self.grant.audience if self.grant else GM

    @property
    def grant_id(self) -> str | None:
        return self.grant.id if self.grant else None


class RequestedFight(Struct, frozen=True):
    """A fight that the caller may ask about. It need not exist."""

    name: str
    audience: Audience
    caller: Caller


def authenticating(app: ASGIApp) -> ASGIApp:
    """Middleware for every route. As a guard it would cost a copy of the route each time."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path_template"].startswith(PRIVATE):
            scope["state"]["caller"] = await _caller(scope)
        await app(scope, receive, send)

    return route


async def _caller(scope: Scope) -> Caller:
    services: Services = scope["litestar_app"].state.services
    scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
    if scheme.lower() != b"bearer" or not (token := token.strip()):
        raise Refusal("bad_token", "This needs a token.", "Send `Authorization: Bearer TOKEN`.")
    if is_same_token(token, services.gm_token):
        return Caller(None)
    if grant := await asyncio.to_thread(services.tokens.find, token):
        return Caller(grant)
    raise Refusal("bad_token", "That token is wrong or revoked.", "Ask the GM for a new link.")


async def gm_only(connection: Connection, _: BaseRouteHandler) -> None:
    """A guard for the GM's routes."""
    if connection.state.caller.grant:
        raise Refusal(FORBIDDEN, "Only the GM may do that.", "Ask the GM.")


async def provide_services(request: AnyRequest) -> Services:
    services: Services = request.app.state.services
    return services


async def provide_caller(request: AnyRequest) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def provide_fight(request: AnyRequest, services: Injected[Services]) -> RequestedFight:
    caller, name = await provide_caller(request), _name_in(request)
    seen_as = request.query_params.get("as")
    # Before any look at the store, so that the answer cannot tell whether the fight exists.
    if caller.grant and name != caller.grant.encounter:
        raise Refusal(FORBIDDEN, "This token is for another fight.", "Ask the GM for a new link.")
    if seen_as is None:
        return RequestedFight(name, caller.audience, caller)
    if caller.grant:
        raise Refusal(FORBIDDEN, "Only the GM may look through another's eyes.", "Leave out `as`.")
    return RequestedFight(
        name, await asyncio.to_thread(_audience_named, services, name, seen_as), caller
    )


def _name_in(request: AnyRequest) -> str:
    """Clients tidy the names `.` and `..` out of a path, so the query may give the name instead."""
    try:
        in_path = unquote(request.path_params.get("name", "-"), errors="strict")
    except UnicodeDecodeError:
        raise Refusal(BAD_REQUEST, "The fight's name is not UTF-8.", "Encode it so.") from None
    return str(request.query_params.get("encounter", in_path)) if in_path == "-" else in_path


def _audience_named(services: Services, encounter: str, name: str) -> Audience:
    if name in ("gm", "table"):
        return Audience.named(name)
    if (one := services.current(encounter).state.find(name)) and one.player:
        return Audience.seat(name, identities=[one.identity])
    return audience_in(read_log(services.store, encounter), name)
