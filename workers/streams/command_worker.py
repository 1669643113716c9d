"""The door for other services: commands in on one stream, answers out on another."""

import logging
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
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
from affray.projections.lines import Shown
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.authorization import authorize
from affray.projections.visibility.seats import seat_in
from affray.workers.handler import AddressedCommand, Handler
from affray.workers.handler.players import STORE_TROUBLE, players_answer, under_own_id

GROUP = "affray"
REPLIES_LENGTH = 100_000
_CONSUMER = "worker"  # The lease lets one worker read at a time, so they all share a name.
_BATCH = 100
_LONGEST_ECHO = 4096
_SEAT_HASH_LENGTH = 12

_log = logging.getLogger(__name__)

_JOIN = LuaScript(f"""
local made = redis.pcall('XGROUP', 'CREATE', KEYS[1], '{GROUP}', 0, 'MKSTREAM')
if made.err and not string.find(made.err, 'BUSYGROUP') then return made end
""")

# Only the worker whose XACK counts gets to reply, so there is exactly one answer.
# Returns how many entries have been taken and are still unanswered.
_REPLY = LuaScript(f"""
local commands, replies = unpack(KEYS)
redis.call('XLEN', replies) -- Fails before the first write if the key is of the wrong type.
for i = 1, #ARGV, 5 do
    if redis.call('XACK', commands, '{GROUP}', ARGV[i]) == 1 then
        local seat = ARGV[i + 4] == '' and {{}} or {{'as', ARGV[i + 4]}}
        redis.call('XADD', replies, 'MAXLEN', '~', {REPLIES_LENGTH}, '*',
            'encounter', ARGV[i + 1], 'id', ARGV[i + 2], 'answer', ARGV[i + 3], unpack(seat))
        redis.call('XDEL', commands, ARGV[i])
    end
end
return redis.call('XPENDING', commands, '{GROUP}')[1]
""")


class _Entry(NamedTuple):
    position: bytes
    encounter: str
    id: str
    seat: str | None
    """The field `as`. Without it the sender acts as the GM."""
    command: Command | Refusal


