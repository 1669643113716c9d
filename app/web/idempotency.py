"""Makes a write safe to send again: a repeat of an `Idempotency-Key` gets the first answer.

Commands have ids of their own, in the log. This is for the rest, and lasts while the server runs.
"""

import asyncio
from dataclasses import dataclass, field

from litestar.types import ASGIApp, Message, Receive, Scope, Send

_MOST_KEPT = 256


@dataclass
class _Write:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answer: list[Message] = field(default_factory=list)
    """Empty until the write has succeeded, so that a refused one is judged afresh."""


class IdempotentWrites:
    """One for the whole application. Litestar calls it to wrap each route."""

    def __init__(self) -> None:
        self._writes: dict[tuple[object, ...], _Write] = {}

    def __call__(self, app: ASGIApp) -> ASGIApp:
        async def route(scope: Scope, receive: Receive, send: Send) -> None:
            headers, method = dict(scope["headers"]), scope.get("method")
            key = headers.get(b"idempotency-key")
            if key is None or method not in ("POST", "DELETE"):
                return await app(scope, receive, send)
            request = (headers.get(b"authorization"), method, scope["path"], scope["query_string"])
            for message in await self._answer((key, *request), app, scope, receive):
                await send(message.copy())
            return None

        return route

    async def _answer(
        self, key: tuple[object, ...], app: ASGIApp, scope: Scope, receive: Receive
    ) -> list[Message]:
        write = self._writes.setdefault(key, _Write())
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        async with write.lock:  # A repeat may come while the first is still being carried out.
            if write.answer:
                return write.answer
            try:
                await app(scope, receive, keep)
                if any(m["type"] == "http.response.start" and m["status"] < 300 for m in messages):
                    write.answer = messages
            finally:
                self._remember(key, write)
        return messages

    def _remember(self, key: tuple[object, ...], write: _Write) -> None:
        """Only successes take up room."""
        self._writes.pop(key, None)
        if write.answer:
            self._writes[key] = write
        while len(self._writes) > _MOST_KEPT and write.answer:
            del self._writes[next(iter(self._writes))]
