"""Decides each command against its fight, and stores the commit."""

import os
import random
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from affray.core.history import state_at
from affray.events.commands import Command, Open
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.events.store import Conflict, DamagedLog, NewerFormat, Store
from affray.events.store.codec import InvalidCommit
from affray.workers.handler.aggregate import Aggregate
from affray.workers.handler.fight_names import names_for
from affray.workers.handler.pending_append import PendingAppend
from affray.workers.handler.request import Authorize, Request, is_same_command
from affray.workers.handler.result import CommandResult
from affray.workers.repository import Entry, Repository
from affray.workers.stored_content import StoredLibrary

RawCommand = bytes | str | Mapping[str, Any] | Command
AddressedCommand = tuple[str | None, Command]
"""A command, and the fight that it was sent to."""

CACHE_SIZE = 10_000
"""Each fight counts one, and so does each of its combatants."""
_PATIENCE_SECONDS = 30
_LONGEST_PAUSE = 0.05


class Handler:
    """Decides commands and stores what comes of them. Share one among a process's threads.

    A refusal is returned in the result, and a StoreError is raised.
    """

    def __init__(
        self,
        store: Store,
        *,
        cache_size: int = CACHE_SIZE,
        observe: Callable[[CommandResult, float], None] | None = None,
    ) -> None:
        """`observe` is told of each result, and how many seconds it took."""
        self.store = store
        self._fights = Repository(store, lambda _, log: Aggregate.from_log(log), cache_size)
        self._observe = observe

    def handle(
        self,
        encounter: str | None,
        given: RawCommand,
        *,
        authorize: Authorize | None = None,
        run: int | None = None,
    ) -> CommandResult:
        """Carry out one command. Only an `open` can do without `encounter`.

        `authorize` runs under the fight's lock, again on each retry, so it must have no effects.
        `run` marks its commit as a part of the bot's run that began at that seq.
        """
        try:
            command = read_command(given)
        except Refusal as refusal:
            return self.refuse(encounter, refusal)
        return self.handle_valid(encounter, command, authorize=authorize, run=run)

    def handle_valid(
        self,
        encounter: str | None,
        command: Command,
        *,
        authorize: Authorize | None = None,
        run: int | None = None,
    ) -> CommandResult:
        """As `handle`, for a command that has just come from `read_command`."""
        began = time.perf_counter()
        try:
            request = self._request(encounter, command, authorize, run)
        except Refusal as refusal:
            return self.refuse(encounter, refusal)
        with self._fights.locked(request.encounter) as entry:
            result = self._decide_and_store(request, entry)
        return self._observed([result], began)[0]

    def handle_some(self, commands: Sequence[AddressedCommand]) -> list[CommandResult]:
        """Carry out the first few of these commands, at least one, in a single write.

        They must come from `read_command` and have ids, because a later one may be stored too.
        Only a lone result can be a refusal.
        """
        began, results = time.perf_counter(), []
        if len(commands) > 1:
            named = sorted({name for name, _ in commands if name})  # In one order, or locks cross.
            with ExitStack() as locks:
                entries = {name: locks.enter_context(self._fights.locked(name)) for name in named}
                results = self._accept_leading(commands, entries)
        return self._observed(results, began) or [self.handle(*commands[0])]

    def accept_each(
        self, commands: Sequence[tuple[str, Command, Authorize]]
    ) -> list[CommandResult | Exception | None]:
        """Store, in one write, those of these unrelated commands that are plainly accepted.

        Each gets its result, the store's error, or None if it is untouched and for `handle`.
        """
        began = time.perf_counter()
        outcomes: list[CommandResult | Exception | None] = [None] * len(commands)
        decided: dict[int, tuple[Entry[Aggregate], PendingAppend]] = {}
        library = StoredLibrary(self.store)
        with ExitStack() as locks:
            for place, (name, command, authorize) in enumerate(commands):
                if entry := locks.enter_context(self._fights.locked_if_ready(name)):
                    with suppress(Exception):  # `handle` meets it again, for this sender alone.
                        pending = self._pending_append(name, entry)
                        request = self._request(name, command, authorize)
                        outcomes[place] = pending.add(request, library)
                        decided[place] = entry, pending
            appends = [pending.append for _, pending in decided.values()]
            try:
                failures = self.store.append_each(appends) if appends else []
            except InvalidCommit:  # Found before anything is written.
                return [None] * len(commands)
            for (place, (entry, pending)), failure in zip(decided.items(), failures, strict=True):
                if failure:
                    outcomes[place] = None if isinstance(failure, Conflict) else failure
                else:
                    entry.keep(pending.latest, pending.commits)
        self._observed([each for each in outcomes if isinstance(each, CommandResult)], began)
        return outcomes

    def refuse(self, encounter: str | None, refusal: Refusal) -> CommandResult:
        """The result for a command that was turned away before it could be decided."""
        began = time.perf_counter()
        fight = None if encounter is None else self.current(encounter)
        return self._observed([_refused(encounter, fight, refusal)], began)[0]

    def current(self, encounter: str) -> Aggregate | None:
        """The fight as its log now stands, or None if there is no such fight."""
        with self._fights.locked(encounter) as entry:
            return entry.catch_up()

    def _request(
        self,
        encounter: str | None,
        command: Command,
        authorize: Authorize | None,
        run: int | None = None,
    ) -> Request:
        command_id = command.id or os.urandom(8).hex()
        if isinstance(command, Open):
            encounter = self._name_to_open(encounter, command, command_id)
        elif encounter is None:
            raise Refusal("unknown_encounter", "No fight is named.", "Name one, or open one first.")
        return Request(encounter, command, command_id, authorize, run)

    def _name_to_open(self, encounter: str | None, command: Open, command_id: str) -> str:
        if encounter is None:
            return command.encounter or next(
                name
                for name in names_for(command_id)
                if all(first.id == command_id for first in self.store.read(name, until=1))
            )
        if command.encounter not in (None, encounter):
            raise Refusal(
                "wrong_encounter",
                f"This opens {shown(command.encounter)}, but was sent to {shown(encounter)}.",
                "Give both the same name, or leave one out.",
            )
        read_command(replace(command, encounter=encounter))  # The name must be a valid one too.
        return encounter

    def _decide_and_store(self, request: Request, entry: Entry[Aggregate]) -> CommandResult:
        """Trust the cache and try to append, which checks it: one trip to the store, as a rule."""
        encounter = request.encounter
        deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.0
        while time.monotonic() < deadline:
            pending, refusal = self._pending_append(encounter, entry), None
            try:
                result = pending.add(request)
                self.store.append(*pending.append)
            except Refusal as error:
                refusal = error
            except Conflict:
                time.sleep(random.uniform(0, pause))
                pause = min(2 * pause + 0.001, _LONGEST_PAUSE)
            else:
                entry.keep(pending.latest, pending.commits)
                return result

            seen = entry.value
            entry.catch_up()
            if request.command.id and (first := self.store.find(encounter, request.id)):
                return self._repeat(request, first, entry.catch_up())
            if refusal and entry.value is seen:
                return _refused(encounter, seen, refusal)
        busy = Refusal("busy", "Other writers keep changing this fight.", "Send the command again.")
        return _refused(encounter, entry.value, busy)

    def _accept_leading(
        self, commands: Sequence[AddressedCommand], entries: Mapping[str, Entry[Aggregate]]
    ) -> list[CommandResult]:
        """Stop at the first command that is not plainly accepted: it is for `handle` to judge."""
        appends: dict[str, PendingAppend] = {}
        decided: list[CommandResult] = []
        library = StoredLibrary(self.store)
        with suppress(Refusal, Conflict, DamagedLog, NewerFormat):
            for name, command in commands:
                if not name:
                    break
                if name not in appends:
                    appends[name] = self._pending_append(name, entries[name])
                decided.append(appends[name].add(self._request(name, command, None), library))
        appends = {name: pending for name, pending in appends.items() if pending.commits}
        failures = self.store.append_each([pending.append for pending in appends.values()])
        stored = {name for name, failure in zip(appends, failures, strict=True) if not failure}
        for name in stored:
            entries[name].keep(appends[name].latest, appends[name].commits)
        return list(takewhile(lambda result: result.encounter in stored, decided))

    def _pending_append(self, encounter: str, entry: Entry[Aggregate]) -> PendingAppend:
        seen = entry.value or entry.catch_up()
        return PendingAppend(self.store, encounter, seen, entry.opening)

    def _repeat(self, request: Request, first: Commit, now: Aggregate | None) -> CommandResult:
        encounter, command, command_id, authorize, _ = request
        with suppress(Refusal):
            if authorize and not is_same_command(first, command):
                # The log holds the command as it was authorized.
                command = authorize(
                    state_at(self.store.read(encounter, until=first.seq - 1)), command
                )
            if now and is_same_command(first, command):
                return CommandResult(
                    encounter=encounter, state=now.state, commit=first, repeat=True
                )
        problem = f"The id {shown(command_id)} was already used for a different command."
        return _refused(encounter, now, Refusal("id_reused", problem, "Give this one a new id."))

    def _observed(self, results: list[CommandResult], began: float) -> list[CommandResult]:
        if self._observe:
            seconds = time.perf_counter() - began
            for result in results:
                self._observe(result, seconds)
        return results


def _refused(encounter: str | None, fight: Aggregate | None, refusal: Refusal) -> CommandResult:
    return CommandResult(
        encounter=encounter, state=fight.state if fight else None, error=refusal.error
    )
