"""`affray backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from affray.campaign import restoring
from affray.campaign.backup import MAX_BYTES, write_backup
from affray.cli.errors import REFUSED, WrongUsage
from affray.cli.files import read_file, write_file
from affray.cli.options import JsonOption, StoreOption, connect
from affray.cli.output import say, say_json, warn
from affray.events.refusal import Refusal
from affray.roster.storage import Roster

_HELP = "- is standard output."


def backup(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help=_HELP)] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="The same, as an option.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Write every fight, the roster, parties, maps and all else to one file. Play may go on."""
    if not (target := file or output) or (file and output):
        raise WrongUsage("Name one file to write, as in `affray backup campaign.affray`.")
    with connect(store) as opened:
        if opened.address == f"sqlite:{Path(target).resolve()}":
            raise WrongUsage(f"{target} is the store itself. Name another file.")
        written = write_backup(opened, Roster())
    write_file(target, written.data)
    if target != "-":
        warn(f"Wrote {target}, with {written.fights:,} fight{'s' * (written.fights != 1)}.")
    for why in written.left_out:
        warn(f"Left out: {why}")
    if written.left_out:
        raise typer.Exit(REFUSED)


def restore(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="From `affray backup`; - is standard input.")
    ],
    keep: Annotated[bool, typer.Option("--keep", help="Leave what differs as it is.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite what differs.")] = False,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Bring back all that is missing from a backup, or change nothing."""
    if keep and replace:
        raise WrongUsage("Choose --keep or --replace, not both.")
    data = read_file(file, MAX_BYTES)
    try:
        with connect(store) as opened:
            on_clash: restoring.OnClash = "replace" if replace else "keep" if keep else "refuse"
            done = restoring.restore(opened, data, on_clash)
    except Refusal as refusal:
        if refusal.code == "bad_backup":
            raise WrongUsage(f"{file}: {refusal}") from None
        if refusal.code == "name_taken":
            refusal.way_out += " Add --keep or --replace."
        raise
    if json:
        say_json(done)
        return
    say(
        f"Restored. Fights: {done.fights:,}. Profiles and parties: {done.roster:,}. "
        f"Pictures: {done.pictures:,}. Other records: {done.records:,}.",
        *(f"Kept {what}." for what in done.kept),
    )
