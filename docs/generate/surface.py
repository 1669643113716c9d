"""The public names: Python's, the command line's, the routes and the fields of the streams."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

import typer

from affray import Fight, Fights, connect
from affray.cli import _program
from affray.content.api import StoredContent
from affray.events.catalogue import COMMANDS
from affray.web.api.openapi import documents
from affray.web.application import create_app
from affray.web.schemas import Schema
from docs.generate.markdown import names, table

_FIGHT = "/api/encounters/{name}"
_ON_EVERY_ROUTE_OF_A_FIGHT = ("encounter", "as")
_GM_ALONE = "For the GM alone."


def _block(lines: Iterable[str]) -> str:
    return "\n".join(["```text", *lines, "```"])


def _call(name: str, function: Callable[..., Any]) -> str:
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(parameters)}"


def _python() -> Iterator[str]:
    yield _call("affray.connect", connect)
    for owner, kind in (("fights", Fights), ("fights.content", StoredContent), ("fight", Fight)):
        yield ""
        for name, member in vars(kind).items():
            if not name.startswith("_"):
                yield _call(f"{owner}.{name}", member) if callable(member) else f"{owner}.{name}"


def _structs() -> str:
    def in_module(name: str) -> str:
        members = vars(import_module(name))
        return names(kind.__name__ for kind in COMMANDS.values() if kind.__name__ in members)

    modules = (f"affray.events.{name}" for name in ("commands", "actions", "tactics", "rulings"))
    return table(["module", "structs"], ((f"`{name}`", in_module(name)) for name in modules))


def _usages(command: Any, path: str) -> Iterator[str]:
    words = [path]
    for each in command.params:
        if each.param_type_name == "argument":
            word = each.metavar or each.name.upper()
            words.append(word if each.required or word.startswith("[") else f"[{word}]")
        elif each.name != "store":
            words.append("|".join(each.opts + each.secondary_opts))
    subcommands = getattr(command, "commands", {})
    if words[1:] or not subcommands:
        yield " ".join(words)
    for name, subcommand in subcommands.items():
        yield from _usages(subcommand, f"{path} {name}")


def _command_line() -> Iterator[str]:
    return _usages(typer.main.get_command(_program([])), "affray")


@cache
def _document(name: str) -> Schema:
    return documents(create_app(None))[name]()


def _operations() -> Iterator[tuple[str, str, Schema]]:
    for path, operations in sorted(_document("openapi")["paths"].items()):
        for method, operation in sorted(operations.items()):
            yield method.upper(), path, operation


def _paths() -> list[str]:
    methods = defaultdict(list)
    for method, path, _ in _operations():
        methods[path].append(method)
    return [f"{','.join(each):<18} {path}" for path, each in methods.items()]


def _body(operation: Schema) -> list[str]:
    content = operation.get("requestBody", {}).get("content", {})
    name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    return list(_document("openapi")["components"]["schemas"].get(name, {}).get("properties", ()))


def _route(method: str, path: str, operation: Schema) -> tuple[str, str]:
    common = _ON_EVERY_ROUTE_OF_A_FIGHT if path.startswith(_FIGHT) else ()
    query = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
    inputs = {"Query": [name for name in query if name not in common], "Body": _body(operation)}
    more = operation.get("description", "")
    sentences = [
        operation["summary"],
        more.replace(_GM_ALONE, ""),
        *(f"{where}: {names(each)}." for where, each in inputs.items() if each),
    ]
    route = f"`{method} {path.replace(_FIGHT, '…')}`{' ★' if _GM_ALONE in more else ''}"
    return route, " ".join(" ".join(sentences).split())


def _routes(of_a_fight: bool) -> str:
    wanted = (each for each in _operations() if each[1].startswith(_FIGHT) == of_a_fight)
    return table(["route", "what it does"], (_route(*each) for each in wanted))


def _stream_fields() -> str:
    carriers = {
        "An entry of `commands`": "command-entry",
        "An entry of `replies`": "reply-entry",
        "An entry of `events:gm` or `events:table`": "event-entry",
        "A state key": "state-key",
        "A server-sent event": "live-commit",
    }
    rows = (
        (what, names(_document(f"types/{name}")["properties"])) for what, name in carriers.items()
    )
    return table(["what", "fields"], rows)


PARTS: dict[str, Callable[[], str]] = {
    "python": lambda: _block(_python()),
    "structs": _structs,
    "command_line": lambda: _block(_command_line()),
    "paths": lambda: _block(_paths()),
    "fight_routes": lambda: _routes(of_a_fight=True),
    "other_routes": lambda: _routes(of_a_fight=False),
    "stream_fields": _stream_fields,
}
