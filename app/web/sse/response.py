"""Server-sent events on the wire."""

import asyncio
import re

from litestar.types import ASGIApp, Receive, Scope, Send

from affray.events.commands.validation_errors import shown
from affray.events.refusal import Refusal
from affray.web.auth.access import RequestedFight
from affray.web.errors import BAD_REQUEST, AnyRequest
from affray.web.services import Services
from affray.web.sse.channels import Channel, EncoderFactory, Subscriber

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold events back.
]
_MESSAGES_PER_WRITE = 32


async def event_stream(
    request: AnyRequest, services: Services, fight: RequestedFight, encoder: EncoderFactory
) -> ASGIApp:
    """Send what `encoder` makes of each commit after the request's Last-Event-ID, as they come."""
    after = _resumes_after(request)

    async def respond(_: Scope, receive: Receive, send: Send) -> None:
        subscriber = Subscriber(fight.caller.grant_id)
        async with services.streams.subscribed(
            subscriber, fight.name, encoder, fight.audience
        ) as channel:
            if after > len(channel.messages):
                problem = f"There is no seq {after} in this fight."
                raise Refusal("no_such_seq", problem, "Follow it again from the start.")
            leaving = asyncio.create_task(_end_on_disconnect(subscriber, receive))
            try:
                await _send_all(subscriber, channel, after, send)
            finally:
                leaving.cancel()

    return respond


def _resumes_after(request: AnyRequest) -> int:
    given = request.headers.get("last-event-id") or request.query_params.get("after") or "0"
    if not re.fullmatch(r"[0-9]{1,16}", given):
        problem = f"A stream cannot resume after {shown(given)}."
        raise Refusal(BAD_REQUEST, problem, "Give the id of the last event received, a seq.")
    return int(given)


async def _send_all(subscriber: Subscriber, channel: Channel, sent: int, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    messages, is_live = channel.messages, False
    while not subscriber.ended:
        if batch := messages[sent : sent + _MESSAGES_PER_WRITE]:
            sent += len(batch)
            body = b"".join(batch)
        elif not is_live:
            body, is_live = b": live\n\n", True
        elif subscriber.needs_keep_alive:
            body, subscriber.needs_keep_alive = b": keep-alive\n\n", False
        else:
            subscriber.woken.clear()
            await subscriber.woken.wait()
            continue
        if body:
            await send({"type": "http.response.body", "body": body, "more_body": True})
        if len(batch) == _MESSAGES_PER_WRITE:
            await asyncio.sleep(0)  # A long backlog must not keep the others waiting.
    await send({"type": "http.response.body", "body": b"", "more_body": False})


async def _end_on_disconnect(subscriber: Subscriber, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscriber.end()
