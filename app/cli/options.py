"""The arguments and options that several subcommands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from affray.campaign.unfinished import with_restore_finished
from affray.cli.output import warn
from affray.events.refusal import Refusal
from affray.events.store import Store, open_store


def as_utf8(name: str | None) -> str | None:
    """A name as it was typed, even under a locale that could not decode it."""
    return name and name.encode(errors="surrogateescape").decode(errors="replace")


StoreOption = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="URL",
        help="Where fights are kept: redis://HOST:PORT or sqlite:PATH. "
        "By default AFFRAY_STORE, else the data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Overwrite what has that name.")]
FightName = Annotated[
    str,
    typer.Argument(metavar="NAME", callback=as_utf8, help="The fight, as `affray list` shows it."),
]
AudienceOption = Annotated[
    str,
    typer.Option(
        "--as",
        metavar="gm|table|WHO",
        callback=as_utf8,
        help="Show only what this audience may know.",
    ),
]


@contextmanager
def naming_the_replace_flag() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if (refusal.code, refusal.field) == ("name_taken", "name"):
            refusal.way_out += " To replace, add --replace."
        raise


def connect(url: str | None) -> Store:
    """Open the store that `--store` names, or the default one."""
    return with_restore_finished(open_store(url, notify=warn), warn)
