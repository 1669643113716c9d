"""`affray list`."""

from datetime import datetime
from typing import Annotated

import typer

from affray.campaign import listing
from affray.cli.options import JsonOption, StoreOption, as_utf8, connect
from affray.cli.output import say_json, warn
from affray.cli.tables import say_table


def list_fights(
    search: Annotated[
        str, typer.Option(metavar="WORDS", callback=as_utf8, help="In the name or the title.")
    ] = "",
    archived: Annotated[
        bool | None,
        typer.Option("--archived/--current", help="Only those that are archived, or are not."),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=0, help="Only the latest so many.")] = None,
    offset: Annotated[int, typer.Option(min=0, help="Pass over the latest so many.")] = 0,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """List the stored fights, the latest last."""
    paged = limit is not None or offset > 0
    with connect(store) as opened:
        fights, total = listing.list_fights(
            opened,
            search=search,
            archived=archived,
            order="latest" if paged else "name",
            offset=offset,
            limit=limit,
        )
    if json:
        say_json(fights)
    elif fights:
        _say_fights(sorted(fights, key=lambda fight: fight.time))
        if len(fights) < total:
            warn(f"These are {len(fights)} of {total}.")
    elif search or paged or archived is not None:
        warn("No fight matches.")
    else:
        warn("No fights are stored yet. Try `affray demo`.")


def _say_fights(fights: list[listing.ListedFight]) -> None:
    columns: dict[str, list[str] | list[int]] = {
        "Fight": [fight.encounter for fight in fights],
        "Seq": [fight.seq for fight in fights],
        "Last played": [_local(fight.time) for fight in fights],
        "Title": [fight.title or "" for fight in fights],
        "Notes": [_notes(fight) for fight in fights],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    say_table(list(columns), list(zip(*columns.values(), strict=True)))


def _notes(fight: listing.ListedFight) -> str:
    notes = {
        "unreadable": fight.ended is None,
        "ended": fight.ended,
        "archived": fight.archived,
        f"branch of {fight.branched_from} at {fight.branched_at}": fight.branched_from,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _local(time: str) -> str:
    try:
        return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return time  # One damaged fight must not hide the others.
