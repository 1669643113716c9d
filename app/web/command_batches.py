"""Commands that arrive together share one thread and one write."""

import asyncio

from affray.events.commands import Command, Rewind
from affray.workers.handler import Handler
from affray.workers.handler.request import Authorize
from affray.workers.handler.result import CommandResult

_Sent = tuple[str, Command, Authorize]
_Outcome = CommandResult | Exception | None
_PATIENCE_SECONDS = 0.01
"""How long a batch waits for the one before it, which may hold a slow command."""


class CommandBatches:
    """A batch gathers while the one before it is handled. Use it from the event loop alone."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._gathering: list[_Sent] = []
        self._outcomes: asyncio.Task[list[_Outcome]] | None = None
        self._under_way: asyncio.Task[list[_Outcome]] | None = None

    async def handle(self, encounter: str, command: Command, authorize: Authorize) -> CommandResult:
        if not isinstance(command, Rewind):  # It reads the whole log, and would hold up the rest.
            self._outcomes = self._outcomes or asyncio.create_task(self._handle_gathered())
            place = len(self._gathering)
            self._gathering.append((encounter, command, authorize))
            outcome = (await asyncio.shield(self._outcomes))[place]
            if isinstance(outcome, Exception):
                raise outcome
            if outcome:
                return outcome
        return await asyncio.to_thread(
            self._handler.handle, encounter, command, authorize=authorize
        )

    async def _handle_gathered(self) -> list[_Outcome]:
        if self._under_way and not self._under_way.done():
            await asyncio.wait([self._under_way], timeout=_PATIENCE_SECONDS)
        batch, self._gathering = self._gathering, []
        self._under_way, self._outcomes = self._outcomes, None
        return await asyncio.to_thread(self._handler.accept_each, batch)
