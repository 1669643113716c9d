"""`affray run`."""

import io
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import msgspec
import typer

from affray.cli.errors import REFUSED, WrongUsage
from affray.cli.files import reading_file
from affray.cli.narration import tell
from affray.cli.options import JsonOption, StoreOption, as_utf8, connect
from affray.cli.output import say_json, warn
from affray.events.store import Store
from affray.fights.scripts import Script, ScriptLine, read_lines
from affray.files.decoding import NotText
from affray.workers.handler import Handler
from affray.workers.handler.players import view_result
from affray.workers.handler.result import CommandResult

Show = Callable[[ScriptLine, list[CommandResult]], None]


def run(
    script: Annotated[
        str, typer.Argument(metavar="SCRIPT", help="A command on each line; - is standard input.")
    ],
    encounter: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            callback=as_utf8,
            help="Name the script's open, or go on with a stored fight.",
        ),
    ] = None,
    json: JsonOption = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Do not stop at the first refusal.")
    ] = False,
    store: StoreOption = None,
) -> None:
    """Play a script of commands, and store the fight."""
    label = "standard input" if script == "-" else script
    with _open(script) as source, connect(store) as opened:
        playing = Script(Handler(opened), encounter, Path(script).parent)
        show = _answer if json else partial(_narrate, opened)
        try:
            # Someone who types the lines can correct a mistake on the next one.
            _play(playing, read_lines(source), label, show, keep_going or source.isatty())
        except NotText as error:
            raise WrongUsage(f"Cannot read {label}. {error}") from None


def _open(script: str) -> io.BufferedReader:
    if script == "-":
        return cast(io.BufferedReader, sys.stdin.buffer)
    with reading_file(script):
        return Path(script).open("rb")


def _play(
    script: Script, lines: Iterable[ScriptLine], label: str, show: Show, keep_going: bool
) -> None:
    played = refused = 0
    for line in lines:
        results = script.play(line)
        played += 1
        show(line, results)
        if error := results[-1].error:
            refused += 1
            warn(f"{label}, line {line.number}: {error.message}")
            if error.can_overrule:
                warn(f'To overrule that, add "ruling": {{"allow": ["{error.rule}"]}} to it.')
            if not keep_going:
                _say_how_to_go_on(results[-1])
                break
    if not played:
        warn(f"There are no commands in {label}.")
    if refused:
        raise typer.Exit(REFUSED)


def _say_how_to_go_on(result: CommandResult) -> None:
    if result.state and result.error and result.error.code != "encounter_exists":
        name = shlex.quote(result.encounter or "")
        warn(f"Stopped. What came before is stored: send the rest with --encounter {name}.")


def _answer(line: ScriptLine, results: list[CommandResult]) -> None:
    answer = results[-1].answer()
    if error := results[-1].error:
        answer["error"] = msgspec.to_builtins(error) | {"line": line.number}
    else:
        answer["events"] = [event for result in results for event in result.events]
    say_json(answer)


def _narrate(store: Store, line: ScriptLine, results: list[CommandResult]) -> None:
    for result in results:
        if result.repeat:
            warn(f"Line {line.number} was carried out before, at seq {result.seq}.")
        elif result.commit:
            tell(view_result(store, result).lines)