class _Reply(NamedTuple):
    encounter: str | None
    answer: Shown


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
        self._is_all_answered = False
        """As the last reply found, which saves asking."""
        connection.run(_JOIN, [self._commands])

    def step(self, wait: float) -> None:
        """Answer one batch, waiting up to `wait` seconds for it."""
        waiting = [self._read(*raw) for raw in self._unanswered() or self._new(wait)]
        while waiting and self._may_work():
            # Reply before going on. Were a refusal judged again after a crash, with later
            # commands already applied, it might be accepted out of its turn.
            replies = self._handle_some(waiting)
            self._reply(waiting, replies)
            del waiting[: len(replies)]

    def _unanswered(self) -> Any:
        """Entries that a worker, this or a dead one, took and did not answer."""
        if self._is_all_answered:
            self._is_all_answered = False
            return []
        claim = (GROUP, _CONSUMER, 0, 0, "COUNT", _BATCH)
        return self._connection.call("XAUTOCLAIM", self._commands, *claim)[1]

    def _new(self, wait: float) -> Any:
        read = ("XREADGROUP", "GROUP", GROUP, _CONSUMER, "COUNT", _BATCH)
        block = ("BLOCK", max(1, int(wait * 1000)), "STREAMS", self._commands, ">")
        [reply] = self._connection.send(self._commands, [read + block])
        return reply[0][1] if reply else []

    def _read(self, position: bytes, flat: list[bytes]) -> _Entry:
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        raw = [fields.get(name, b"")[:_LONGEST_ECHO] for name in (b"encounter", b"id", b"as")]
        encounter, sender_id, who = texts = [text.decode(errors="replace") for text in raw]
        seat = who if b"as" in fields else None
        try:
            if [text.encode() for text in texts] != raw or max(len(sender_id), len(who)) > MAX_NAME:
                problem = f"encounter, id and as must be UTF-8 of at most {MAX_NAME} characters."
                raise Refusal(INVALID, problem)
            if seat == "":
                raise Refusal(INVALID, "The field as is empty.", "Name a combatant in it.")
            if b"command" not in fields:
                way_out = "Add the fields encounter, id and command."
                raise Refusal(INVALID, "The entry has no field named command.", way_out)
            command = read_command(fields[b"command"].removeprefix(BOM_UTF8))
            if not encounter and not isinstance(command, Open):
                raise Refusal(INVALID, "The entry names no fight.", "Add the field encounter.")
        except Refusal as refusal:
            return _Entry(position, encounter, sender_id, seat, refusal)
        # With no id of the sender's, the entry's own place makes a second delivery harmless.
        known_as = command.id or sender_id or f"{self._partition}/{position.decode()}"
        command = replace(command, id=known_as)
        if seat:  # By its hash, because ids are published and the name may be a secret.
            digest = sha256(seat.encode()).hexdigest()[:_SEAT_HASH_LENGTH]
            command = under_own_id(command, f"seat-{digest}")
        return _Entry(position, encounter, sender_id or known_as, seat, command)

    def _handle_some(self, entries: Sequence[_Entry]) -> list[_Reply]:
        first = entries[0]
        encounter = first.encounter or None
        try:
            if first.seat is not None:
                return [self._handle_for_seat(encounter, first.seat, first.command)]
            if isinstance(first.command, Refusal):
                results = [self._handler.refuse(encounter, first.command)]
            else:
                results = self._handler.handle_some(list(_gm_commands_in(entries)))
            return [_Reply(result.encounter, result.answer(with_state=False)) for result in results]
        except (DamagedLog, NewerFormat) as trouble:
            error = Error(trouble.code, str(trouble) if first.seat is None else STORE_TROUBLE)
        except StoreError:
            raise  # The entries stay pending until the store is back.
        except Exception:
            if len(entries) > 1:
                return self._handle_some(entries[:1])
            _log.exception("command failed", extra={"encounter": encounter, "id": first.id})
            error = Error("internal_error", "Affray failed on this command. See the worker's log.")
        return [_Reply(encounter, {"ok": False, "error": error})]

    def _handle_for_seat(
        self, encounter: str | None, who: str, command: Command | Refusal
    ) -> _Reply:
        seat = self._seat(encounter, who)
        if isinstance(command, Refusal):
            result = self._handler.refuse(encounter, command)
        else:
            result = self._handler.handle(encounter, command, authorize=partial(authorize, seat))
        return _Reply(encounter, players_answer(self._handler.store, result, seat))

    def _seat(self, encounter: str | None, who: str) -> Audience:
        """A name that nobody has had is a seat that plays nobody."""
        nobody = Audience.seat(who, identities=())
        if not encounter or not (fight := self._handler.current(encounter)):
            return nobody
        if (one := fight.state.find(who)) and one.player:
            return Audience.seat(who, identities=[one.identity])
        return seat_in(self._handler.store.read(encounter), who) or nobody

    def _reply(self, entries: Sequence[_Entry], replies: Sequence[_Reply]) -> None:
        arguments: list[Argument] = []
        for entry, (encounter, answer) in zip(entries, replies, strict=False):
            arguments += (entry.position, encounter or entry.encounter, entry.id)
            arguments += (msgspec.json.encode(answer), entry.seat or "")
        [unanswered] = self._connection.run(_REPLY, [self._commands, self._replies], arguments)
        self._is_all_answered = not unanswered


def _gm_commands_in(entries: Sequence[_Entry]) -> Iterator[AddressedCommand]:
    """The commands, up to the first entry that holds none or is a seat's."""
    for entry in entries:
        if isinstance(entry.command, Refusal) or entry.seat is not None:
            return
        yield entry.encounter or None, entry.command
