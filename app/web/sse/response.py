"""Server-sent events on the wire."""

import asyncio

from litestar.types import ASGIApp, Receive, Scope, Send

from affray.web.auth.access import RequestedFight
from affray.web.services import Services
from affray.web.sse.channels import ChannelKey, EncoderFactory, Subscriber
from affray.web.sse.hub import Subscription
from affray.web.sse.start import Start

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold events back.
]
_MESSAGES_PER_WRITE = 32


async def event_stream(
    services: Services,
    fight: RequestedFight,
    encoder: EncoderFactory,
    start: Start,
    *,
    stays_open: bool = True,
) -> ASGIApp:
    """Send what `encoder` makes of each commit from `start` on, as they come."""
    key = ChannelKey(fight.name, encoder, fight.audience)

    async def respond(_: Scope, receive: Receive, send: Send) -> None:
        subscriber = Subscriber(fight.caller.grant_id)
        async with services.streams.subscribed(subscriber, key, start) as subscription:
            leaving = asyncio.create_task(_end_on_disconnect(subscriber, receive))
            try:
                await _send_all(subscriber, subscription, send, stays_open)
            finally:
                leaving.cancel()

    return respond


async def _send_all(
    subscriber: Subscriber, subscription: Subscription, send: Send, stays_open: bool
) -> None:
    channel, sent, snapshot = subscription
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    if snapshot:
        await send({"type": "http.response.body", "body": snapshot, "more_body": True})
    messages, is_live = channel.messages, False
    while not subscriber.ended:
        if batch := messages[sent : sent + _MESSAGES_PER_WRITE]:
            sent += len(batch)
            body = b"".join(batch)
        elif not is_live:
            body, is_live = b": live\n\n", True
        elif not stays_open:
            break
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
