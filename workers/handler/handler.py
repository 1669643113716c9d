"""Decides each command against its fight, and stores the commit."""

import random
import secrets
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
from affray.workers.cache import FightCache, Slot
from affray.workers.handler.fight_names import names_for
from affray.workers.handler.pending_append import PendingAppend
from affray.workers.handler.request import Gate, Request, is_same_command
from affray.workers.handler.result import CommandResult
from affray.workers.repository import Folded, catch_up

Given = bytes | str | Mapping[str, Any] | Command
AddressedCommand = tuple[str | None, Command]
"""A command, and the fight that it was sent to."""

CACHED_FIGHTS = 1000
_PATIENCE_SECONDS = 30
_LONGEST_PAUSE = 0.05


class Handler:
    """Decides commands and stores what comes of them. Share one among a process's threads.

    A refusal is returned in the Result, and a StoreError is raised.
    """

    def __init__(
        self,
        store: Store,
        *,
        cached_fights: int = CACHED_FIGHTS,
        observe: Callable[[CommandResult, float], None] | None = None,
    ) -> None:
        """`observe` is told of each result, and how many seconds it took."""
        self.store = store
        self._cache = FightCache[Folded](cached_fights)
        self._observe = observe

    def handle(
        self, encounter: str | None, given: Given, *, gate: Gate | None = None
    ) -> CommandResult:
        """Carry out one command. Only an `open` can do without `encounter`.

        `gate` runs under the fight's lock, again on each retry, so it must have no effects.
        """
        began = time.perf_counter()
        try:
            request = self._request(encounter, read_command(given), gate)
        except Refusal as refusal:
            return self.refuse(encounter, refusal)
        with self._cache.locked(request.encounter) as slot:
            result = self._settle(request, slot)
        return self._observed([result], began)[0]

    def handle_some(self, orders: Sequence[AddressedCommand]) -> list[CommandResult]:
        """Carry out the first few of these commands, at least one, in a single write.

        They must come from `read_command` and have ids, because a later one may be stored too.
        Only a lone result can be a refusal.
        """
        began, results = time.perf_counter(), []
        if len(orders) > 1:
            named = sorted({name for name, _ in orders if name})  # In one order, or locks cross.
            with ExitStack() as locks:
                slots = {name: locks.enter_context(self._cache.locked(name)) for name in named}
                results = self._accept_leading(orders, slots)
        return self._observed(results, began) or [self.handle(*orders[0])]

    def refuse(self, encounter: str | None, refusal: Refusal) -> CommandResult:
        """The result for a command that was turned away before it could be decided."""
        began = time.perf_counter()
        folded = None if encounter is None else self.current(encounter)
        return self._observed([_refused(encounter, folded, refusal)], began)[0]

    def current(self, encounter: str) -> Folded | None:
        """The fight as its log now stands, or None if there is no such fight."""
        with self._cache.locked(encounter) as slot:
            slot.value = catch_up(self.store, encounter, slot.value)
            return slot.value

    def _request(self, encounter: str | None, command: Command, gate: Gate | None) -> Request:
        command_id = command.id or secrets.token_hex(8)
        if isinstance(command, Open):
            encounter = self._name_to_open(encounter, command, command_id)
        elif encounter is None:
            raise Refusal("unknown_encounter", "No fight is named.", "Name one, or open one first.")
        return Request(encounter, command, command_id, gate)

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

    def _settle(self, request: Request, slot: Slot[Folded]) -> CommandResult:
        """Trust the cache and try to append, which checks it: one trip to the store, as a rule."""
        encounter = request.encounter
        deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.0
        while time.monotonic() < deadline:
            draft, refusal = self._draft(encounter, slot), None
            try:
                folded = draft.add(request)
                self.store.append(*draft.append)
            except Refusal as error:
                refusal = error
            except Conflict:
                time.sleep(random.uniform(0, pause))
                pause = min(2 * pause + 0.001, _LONGEST_PAUSE)
            else:
                slot.value = folded
                return _accepted(encounter, folded)

            seen = slot.value
            slot.value = catch_up(self.store, encounter, seen)
            if request.command.id and (first := self.store.find(encounter, request.id)):
                slot.value = catch_up(self.store, encounter, slot.value)
                return self._repeat(request, first, slot.value)
            if refusal and slot.value is seen:
                return _refused(encounter, seen, refusal)
        busy = Refusal("busy", "Other writers keep changing this fight.", "Send the command again.")
        return _refused(encounter, slot.value, busy)

    def _accept_leading(
        self, orders: Sequence[AddressedCommand], slots: Mapping[str, Slot[Folded]]
    ) -> list[CommandResult]:
        """Stop at the first command that is not plainly accepted: it is for `handle` to judge."""
        drafts: dict[str, PendingAppend] = {}
        decided: list[tuple[str, Folded]] = []
        with suppress(Refusal, Conflict, DamagedLog, NewerFormat):
            for name, command in orders:
                if not name:
                    break
                if name not in drafts:
                    drafts[name] = self._draft(name, slots[name])
                decided.append((name, drafts[name].add(self._request(name, command, None))))
        drafts = {name: draft for name, draft in drafts.items() if draft.commits}
        failures = self.store.append_each([draft.append for draft in drafts.values()])
        stored = {name for name, failure in zip(drafts, failures, strict=True) if not failure}
        for name in stored:
            slots[name].value = drafts[name].latest
        return [_accepted(*each) for each in takewhile(lambda each: each[0] in stored, decided)]

    def _draft(self, encounter: str, slot: Slot[Folded]) -> PendingAppend:
        slot.value = slot.value or catch_up(self.store, encounter, None)
        return PendingAppend(self.store, encounter, slot.value)

    def _repeat(self, request: Request, first: Commit, now: Folded | None) -> CommandResult:
        encounter, command, command_id, gate = request
        with suppress(Refusal):
            if gate and not is_same_command(first, command):
                # The log holds the command as the gate let it through.
                command = gate(state_at(self.store.read(encounter, until=first.seq - 1)), command)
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


def _accepted(encounter: str, folded: Folded) -> CommandResult:
    return CommandResult(encounter=encounter, state=folded.state, commit=folded.last)


def _refused(encounter: str | None, folded: Folded | None, refusal: Refusal) -> CommandResult:
    return CommandResult(
        encounter=encounter, state=folded.state if folded else None, error=refusal.error
    )
