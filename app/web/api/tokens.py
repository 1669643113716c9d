"""Hand out, list and revoke tokens."""

import asyncio
from typing import Literal

from litestar import delete, get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from affray.web.auth.access import Caller, Given, gm_only
from affray.web.auth.tokens import Grant, Invitation, Issued
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest
from affray.web.service import Service


class Holder(Struct, kw_only=True):
    """Whose token this is."""

    audience: Literal["gm", "table", "seat"]
    encounter: str | None = None
    seats: tuple[str, ...] = ()
    label: str = ""
    addresses: list[str] = []
    """For the GM: where other devices can reach this server."""


@get("/api/me", sync_to_thread=True)
def read_holder(service: Given[Service], caller: Given[Caller]) -> Holder:
    """What this token opens."""
    if (grant := caller.grant) is None:
        return Holder(audience="gm", addresses=service.shared_urls())
    return Holder(
        audience="seat" if grant.seats else "table",
        encounter=grant.encounter,
        seats=grant.seats,
        label=grant.label,
    )


@post("/api/tokens", guards=[gm_only], body=Invitation)
async def issue_token(request: AnyRequest, service: Given[Service]) -> Issued:
    """Make a token for the table or for a seat."""
    return await asyncio.to_thread(service.tokens.issue, await read_json(request, Invitation))


@get("/api/tokens", guards=[gm_only], sync_to_thread=True)
def list_tokens(service: Given[Service], encounter: FromQuery[str | None] = None) -> list[Grant]:
    """The tokens that have been handed out, oldest first."""
    return service.tokens.grants(encounter)


@delete("/api/tokens/{id:str}", guards=[gm_only])
async def revoke_token(service: Given[Service], id: FromPath[str]) -> None:
    """Revoke a token, and end its open streams."""
    await asyncio.to_thread(service.tokens.revoke, id)
    service.live.end_streams_of({id})


ROUTES = (read_holder, issue_token, list_tokens, revoke_token)
