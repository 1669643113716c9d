"""`affray export`, `import` and `copy`."""

import codecs
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from affray.cli.errors import WrongUsage
from affray.cli.files import read_file, write_file
from affray.cli.options import FightName, StoreOption, as_utf8, connect
from affray.cli.output import say, warn
from affray.events.commit import Commit
from affray.fights import archive
from affray.fights.reading import audience_in, read_log
from affray.maps.pictures import Pictures, pictures_in
from affray.projections.documents import markdown, totals_csv
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.workers.repository import detecting_damage

NewName = Annotated[
    str | None,
    typer.Option("--name", metavar="NEW", callback=as_utf8, help="Store it under another name."),
]


class _Fight(NamedTuple):
    """A fight that is to be written out for one audience."""

    name: str
    commits: Sequence[Commit]
    audience: Audience
    audience_name: str
    pictures: dict[str, bytes]

    def replay(self) -> Replay:
        return Replay(self.audience, self.commits)


def _as_json(fight: _Fight) -> bytes:
    if fight.audience.is_gm:
        return archive.write_export(fight.name, "gm", fight.commits, fight.pictures)
    seen = [one for one in fight.replay().seen if one.lines]
    return archive.write_export(fight.name, fight.audience_name, seen, fight.pictures)


def _as_markdown(fight: _Fight) -> bytes:
    return markdown(fight.name, fight.replay()).encode()


def _as_csv(fight: _Fight) -> bytes:
    # Without the mark, Excel takes the file for the local code page.
    return codecs.BOM_UTF8 + totals_csv(fight.replay().totals()).encode()


def _as_html(fight: _Fight) -> bytes:
    from affray.web.dashboard.export import replay_html  # It loads the state machines.

    return replay_html(fight.name, fight.commits, fight.audience, fight.pictures).encode()


# Each kind of export, by the suffix that chooses it when no flag does.
_WRITERS: dict[str, Callable[[_Fight], bytes]] = {
    ".json": _as_json,
    ".html": _as_html,
    ".md": _as_markdown,
    ".csv": _as_csv,
}


def export(
    name: FightName,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="- is standard output.")
    ],
    as_html: Annotated[bool, typer.Option("--html", help="A replay for any browser.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="The narration.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="The totals.")] = False,
    audience: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="gm|table|WHO",
            callback=as_utf8,
            help="Write only what this audience may know: the table for --html, else the GM.",
        ),
    ] = None,
    store: StoreOption = None,
) -> None:
    """Write a fight to a file.

    By default that is its whole log, which `affray import` reads. With no flag, a FILE that ends
    in .html, .md or .csv chooses that kind.
    """
    flags = {".html": as_html, ".md": as_markdown, ".csv": as_csv}
    flagged = [suffix for suffix, on in flags.items() if on]
    if len(flagged) > 1:
        raise WrongUsage("Choose one kind of export at a time.")
    write = _WRITERS.get(flagged[0] if flagged else Path(output).suffix.lower(), _as_json)
    if audience is None:  # A replay is made to be sent to the players.
        audience = "table" if write is _as_html else "gm"
    with connect(store) as opened:
        commits = read_log(opened, name)
        with detecting_damage(name, lambda: commits):
            viewer = audience_in(commits, audience)
            pictures = Pictures(opened).of_log(commits, viewer)
            data = write(_Fight(name, commits, viewer, audience, pictures))
    if pictures_in(commits, viewer) - pictures.keys():
        warn("A picture of its map is missing from the store, so the file goes without it.")
    write_file(output, data)
    if output != "-":
        warn(f"Wrote {output}.")


def import_fight(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="From `affray export`; - is standard input.")
    ],
    new_name: NewName = None,
    store: StoreOption = None,
) -> None:
    """Store a fight from an exported file."""
    try:
        name, commits, pictures = archive.read_export(read_file(file, archive.MAX_FILE_BYTES))
    except archive.BadExport as error:
        raise WrongUsage(f"Cannot import {file}. {error}") from None
    name = name if new_name is None else new_name
    with connect(store) as opened:
        archive.store_as(opened, name, commits, pictures)
    say(f"Imported {name}, up to seq {len(commits)}.")


def copy(
    name: FightName,
    to: Annotated[str, typer.Option(metavar="STORE", help="The store to copy it to.")],
    new_name: NewName = None,
    store: StoreOption = None,
) -> None:
    """Copy a fight to another store, or update an earlier copy."""
    if not to.strip():
        raise WrongUsage("--to is empty. Give it a store, such as sqlite:backup.db.")
    with connect(store) as source:
        commits = read_log(source, name)
        name = name if new_name is None else new_name
        with connect(to) as target:
            added = archive.copy_log(target, name, commits, Pictures(source).of_log(commits))
    if added:
        say(f"Copied {name} to {target.address}, up to seq {len(commits)}.")
    else:
        say(f"{target.address} already holds all of {name}.")
