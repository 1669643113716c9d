"""Hand out, list and revoke tokens."""

import asyncio
from typing import Literal

from litestar import delete, get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from affray.web.auth.access import Caller, Injected, gm_only
from affray.web.auth.tokens import Grant, Invitation, Issued
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services


class Holder(Struct, kw_only=True):
    """Whose token this is."""

    audience: Literal["gm", "table", "seat"]
    encounter: str | None = None
    seats: tuple[str, ...] = ()
    label: str = ""
    addresses: list[str] = []
    """For the GM: where other devices can reach this server."""


@get("/api/me", sync_to_thread=True)
def read_holder(services: Injected[Services], caller: Injected[Caller]) -> Holder:
    """What this token opens."""
    if (grant := caller.grant) is None:
        return Holder(audience="gm", addresses=services.shared_urls())
    return Holder(
        audience="seat" if grant.seats else "table",
        encounter=grant.encounter,
        seats=grant.seats,
        label=grant.label,
    )


@post("/api/tokens", guards=[gm_only], body=Invitation)
async def issue_token(request: AnyRequest, services: Injected[Services]) -> Issued:
    """Make a token for the table or for a seat."""
    return await asyncio.to_thread(services.tokens.issue, await read_json(request, Invitation))


@get("/api/tokens", guards=[gm_only], sync_to_thread=True)
def list_tokens(
    services: Injected[Services], encounter: FromQuery[str | None] = None
) -> list[Grant]:
    """The tokens that have been handed out, oldest first."""
    return services.tokens.grants(encounter)


@delete("/api/tokens/{id:str}", guards=[gm_only])
async def revoke_token(services: Injected[Services], id: FromPath[str]) -> None:
    """Revoke a token, and end its open streams."""
    await asyncio.to_thread(services.tokens.revoke, id)
    services.streams.end_streams_of({id})


ROUTES = (read_holder, issue_token, list_tokens, revoke_token)
