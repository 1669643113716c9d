"""Send a command, or try one without sending it."""

import asyncio
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from litestar import Response, post

from affray.core.legal import Offer, check
from affray.events.commands import Command, Open, Rewind
from affray.events.commands.parsing import read_command, size_limit
from affray.events.refusal import Refusal
from affray.events.terrain import MAX_TERRAIN_BYTES
from affray.events.values import MAX_COMMAND_BYTES
from affray.projections.lines import Shown
from affray.projections.offers import check_for
from affray.projections.visibility.authorization import authorize
from affray.roster.joining import read_one
from affray.web.auth.access import FIGHT, Injected, RequestedFight, gm_only
from affray.web.bodies import check_size, command_text, read_body
from affray.web.errors import BAD_REQUEST, AnyRequest, status_of
from affray.web.schemas.messages import CommandAnswer
from affray.web.services import Services
from affray.workers.handler.players import players_answer, under_own_id
from affray.workers.handler.result import CommandResult
from affray.workers.stored_content import StoredLibrary

_SHORT_BYTES = 2048


@post("/api/encounters", guards=[gm_only], status_code=200, body=Open, answer=CommandAnswer)
async def open_fight(request: AnyRequest, services: Injected[Services]) -> Response[Any]:
    """Open a fight. The answer gives its name, which is made up if the command has none."""
    result = await asyncio.to_thread(_open, services, await read_body(request))
    return _respond(result, result.answer())


@post(f"{FIGHT}/commands", status_code=200, body=Command, answer=CommandAnswer)
async def send_command(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> Response[Any]:
    """Send a command. Give it an `id`, and it is safe to send again."""
    result = await _handle(services, fight, await _body(request, fight))
    if result.before and result.commit:
        services.streams.pass_on(fight.name, result.commit, after=result.before.last)
    if fight.audience.is_gm:
        return _respond(result, result.answer())
    answer = await asyncio.to_thread(players_answer, services.store, result, fight.audience)
    return _respond(result, answer)


@post(f"{FIGHT}/check", status_code=200, body=Command)
async def check_command(
    request: AnyRequest, services: Injected[Services], fight: Injected[RequestedFight]
) -> Offer:
    """Whether a command would be accepted now, with its cost and target number. Stores nothing."""
    return await asyncio.to_thread(_check, services, fight, await _body(request, fight))


async def _body(request: AnyRequest, fight: RequestedFight) -> bytes:
    """Only the GM's commands about terrain may be as long as a map."""
    body = await read_body(
        request, MAX_TERRAIN_BYTES if fight.audience.is_gm else MAX_COMMAND_BYTES
    )
    check_size(len(body), size_limit(body))
    return body


def _open(services: Services, body: bytes) -> CommandResult:
    try:
        command = read_command(command_text(body))
        if not isinstance(command, Open):
            way_out = "Send any other to /api/encounters/NAME/commands."
            raise Refusal(BAD_REQUEST, "This route takes an `open` command.", way_out)
    except Refusal as refusal:
        return services.handler.refuse(None, refusal)
    return services.handler.handle(None, command)


async def _handle(services: Services, fight: RequestedFight, body: bytes) -> CommandResult:
    try:
        command = _read_at_once(body) or await asyncio.to_thread(
            _read, body, fight, StoredLibrary(services.store)
        )
    except Refusal as refusal:
        return await asyncio.to_thread(services.handler.refuse, fight.name, refusal)
    if fight.caller.grant:
        command = under_own_id(command, fight.caller.grant.id)
    return await services.commands.handle(fight.name, command, partial(authorize, fight.audience))


def _read_at_once(body: bytes) -> Command | None:
    """A short command that stands by itself is not worth a thread."""
    with suppress(Refusal):
        return read_command(command_text(body)) if len(body) <= _SHORT_BYTES else None
    return None


def _read(body: bytes, fight: RequestedFight, library: StoredLibrary) -> Command:
    """A player is told nothing of the roster or the bestiary."""
    text = command_text(body)
    return read_one(text, library) if fight.audience.is_gm else read_command(text)


def _respond(result: CommandResult, answer: Shown) -> Response[Any]:
    return Response(answer, status_code=status_of(result.error) if result.error else HTTPStatus.OK)


def _check(services: Services, fight: RequestedFight, body: bytes) -> Offer:
    library = StoredLibrary(services.store)
    command = _read(body, fight, library)
    state = services.current(fight.name).state
    if not fight.audience.is_gm:
        offer = check_for(state, fight.audience, command)
        if offer.allowed or (ahead := library.foreseen(state)) is state:
            return offer
        with_content = check_for(ahead, fight.audience, command)
        return with_content if with_content.allowed else offer  # Its refusal could name content.
    if not isinstance(command, Rewind):
        return check(state, command, library)
    try:  # An undo is judged by the log, not by the state.
        with services.replay(fight.name, fight.audience) as replay:
            replay.undo_preview(command.to)
    except Refusal as refusal:
        return Offer(command, False, refusal.error)
    return Offer(command, True)


ROUTES = (open_fight, send_command, check_command)
