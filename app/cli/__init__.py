"""The `affray` command. Only the subcommand that is asked for is imported."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from affray.cli.errors import reporting_failures
from affray.cli.options import StoreOption
from affray.cli.output import prepare_streams, say

# Each subcommand, in the order of the help, as "module:function" in this package.
SUBCOMMANDS = {
    "demo": "demo:demo",
    "run": "run:run",
    "list": "listing:list_fights",
    "replay": "replay:replay",
    "watch": "watch:watch",
    "branch": "branch:branch",
    "compare": "branch:compare",
    "odds": "odds:odds",
    "autoplay": "autoplay:autoplay",
    "export": "transfer:export",
    "import": "transfer:import_fight",
    "copy": "transfer:copy",
    "title": "tidying:title",
    "archive": "tidying:archive",
    "delete": "tidying:delete",
    "serve": "serve:serve",
    "token": "tokens:token",
    "worker": "worker:worker",
    "rebuild": "worker:rebuild",
    "partitions": "worker:partitions",
    "profile": "profile:profile",
    "roster": "roster:roster",
    "party": "party:party",
    "map": "maps:read_or_load",
    "maps": "maps:maps",
    "prepared": "prepared:prepared",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "bestiary": "content:bestiary",
    "content": "content:content",
    "schema": "schema:schema",
}


def main(args: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    args = sys.argv[1:] if args is None else args
    _collect_garbage_seldom()
    prepare_streams()
    _unwind_when_told_to_stop()
    with reporting_failures():
        typer.main.get_command(_program(args)).main(args, prog_name="affray")


def _collect_garbage_seldom() -> None:
    """Or a short command would spend a quarter of its time searching its own modules for it."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _unwind_when_told_to_stop() -> None:
    """Close the store on a `kill` or a closed terminal too, or a private Redis would stay."""
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))


def _program(args: Sequence[str]) -> typer.Typer:
    program = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    program.callback()(_affray)
    asked = _subcommand_in(args)
    for name in [asked] if asked in SUBCOMMANDS else SUBCOMMANDS:
        module, function = SUBCOMMANDS[name].split(":")
        found = getattr(import_module(f"affray.cli.{module}"), function)
        if isinstance(found, typer.Typer):
            program.add_typer(found, name=name)
        else:
            program.command(name)(found)
    return program


def _subcommand_in(args: Sequence[str]) -> str:
    words = iter(args)
    for word in words:
        if word == "--store":
            next(words, None)
        elif not word.startswith("--store="):
            return word
    return ""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"affray {version('affray')}")
        raise typer.Exit


def _affray(
    store: StoreOption = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Run, store and replay fights of Warhammer Fantasy Roleplay, 2nd edition.

    New here? Try `affray demo`.
    """
    if store:
        os.environ["AFFRAY_STORE"] = store  # A --store after the subcommand still wins.
