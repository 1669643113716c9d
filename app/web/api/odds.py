"""What if: odds and branches."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from litestar import get, post
from litestar.params import FromQuery
from msgspec import Struct

from affray.events.commands import Command
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.events.values import Name, Seq, Value
from affray.fights import whatif
from affray.fights.whatif import Forecast, Point
from affray.projections.comparison import Comparison
from affray.projections.odds import Odds, odds_for
from affray.projections.visibility.authorization import FORBIDDEN
from affray.web.auth.access import FIGHT, Injected, RequestedFight, gm_only
from affray.web.bodies import command_text, read_body, read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.workers.stored_content import StoredLibrary


class RoundByRound(Struct):
    """The chances at the start of each round, and last as the fight stands."""

    rounds: list[Forecast]


class NewBranch(Value, frozen=True):
    """A what-if to start."""

    name: Name
    at: Seq | None = None
    """The last seq to keep; by default, all."""
    seed: Name | None = None
    """By default, a fresh one."""


class Branched(Struct):
    """A what-if that has been started."""

    ok: bool
    encounter: str
    seq: int


@post(f"{FIGHT}/odds", status_code=200, body=Command)
async def read_action_odds(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    at: FromQuery[int | None] = None,
) -> Odds:
    """The odds of an action. Stores nothing. A player is told only the chance of his own test."""
    command = read_command(command_text(await read_body(request)))
    return await asyncio.to_thread(_action_odds, services, fight, command, at)


@get(f"{FIGHT}/odds", guards=[gm_only])
async def read_fight_odds(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    at: FromQuery[int | None] = None,
    runs: FromQuery[int] = whatif.RUNS,
    seed: FromQuery[str] = whatif.SEED,
) -> Forecast:
    """Each side's chance, from playing the fight out many times. It takes seconds."""
    [forecast] = await _simulate(
        request, services, lambda: [whatif.point_at(services.store, fight.name, at)], runs, seed
    )
    return forecast


@get(f"{FIGHT}/odds-by-round", guards=[gm_only])
async def read_odds_by_round(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    at: FromQuery[int | None] = None,
    runs: FromQuery[int] = whatif.RUNS_A_ROUND,
    seed: FromQuery[str] = whatif.SEED,
) -> RoundByRound:
    """How each side's chance has moved, round by round."""
    points = partial(whatif.round_starts, services.store, fight.name, at)
    return RoundByRound(await _simulate(request, services, points, runs, seed))


@post(f"{FIGHT}/branches", guards=[gm_only], body=NewBranch)
async def start_branch(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> Branched:
    """Copy the fight up to a seq, with fresh dice from there."""
    new = await read_json(request, NewBranch)
    seq = await asyncio.to_thread(
        whatif.branch, services.store, fight.name, new.name, new.at, new.seed
    )
    return Branched(True, new.name, seq)


@get(f"{FIGHT}/comparison", guards=[gm_only], sync_to_thread=True)
def read_comparison(
    services: Injected[Services], fight: Injected[RequestedFight], other: FromQuery[str]
) -> Comparison:
    """Where this fight and another part, and how everyone stands in each."""
    return whatif.compare_fights(services.store, fight.name, other)


def _action_odds(
    services: Services, fight: RequestedFight, command: Command, at: int | None
) -> Odds:
    if at is None:
        state = services.current(fight.name).state
    elif fight.caller.grant:
        raise Refusal(FORBIDDEN, "Only the GM may ask about the past.", "Leave out `at`.")
    else:
        _, state = whatif.point_at(services.store, fight.name, at)
    if fight.audience.is_gm:
        return services.odds.action(StoredLibrary(services.store).foreseen(state), command)
    return odds_for(state, command, fight.audience)  # Quick, and so it takes no GM's place.


async def _simulate(
    request: AnyRequest,
    services: Services,
    points: Callable[[], Sequence[Point]],
    runs: int,
    seed: str,
) -> list[Forecast]:
    """Give up as soon as the caller does."""
    abandoned = Event()

    async def watch() -> None:
        try:
            while (await request.receive())["type"] == "http.request":
                pass
        finally:
            abandoned.set()

    watching = asyncio.create_task(watch())
    try:
        return await asyncio.to_thread(services.odds.fights, points, runs, seed, abandoned)
    finally:
        watching.cancel()


ROUTES = (
    *(read_action_odds, read_fight_odds, read_odds_by_round),
    *(start_branch, read_comparison),
)
