"""List fights, and title, archive or delete one."""

import asyncio

from litestar import Response, delete, get, patch
from litestar.params import FromQuery

from affray.campaign import deleting, listing
from affray.campaign.labels import TITLES, label
from affray.campaign.listing import ListedFight
from affray.events.values import Value
from affray.web.auth.access import FIGHT, Caller, Injected, RequestedFight, gm_only
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services


class Labels(Value, frozen=True):
    """What to change about a fight. What is left out stays."""

    title: str | None = None
    """An empty one removes it."""
    archived: bool | None = None


@get("/api/encounters", sync_to_thread=True, answer=list[ListedFight])
def list_fights(
    services: Injected[Services],
    caller: Injected[Caller],
    search: FromQuery[str] = "",
    archived: FromQuery[bool | None] = None,
    order: FromQuery[listing.Order] = "name",
    offset: FromQuery[int] = 0,
    limit: FromQuery[int | None] = None,
) -> Response[list[ListedFight]]:
    """The fights that this token opens, by name.

    The GM may search their names and titles, and ask for a page. The header `X-Total-Count` says
    how many match.
    """
    if caller.grant:
        fights, total = [_as_players_know_it(services, caller.grant.encounter, caller)], 1
    else:
        fights, total = listing.list_fights(
            services.store,
            search=search,
            archived=archived,
            order=order,
            offset=offset,
            limit=limit,
        )
    return Response(fights, headers={"X-Total-Count": str(total)})


def _as_players_know_it(services: Services, name: str, caller: Caller) -> ListedFight:
    title = services.store.records(TITLES).get(name)
    with services.replay(name, caller.audience) as replay:
        last = next(seen for seen in reversed(replay.seen) if seen.lines)
        return ListedFight(name, replay.seq, last.time, title, ended=replay.state.ended)


@patch(FIGHT, guards=[gm_only], body=Labels)
async def label_fight(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> ListedFight:
    """Give a fight a title, archive it, or bring it back. Its name and its log stay."""
    given, store = await read_json(request, Labels), services.store
    await asyncio.to_thread(label, store, fight.name, title=given.title, archived=given.archived)
    return await asyncio.to_thread(listing.listed, store, fight.name)


@get(f"{FIGHT}/deletion", guards=[gm_only], sync_to_thread=True)
def preview_deletion(
    services: Injected[Services], fight: Injected[RequestedFight]
) -> deleting.Deletion:
    """What would go if the fight were deleted. Send its `seq` as the deletion's `expect_seq`."""
    return deleting.preview(services.store, fight.name)


@get(f"{FIGHT}/export", guards=[gm_only], sync_to_thread=True, answer=bytes)
def export_fight(services: Injected[Services], fight: Injected[RequestedFight]) -> Response[bytes]:
    """The whole log with its pictures, as `affray export` writes it and `affray import` reads."""
    return Response(deleting.export(services.store, fight.name)[1], media_type="application/json")


@delete(FIGHT, guards=[gm_only], sync_to_thread=True)
def delete_fight(
    services: Injected[Services],
    fight: Injected[RequestedFight],
    expect_seq: FromQuery[int | None] = None,
) -> None:
    """Delete a fight for good, with its tokens and all that was derived from it."""
    deleting.delete(services.store, fight.name, expect_seq)


ROUTES = (list_fights, label_fight, preview_deletion, export_fight, delete_fight)
