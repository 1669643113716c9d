"""Let the bot play: one turn, or every turn until a player is needed."""

import asyncio

from litestar import get, post
from msgspec import Struct, json

from affray.events.values import Name, Positive, Value
from affray.projections.lines import Shown
from affray.projections.runs import RunSummary, runs
from affray.web.auth.access import FIGHT, Injected, RequestedFight, gm_only
from affray.web.bodies import read_json
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.workers.autoplay import play_turn
from affray.workers.runs import ROUNDS, Stop, play_until_player, why_it_stopped


class TurnToPlay(Value, frozen=True):
    """A turn for the bot."""

    who: Name
    """Refused unless it is his turn, so that a double tap cannot play the next one too."""


class PlayedTurn(Struct):
    """What the bot did."""

    ok: bool
    seq: int
    played: list[Shown]
    """Its commands."""
    waiting: bool
    """It stopped for a player's answer. If the turn is not over, ask again after that."""


class RunToPlay(Value, frozen=True):
    """Turns for the bot, until a player is needed."""

    id: Name | None = None
    """Makes it safe to send again: a repeat gets the first answer."""
    rounds: Positive = ROUNDS
    """It stops when so many new rounds have begun."""
    resume: bool = False
    """Only go on with the run whose question a player has just answered."""


class PlayedRun(PlayedTurn):
    """What the bot did, which is nothing if a player was needed already."""

    run: int | None
    """The seq at which the run began. One undo goes back to before it."""
    stopped: Stop
    message: str
    """Why it stopped, in words."""
    summary: list[str]


class Runs(Struct):
    """The runs of the bot that have not been undone."""

    runs: list[RunSummary]


@post(f"{FIGHT}/autoplay", guards=[gm_only], status_code=200, body=TurnToPlay)
async def autoplay(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> PlayedTurn:
    """Let the bot play the present turn, until it ends or a player is asked something."""
    turn = await read_json(request, TurnToPlay)
    results = await asyncio.to_thread(list, play_turn(services.handler, fight.name, turn.who))
    commits = [result.commit for result in results if result.commit]
    played = [json.decode(commit.command) for commit in commits]
    return PlayedTurn(True, commits[-1].seq, played, commits[-1].waits)


@post(f"{FIGHT}/runs", guards=[gm_only], status_code=200, body=RunToPlay)
async def play_run(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> PlayedRun:
    """Let the bot play until a player is needed, or one side is left."""
    return await asyncio.to_thread(_play, services, fight, await read_json(request, RunToPlay))


@get(f"{FIGHT}/runs", sync_to_thread=True)
def read_runs(services: Injected[Services], fight: Injected[RequestedFight]) -> Runs:
    """Each run of the bot in a few lines, as far as the caller saw it."""
    with services.replay(fight.name, fight.audience) as replay:
        stand = dict.fromkeys(line.seq for line in replay.lines())
        return Runs(runs(replay.seen[seq - 1] for seq in stand))


def _play(services: Services, fight: RequestedFight, asked: RunToPlay) -> PlayedRun:
    run = play_until_player(
        services.handler, fight.name, rounds=asked.rounds, id=asked.id, resume=asked.resume
    )
    return PlayedRun(
        ok=True,
        seq=run.seq,
        played=[json.decode(commit.command) for commit in run.commits],
        waiting=run.stopped == "player_asked",
        run=(run.commits[0].run or None) if run.commits else None,
        stopped=run.stopped,
        message=why_it_stopped(run),
        summary=run.summary(),
    )


ROUTES = (autoplay, play_run, read_runs)
