"""`affray schema`."""

from typing import Annotated

import typer

from affray.cli.errors import WrongUsage
from affray.cli.output import say, say_json
from affray.events.refusal import suggest

Name = Annotated[
    str | None, typer.Argument(help="Its path under /schema/, such as types/all or asyncapi.")
]


def schema(name: Name = None) -> None:
    """Print a schema for other programs, or list them. It needs no server and no store."""
    from affray.web.api.openapi import documents
    from affray.web.application import create_app

    known = documents(create_app(None))
    if name is None:
        say(*known)
    elif found := known.get(name.removeprefix("/schema/").removesuffix(".json")):
        say_json(found())
    else:
        raise WrongUsage(f"There is no schema called {name}. {suggest(name, known)}")
