"""Scripts: JSON Lines, a command on each, read from a file or as they come down a pipe."""

import io
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os import fstat
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from affray.core.next_commit import next_commit
from affray.events.catalogue import COMMANDS
from affray.events.commands import Command
from affray.events.commands.parsing import keyword, read_command, size_limit
from affray.events.refusal import INVALID, Refusal
from affray.events.terrain import MAX_TERRAIN_BYTES
from affray.files import decoding
from affray.roster.joining import expand
from affray.roster.storage import Roster
from affray.workers.handler import Handler
from affray.workers.handler.result import CommandResult
from affray.workers.stored_content import StoredLibrary

MAX_SCRIPT_BYTES = 64 * 1024 * 1024

_PADDING = " \t\n\xa0\ufeff\u200b\x1a"
_TYPE = re.compile(r"\btype\W{0,3}:\W{0,3}(\w+)", re.IGNORECASE)
_FIELD_OF_OPEN = re.compile(r"\b(encounter|options)\W{0,3}:")


class ScriptLine(NamedTuple):
    number: int
    text: str
    """With a lone surrogate for each byte that is not UTF-8."""


def read_lines(source: io.BufferedReader) -> Iterator[ScriptLine]:
    """The lines that hold commands. Raises NotText, before any line, for an unreadable file."""
    return command_lines(_whole(source) if _comes_whole(source) else _as_they_arrive(source))


def command_lines(texts: Iterable[str]) -> Iterator[ScriptLine]:
    """Number the lines, and skip the blank ones and the comments."""
    for number, text in enumerate(texts, 1):
        text = text.strip(_PADDING)
        if text and not text.startswith("#"):
            yield ScriptLine(number, text)


def _comes_whole(source: io.BufferedReader) -> bool:
    """A file does, and so does UTF-16, which a shell may send but no live program."""
    return stat.S_ISREG(fstat(source.fileno()).st_mode) or b"\0" in source.peek(4)[:4]


def _whole(source: io.BufferedReader) -> Iterable[str]:
    data = source.read(MAX_SCRIPT_BYTES + 1)
    if len(data) > MAX_SCRIPT_BYTES:
        limit = MAX_SCRIPT_BYTES // 2**20
        raise decoding.NotText(f"It is over the limit of {limit} MiB for a script. Split it.")
    return io.StringIO(decoding.decode(data).text)


def _as_they_arrive(source: io.BufferedReader) -> Iterator[str]:
    longest = 2 * MAX_TERRAIN_BYTES
    lines = io.TextIOWrapper(source, "utf-8", "surrogateescape")
    while text := lines.readline(longest):
        yield _in_its_own_encoding(text)
        while len(text) == longest and not text.endswith("\n"):
            text = lines.readline(longest)


def _in_its_own_encoding(text: str) -> str:
    if not text.isascii():
        with suppress(decoding.NotText):
            return decoding.decode(text.encode(errors="surrogateescape")).text
    return text


class Script:
    """Sends each line to the fight that the latest `open` began."""

    def __init__(
        self, handler: Handler, encounter: str | None = None, folder: Path | None = None
    ) -> None:
        """`encounter` names the `open` that a script starts with, or else a stored fight.

        A join that names a file looks for it from `folder`.
        """
        self._handler = handler
        self._encounter = encounter
        self._name_for_open = encounter
        self._folder = folder
        self._roster = Roster()
        self._no_fight = Refusal(
            "unknown_encounter",
            "No fight is open.",
            'Start the script with {"type": "open"}, or name a stored fight with --encounter.',
        )

    def play(self, line: ScriptLine) -> list[CommandResult]:
        """One result, unless the line joins several creatures. Only the last can be a refusal."""
        fields = _fields(line.text)
        name, self._name_for_open = self._name_for_open, None
        if _is_open(line.text, fields):
            if fields and name is not None:
                fields["encounter"] = name
            return [self._open(line, fields)]
        try:
            commands = self._commands(line, fields)
        except Refusal as refusal:
            return [self._handler.refuse(self._encounter, refusal)]
        results = []
        for command in commands:
            results.append(self._handler.handle(self._encounter, command))
            if not results[-1].ok:
                break
        return results

    def _commands(self, line: ScriptLine, fields: dict[str, Any] | None) -> list[Command]:
        library = StoredLibrary(self._handler.store)
        if fields is None:
            commands = [read_command(_checked(line.text))]
        else:
            commands = [*map(read_command, expand(fields, self._roster, self._folder, library))]
        if self._encounter is None:
            raise self._no_fight
        if len(commands) > 1:
            self._rehearse(self._encounter, commands, library)
        return commands

    def _rehearse(self, encounter: str, joins: list[Command], library: StoredLibrary) -> None:
        """Refuse a group now, rather than let half of it in."""
        now, first_id = self._handler.current(encounter), joins[0].id
        if now is None or (first_id and self._handler.store.find(encounter, first_id)):
            return
        state = now.state
        for seq, join in enumerate(joins, now.seq + 1):
            _, state = next_commit(
                state, join, seq=seq, id="", time="", undos=0, history=list, library=library
            )

    def _open(self, line: ScriptLine, fields: dict[str, Any] | None) -> CommandResult:
        result = self._handler.handle(None, fields or line.text)
        self._encounter = result.encounter if result.ok else None
        self._no_fight = Refusal(
            "unknown_encounter",
            f"No fight is open, since the open on line {line.number} was refused.",
            "Correct that line.",
        )
        return result


def _fields(text: str) -> dict[str, Any] | None:
    """The line as a JSON object. If it is none, `read_command` will say why."""
    if len(text) <= size_limit(text):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(text, type=dict[str, Any])
    return None


def _is_open(text: str, fields: dict[str, Any] | None) -> bool:
    """A broken or misspelt `open` counts, so that what follows it never lands in another fight."""
    if fields is None:
        tag = keyword(found[1]) if (found := _TYPE.search(text)) else ""
    else:
        tag = keyword(str(fields.get("type")))
    return tag == "open" if tag in COMMANDS else bool(_FIELD_OF_OPEN.search(text))


def _checked(text: str) -> str:
    if text in ("{", "[") or text.startswith("[{"):
        raise Refusal(
            INVALID,
            "This looks like the start of a JSON document.",
            "A script has one whole command on each line, with no list around them.",
        )
    if text.startswith(("//", "```")):
        raise Refusal(INVALID, "This is not a command.", "Remove it, or start it with #.")
    return text
