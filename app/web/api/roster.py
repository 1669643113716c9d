"""The GM's preparation: stat blocks, the roster and the demo."""

import asyncio

from litestar import delete, get, post
from litestar.params import FromQuery
from msgspec import Struct

from affray import statblocks
from affray.events.commands import Join
from affray.events.profile import Profile
from affray.events.values import Name, Value
from affray.fights.demo import store_demo
from affray.projections.party import party_of
from affray.roster.storage import Roster
from affray.statblocks import MAX_BYTES, Reading
from affray.web.auth.access import Injected, gm_only
from affray.web.bodies import read_body, read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.workers.stored_content import StoredLibrary

_MAX_PROFILES_BYTES = 1024 * 1024


class Saved(Struct):
    """What the roster holds, by name."""

    profiles: dict[str, Profile]
    parties: dict[str, tuple[Join, ...]]
    """The commands that bring each party into a fight."""


class ProfilesToSave(Value, frozen=True):
    """Profiles to keep, each under its own name."""

    profiles: tuple[Profile, ...]
    replace: bool = False


class PartyToSave(Value, frozen=True):
    """The players' characters of a fight, to keep as they now stand."""

    name: Name
    encounter: Name
    replace: bool = False


class Demo(Struct):
    """The fight that was played."""

    encounter: str


@post("/api/statblocks", guards=[gm_only], status_code=200, body=bytes)
async def read_statblocks(
    request: AnyRequest, services: Injected[Services], file_name: FromQuery[str | None] = None
) -> Reading:
    """Read stat blocks from pasted text or a file's bytes. Stores nothing."""
    body, library = await read_body(request, MAX_BYTES), StoredLibrary(services.store)
    return await asyncio.to_thread(
        lambda: statblocks.read_stat_blocks(body, file_name, library=library)
    )


@get("/api/roster", guards=[gm_only], sync_to_thread=True)
def read_roster() -> Saved:
    """The profiles and parties in the server's data folder."""
    roster = Roster()
    return Saved(roster.profiles.all(), roster.parties.all())


@post("/api/roster/profiles", guards=[gm_only], status_code=204, body=ProfilesToSave)
async def save_profiles(request: AnyRequest) -> None:
    """Save all of these profiles, or none."""
    given = await read_json(request, ProfilesToSave, _MAX_PROFILES_BYTES)
    await asyncio.to_thread(Roster().save_profiles, given.profiles, replace=given.replace)


@post("/api/roster/parties", guards=[gm_only], status_code=204, body=PartyToSave)
async def save_party(request: AnyRequest, services: Injected[Services]) -> None:
    """Save a fight's party, with its Wounds and injuries, for the next fight."""
    given = await read_json(request, PartyToSave)
    members = party_of((await asyncio.to_thread(services.current, given.encounter)).state)
    await asyncio.to_thread(Roster().save_party, given.name, members, replace=given.replace)


@delete("/api/roster/profiles", guards=[gm_only], sync_to_thread=True)
def remove_profile(name: FromQuery[str]) -> None:
    """Take a profile out of the roster."""
    Roster().profiles.remove(name)


@delete("/api/roster/parties", guards=[gm_only], sync_to_thread=True)
def remove_party(name: FromQuery[str]) -> None:
    """Take a party out of the roster."""
    Roster().parties.remove(name)


@post("/api/demo", guards=[gm_only], sync_to_thread=True)
def play_demo(services: Injected[Services]) -> Demo:
    """Play the demo as a new fight."""
    return Demo(store_demo(services.store))


ROUTES = (
    *(read_statblocks, read_roster, save_profiles, save_party),
    *(remove_profile, remove_party, play_demo),
)
