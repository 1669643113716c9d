"""`affray title`, `archive` and `delete`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from affray.campaign import deleting
from affray.campaign.labels import label
from affray.cli.errors import WrongUsage
from affray.cli.files import write_file
from affray.cli.options import FightName, JsonOption, StoreOption, as_utf8, connect
from affray.cli.output import say, say_json, warn
from affray.events.refusal import Refusal
from affray.events.store import Store


def title(
    name: FightName,
    text: Annotated[str, typer.Argument(metavar="TITLE", callback=as_utf8, help='"" removes it.')],
    store: StoreOption = None,
) -> None:
    """Give a fight a title. Its name, its links and its log stay as they are."""
    with connect(store) as opened:
        label(opened, name, title=text)
    say(f"{name} is now titled {text.strip()}." if text.strip() else f"{name} has no title now.")


def archive(
    name: FightName,
    undo: Annotated[bool, typer.Option("--undo", help="Bring it back.")] = False,
    store: StoreOption = None,
) -> None:
    """Mark a fight as put away. It can still be read and played."""
    with connect(store) as opened:
        label(opened, name, archived=not undo)
    say(f"{name} is no longer archived." if undo else f"Archived {name}.")


def delete(
    name: FightName,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    export: Annotated[
        str | None, typer.Option(metavar="FILE", help="Export it to this file first.")
    ] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Delete a fight for good, with its tokens and all that was derived from it."""
    with connect(store) as opened:
        seq = None
        if not yes:
            deletion = deleting.preview(opened, name)
            seq, export = deletion.fight.seq, _ask(deletion, export)
        if export is not None:
            exported = _export(opened, name, Path(export).expanduser())
            seq = seq or exported
        deletion = deleting.delete(opened, name, seq)
    if json:
        say_json(deletion)
    else:
        cut_off = " It had not ended, and anyone still at it has been cut off."
        say(f"Deleted {name}.{cut_off * (deletion.fight.ended is False)}")


def _ask(deletion: deleting.Deletion, export: str | None) -> str | None:
    """Refuse unless the answer is yes. Returns the file to export to, if any."""
    for sentence in deletion.text:
        warn(sentence)
    if not sys.stdin.isatty():
        raise WrongUsage("Nothing was deleted. Add --yes, and --export FILE to keep a copy.")
    if export is None:
        export = _answer("To keep a copy, name a file to export it to. Or press Enter:") or None
    if _answer("Delete it? [y/N]").lower() not in ("y", "yes"):
        raise Refusal("cancelled", "Nothing was deleted.")
    return export


def _answer(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _export(store: Store, name: str, file: Path) -> int:
    """Returns the seq that the file reaches."""
    seq, data = deleting.export(store, name)
    write_file(file, data, "Nothing was deleted.")
    warn(f"Wrote {file}.")
    return seq
