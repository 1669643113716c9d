"""`affray content` and `affray bestiary`."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from affray.cli.errors import REFUSED, WrongUsage
from affray.cli.files import read_file
from affray.cli.options import (
    JsonOption,
    ReplaceOption,
    StoreOption,
    as_utf8,
    connect,
    naming_the_replace_flag,
)
from affray.cli.output import inert, say, say_json, warn, write_bytes
from affray.cli.profile import describe
from affray.cli.tables import say_table
from affray.content.bestiary import NOTICE, search_creatures
from affray.content.files import MAX_UPLOAD_BYTES, ContentFiles, FileSummary, Upload, summary_of
from affray.content.listing import PLURALS, Contents, kind_named, matches
from affray.events.content.records import KINDS, Creature
from affray.events.refusal import Refusal
from affray.roster.storage import Roster

content = typer.Typer()

Files = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="TOML files; - is standard input.")
]
NameOption = Annotated[
    str | None,
    typer.Option("--name", callback=as_utf8, help="Keep the one file under this name."),
]
Words = Annotated[list[str] | None, typer.Argument(metavar="[WORD...]", help="Search for these.")]


@content.callback(invoke_without_command=True)
def overview(context: typer.Context, json: JsonOption = False, store: StoreOption = None) -> None:
    """List spells, talents, conditions and gear, and add your own from TOML files."""
    if context.invoked_subcommand:
        if store:
            os.environ["AFFRAY_STORE"] = store
        return
    contents = _contents(store)
    if json:
        say_json(contents.listing())
        return
    rows = []
    for name, kind in KINDS.items():
        entries = contents.of_kind(kind)
        count = Counter(entry.automation for entry in entries)
        yours = sum(entry.file is not None for entry in entries)
        rows.append(
            [PLURALS[name], len(entries), count["full"], count["partial"], count["gm"], yours]
        )
    say_table(("Kind", "Entries", "Full", "Partial", "Left to the GM", "Yours"), rows)  # type: ignore[arg-type]
    warn("Try `affray content list spells`, or `affray content --help`.")


@content.command("list")
def list_entries(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=", ".join(PLURALS.values()))],
    words: Words = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """List the entries of one kind."""
    wanted = kind_named(kind)
    found = [
        one
        for one in _contents(store).of_kind(wanted)
        if matches(
            _joined(words), one.id, one.name, one.summary, one.file, getattr(one, "lore", "")
        )
    ]
    if json:
        say_json(found)
    elif found:
        rows = [(one.id, one.automation, one.file or "built in", one.summary) for one in found]
        say_table(("Id", "Automation", "From", "Summary"), rows)
        if wanted is Creature:
            warn(NOTICE)
    else:
        warn("Nothing matches.")


@content.command()
def show(
    entry: Annotated[
        str, typer.Argument(metavar="ENTRY", callback=as_utf8, help="Such as spell.fire_ball.")
    ],
    store: StoreOption = None,
) -> None:
    """Print one entry as TOML, to copy into a file of your own."""
    write_bytes(_contents(store).entry(entry).toml.encode())


@content.command()
def check(
    files: Files, name: NameOption = None, json: JsonOption = False, store: StoreOption = None
) -> None:
    """Look for mistakes in content files, and store nothing."""
    uploads = _uploads(files, name or ("input.toml" if files == ["-"] else None))
    with _files(store) as kept:
        _report("No mistakes in", kept.check(uploads), json)


@content.command()
def add(
    files: Files,
    name: NameOption = None,
    replace: ReplaceOption = False,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Check content files, and keep all of them or none."""
    uploads = _uploads(files, name)
    with _files(store) as kept, naming_the_replace_flag():
        _report("Added", kept.add(uploads, replace=replace), json)


@content.command("files")
def list_files(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", callback=as_utf8, help="Print this one.")
    ] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """List your files, or print one as it was added."""
    with _files(store) as kept:
        if name is not None:
            text = kept.get(name).text
            if sys.stdout.isatty():
                text = "\n".join(map(inert, text.expandtabs().split("\n")))
            write_bytes(text.encode())
        elif (found := list(map(summary_of, kept.all()))) or json:
            _report("", found, json)
        else:
            warn("You have added no content. Try `affray content add FILE`.")


@content.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")], store: StoreOption = None
) -> None:
    """Remove your files. Fights that used them do not change."""
    names = [as_utf8(name) or name for name in names]
    with _files(store) as kept:
        kept.remove(*names)
    say(*(f"Removed {name}." for name in names))


@content.command()
def schema() -> None:
    """Print the JSON Schema of a content file, for your editor."""
    from affray.web.schemas import content_schema

    write_bytes(msgspec.json.format(msgspec.json.encode(content_schema())) + b"\n")


def bestiary(words: Words = None, json: JsonOption = False, store: StoreOption = None) -> None:
    """Search the bestiary and the roster for creatures that can join by name."""
    found = search_creatures(_contents(store), Roster(), _joined(words))
    if json:
        say_json(found)
        return
    if len(found) == 1:
        [one] = found
        say(f"{one.name} ({one.source}). {one.summary}".strip(), *describe(one.profile))
    elif found:
        rows = [(e.name, e.source, e.profile.ws, e.profile.w, e.summary) for e in found]
        say_table(("Name", "From", "WS", "W", "Summary"), rows)
    else:
        warn("Nothing matches.")
    if any(one.built_in for one in found):
        warn(NOTICE)


@contextmanager
def _files(store: str | None) -> Iterator[ContentFiles]:
    """A refusal here has a line for each mistake."""
    with connect(store) as opened:
        try:
            yield ContentFiles(opened)
        except Refusal as refusal:
            for line in str(refusal).split("\n"):
                warn(line)
            raise typer.Exit(REFUSED) from None


def _contents(store: str | None) -> Contents:
    with connect(store) as opened:
        return Contents(ContentFiles(opened).all())


def _joined(words: list[str] | None) -> str:
    return as_utf8(" ".join(words or ())) or ""


def _uploads(files: list[str], name: str | None) -> list[Upload]:
    if name is not None and len(files) > 1:
        raise WrongUsage("--name fits one file. Leave it out, or add the files one by one.")
    return [_upload(file, name) for file in files]


def _upload(file: str, name: str | None) -> Upload:
    if file == "-" and name is None:
        raise WrongUsage("Standard input has no name. Give it one with --name.")
    return Upload(name or as_utf8(Path(file).name) or "", read_file(file, MAX_UPLOAD_BYTES))


def _report(verb: str, files: list[FileSummary], json: bool) -> None:
    if json:
        say_json(files)
        return
    for file in files:
        entries = (f"{e} (house rule)" if e in file.house_rules else e for e in file.entries)
        say(f"{verb} {file.name}: {', '.join(entries)}.".lstrip())
