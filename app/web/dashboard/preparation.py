"""What the GM is told before profiles join a fight, and before a party is kept."""

import asyncio
from typing import Any

from litestar import get, post
from litestar.params import FromQuery
from msgspec import Struct, json

from affray import statblocks
from affray.core.content.library import BUILT_IN, Library
from affray.core.space.spots import spots_for
from affray.events.commands.parsing import keyword
from affray.events.content.records import WeaponEntry
from affray.events.values import Point
from affray.projections.party import left_out, party_of
from affray.web.auth.access import Injected, RequestedFight, gm_only
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.workers.stored_content import StoredLibrary

Fields = dict[str, Any]

_MAX_BYTES = 1024 * 1024
_FLIGHT_TALENTS = {"flier", "hoverer"}
_ANYONE = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel", "a", "w", "m"), 5)


class Review(Struct):
    """Profiles as they were typed or chosen. The `join` checks them, and says what is wrong."""

    profiles: list[Fields]
    warnings: list[str] = []


def review(profiles: list[Fields], library: Library = BUILT_IN) -> Review:
    warnings = [warning for profile in profiles if (warning := _flight_warning(profile))]
    return Review([_with_known_weapons(profile, library) for profile in profiles], warnings)


def _flight_warning(profile: Fields) -> str | None:
    name = profile.get("name") or "This one"
    has_talent = any(keyword(str(one)) in _FLIGHT_TALENTS for one in _listed(profile, "talents"))
    if has_talent and not profile.get("fly"):
        return f"{name} has no Flying Movement, and so cannot fly."
    if profile.get("fly") and not has_talent:
        return f"{name} has neither the Flier nor the Hoverer talent, and so cannot fly."
    return None


def _with_known_weapons(profile: Fields, library: Library) -> Fields:
    read = [_weapons_called(given, library) for given in _listed(profile, "weapons")]
    weapons = [weapon for found, _ in read for weapon in found]
    notes = [note for _, unread in read for note in unread]
    known = profile | {"weapons": weapons} if weapons else profile
    return known | {"notes": _listed(profile, "notes") + notes} if notes else known


def _weapons_called(given: object, library: Library) -> tuple[list[object], list[object]]:
    """A name such as "rusty axe" is read as in a stat block. What that leaves out is a note."""
    if not isinstance(given, str) or library.get(WeaponEntry, keyword(given)):
        return [given], []
    bearer = _ANYONE | {"name": "Anyone", "Weapons": [given]}
    entries = statblocks.read_stat_blocks(json.encode(bearer), library=library).entries
    if len(entries) != 1 or not entries[0].profile.weapons:
        return [given], []
    return [*entries[0].profile.weapons], [*entries[0].not_understood]


def _listed(profile: Fields, name: str) -> list[object]:
    return found if isinstance(found := profile.get(name), list) else []


@post("/dashboard/review", guards=[gm_only], status_code=200, include_in_schema=False)
async def review_profiles(request: AnyRequest, services: Injected[Services]) -> Review:
    given = await read_json(request, Review, _MAX_BYTES)
    return await asyncio.to_thread(review, given.profiles, StoredLibrary(services.store))


@get("/dashboard/party", guards=[gm_only], include_in_schema=False, sync_to_thread=True)
def read_party(
    services: Injected[Services], fight: Injected[RequestedFight]
) -> dict[str, list[str]]:
    state = services.current(fight.name).state
    return {"kept": [one.name or one.who for one in party_of(state)], "left_out": left_out(state)}


@get("/dashboard/spots", guards=[gm_only], include_in_schema=False, sync_to_thread=True)
def read_spots(
    services: Injected[Services],
    fight: Injected[RequestedFight],
    side: FromQuery[str] = "",
    count: FromQuery[int] = 1,
    hidden: FromQuery[bool] = False,
) -> list[Point]:
    return spots_for(services.current(fight.name).state, side, count, hidden=hidden)


ROUTES = (review_profiles, read_party, read_spots)
