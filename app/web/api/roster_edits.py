"""Edit the roster, and rest a party."""

import asyncio
from typing import Any

from litestar import delete, patch, post
from litestar.params import FromQuery

from affray.events.commands import Join
from affray.events.profile import Profile
from affray.events.values import Name, Value
from affray.roster import editing
from affray.roster.storage import Roster
from affray.web.auth.access import gm_only
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest


class Rest(Value, frozen=True):
    """A party, and how long it rests."""

    name: Name
    days: int = 1


@patch("/api/roster/profiles", guards=[gm_only], body=dict[str, Any])
async def edit_profile(request: AnyRequest, name: FromQuery[str]) -> Profile:
    """Change a saved profile. The body is a JSON merge patch, and a new `name` renames it."""
    changes = await read_json(request, dict[str, Any])
    return await asyncio.to_thread(editing.edit_profile, Roster(), name, changes)


@patch("/api/roster/members", guards=[gm_only], body=dict[str, Any])
async def edit_member(
    request: AnyRequest, party: FromQuery[str], who: FromQuery[str]
) -> tuple[Join, ...]:
    """Change one member of a party. The body is a JSON merge patch of his `join`."""
    changes = await read_json(request, dict[str, Any])
    return await asyncio.to_thread(editing.edit_member, Roster(), party, who, changes)


@delete("/api/roster/members", guards=[gm_only], sync_to_thread=True)
def remove_member(party: FromQuery[str], who: FromQuery[str]) -> None:
    """Take one member out of a party."""
    editing.remove_member(Roster(), party, who)


@post("/api/roster/parties/rest", guards=[gm_only], status_code=200, body=Rest)
async def rest_party(request: AnyRequest) -> tuple[Join, ...]:
    """Let a party heal naturally for some days, and give it fresh Fortune."""
    given = await read_json(request, Rest)
    return await asyncio.to_thread(editing.rest_party, Roster(), given.name, given.days)


ROUTES = (edit_profile, edit_member, remove_member, rest_party)
