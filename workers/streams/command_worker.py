"""The door for other services: commands in on one stream, answers out on another."""

import logging
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from affray.events.commands import Command, Open
from affray.events.commands.parsing import read_command
from affray.events.refusal import INVALID, Error, Refusal
from affray.events.store import DamagedLog, NewerFormat, StoreError
from affray.events.store.redis_connection import Argument, LuaScript, RedisConnection
from affray.events.store.redis_partitions import key
from affray.events.values import MAX_NAME
from affray.workers.handler import AddressedCommand, Handler
from affray.workers.handler.result import CommandResult

GROUP = "affray"
REPLIES_LENGTH = 100_000
_CONSUMER = "worker"  # The lease lets one worker read at a time, so they all share a name.
_BATCH = 100
_LONGEST_ECHO = 4096

_log = logging.getLogger(__name__)

_JOIN = LuaScript(f"""
local made = redis.pcall('XGROUP', 'CREATE', KEYS[1], '{GROUP}', 0, 'MKSTREAM')
if made.err and not string.find(made.err, 'BUSYGROUP') then return made end
""")

# Only the worker whose XACK counts gets to reply, so there is exactly one answer.
_REPLY = LuaScript(f"""
local commands, replies = unpack(KEYS)
redis.call('XLEN', replies) -- Fails before the first write if the key is of the wrong type.
for i = 1, #ARGV, 4 do
    if redis.call('XACK', commands, '{GROUP}', ARGV[i]) == 1 then
        redis.call('XADD', replies, 'MAXLEN', '~', {REPLIES_LENGTH}, '*',
            'encounter', ARGV[i + 1], 'id', ARGV[i + 2], 'answer', ARGV[i + 3])
        redis.call('XDEL', commands, ARGV[i])
    end
end
""")


class _Entry(NamedTuple):
    position: bytes
    encounter: str
    id: str
    command: Command | Refusal


class CommandWorker:
    """Answers every entry of one partition's `commands`, in order."""

    def __init__(
        self,
        connection: RedisConnection,
        partition: int,
        handler: Handler,
        may_work: Callable[[], bool],
    ) -> None:
        self._connection = connection
        self._partition = partition
        self._handler = handler
        self._may_work = may_work
        self._commands = key(partition, "commands")
        self._replies = key(partition, "replies")
        connection.run(_JOIN, [self._commands])

    def step(self, wait: float) -> None:
        """Answer one batch, waiting up to `wait` seconds for it."""
        waiting = [self._read(*raw) for raw in self._unanswered() or self._new(wait)]
        while waiting and self._may_work():
            # Reply before going on. Were a refusal judged again after a crash, with later
            # commands already applied, it might be accepted out of its turn.
            results = self._handle_some(waiting)
            self._reply(waiting, results)
            del waiting[: len(results)]

    def _unanswered(self) -> Any:
        """Entries that a worker, this or a dead one, took and did not answer."""
        claim = (GROUP, _CONSUMER, 0, 0, "COUNT", _BATCH)
        return self._connection.call("XAUTOCLAIM", self._commands, *claim)[1]

    def _new(self, wait: float) -> Any:
        read = ("XREADGROUP", "GROUP", GROUP, _CONSUMER, "COUNT", _BATCH)
        block = ("BLOCK", max(1, int(wait * 1000)), "STREAMS", self._commands, ">")
        [reply] = self._connection.send(self._commands, [read + block])
        return reply[0][1] if reply else []

    def _read(self, position: bytes, flat: list[bytes]) -> _Entry:
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        raw = [fields.get(name, b"")[:_LONGEST_ECHO] for name in (b"encounter", b"id")]
        encounter, sender_id = (text.decode(errors="replace") for text in raw)
        try:
            if [encounter.encode(), sender_id.encode()] != raw or len(sender_id) > MAX_NAME:
                problem = f"encounter and id must be UTF-8 text of at most {MAX_NAME} characters."
                raise Refusal(INVALID, problem)
            if b"command" not in fields:
                way_out = "Add the fields encounter, id and command."
                raise Refusal(INVALID, "The entry has no field named command.", way_out)
            command = read_command(fields[b"command"].removeprefix(BOM_UTF8))
            if not encounter and not isinstance(command, Open):
                raise Refusal(INVALID, "The entry names no fight.", "Add the field encounter.")
        except Refusal as refusal:
            return _Entry(position, encounter, sender_id, refusal)
        # With no id of the sender's, the entry's own place makes a second delivery harmless.
        known_as = command.id or sender_id or f"{self._partition}/{position.decode()}"
        return _Entry(position, encounter, sender_id or known_as, replace(command, id=known_as))

    def _handle_some(self, entries: Sequence[_Entry]) -> list[CommandResult]:
        encounter = entries[0].encounter or None
        try:
            if isinstance(entries[0].command, Refusal):
                return [self._handler.refuse(encounter, entries[0].command)]
            return self._handler.handle_some(list(_commands_in(entries)))
        except (DamagedLog, NewerFormat) as trouble:
            return [CommandResult(encounter=encounter, error=Error(trouble.code, str(trouble)))]
        except StoreError:
            raise  # The entries stay pending until the store is back.
        except Exception:
            if len(entries) > 1:
                return self._handle_some(entries[:1])
            _log.exception("command failed", extra={"encounter": encounter, "id": entries[0].id})
            problem = "Affray failed on this command and stored nothing. See the worker's log."
            return [CommandResult(encounter=encounter, error=Error("internal_error", problem))]

    def _reply(self, entries: Sequence[_Entry], results: Sequence[CommandResult]) -> None:
        arguments: list[Argument] = []
        for entry, result in zip(entries, results, strict=False):
            answer = msgspec.json.encode(result.answer(with_state=False))
            arguments += (entry.position, result.encounter or entry.encounter, entry.id, answer)
        self._connection.run(_REPLY, [self._commands, self._replies], arguments)


def _commands_in(entries: Sequence[_Entry]) -> Iterator[AddressedCommand]:
    """The commands, up to the first entry that holds none."""
    for entry in entries:
        if isinstance(entry.command, Refusal):
            return
        yield entry.encounter or None, entry.command
