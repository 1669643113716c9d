"""The API's description of itself: OpenAPI, AsyncAPI and JSON Schemas.

Litestar's own generator cannot see a body that a route reads by itself, nor a field's docstring.
A route names those with `body=`, and with `answer=` where its return type does not say enough.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.metadata import version
from typing import Any, NamedTuple, get_args

from litestar import Litestar, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
from litestar.routes import HTTPRoute

from affray.web.auth.access import gm_only
from affray.web.errors import AnyRequest, Failure
from affray.web.schemas import Schema, command_schema, content_schema, event_schema
from affray.web.schemas.asyncapi import asyncapi
from affray.web.schemas.players import PLAYER, for_players
from affray.web.schemas.types import type_schemas
from affray.web.schemas.wire import on_the_wire

_SCHEMAS = "#/components/schemas/"
_JSON = "application/json"
_INJECTED = ("request", "services", "caller", "fight")
_OF_A_FIGHT = (
    ("name", "path", "The fight's name, percent-encoded."),
    ("encounter", "query", "The fight's name, when the path has `-` in its place."),
    ("as", "query", "For the GM: answer as for `table`, or for the player of this combatant."),
)


class _Operation(NamedTuple):
    path: str
    method: str
    handler: HTTPRouteHandler


@get("/schema/commands.json", sync_to_thread=True)
def read_command_schema() -> Schema:
    """A JSON Schema of every command."""
    return command_schema()


@get("/schema/events.json", sync_to_thread=True)
def read_event_schema() -> Schema:
    """A JSON Schema of every event, as the GM sees it."""
    return event_schema()


@get("/schema/content.json", sync_to_thread=True)
def read_content_schema() -> Schema:
    """A JSON Schema of a content file, for an editor of TOML."""
    return content_schema()


@get("/schema/openapi.json", sync_to_thread=True)
def read_openapi(request: AnyRequest) -> Schema:
    """This document."""
    return _openapi(request.app)


@get("/schema/asyncapi.json", sync_to_thread=True)
def read_asyncapi() -> Schema:
    """An AsyncAPI document of the Redis streams and the server-sent events."""
    return asyncapi()


@get("/schema/types/{file:str}", sync_to_thread=True)
def read_type_schema(file: FromPath[str]) -> Schema:
    """A JSON Schema of one thing, such as `player-event.json`, or with `all.json` of them all."""
    if found := type_schemas().get(file.removesuffix(".json")):
        return found
    raise NotFoundException


def documents(app: Litestar) -> dict[str, Callable[[], Schema]]:
    """What makes each document, by its path under /schema/."""
    return {
        **{f"types/{name}": schema.copy for name, schema in type_schemas().items()},
        "openapi": partial(_openapi, app),
        "asyncapi": asyncapi,
        "commands": command_schema,
        "events": event_schema,
        "content": content_schema,
    }


@cache
def _openapi(app: Litestar) -> Schema:
    wanted: list[tuple[Any, Schema]] = []

    def schema_of(kind: Any) -> Schema:
        """Filled in below, since all the types must share one set of definitions."""
        wanted.append((kind, {}))
        return wanted[-1][1]

    paths: dict[str, Schema] = {}
    for operation in _operations(app):
        paths.setdefault(operation.path, {})[operation.method] = _describe(operation, schema_of)
    schemas, definitions, _ = on_the_wire([kind for kind, _ in wanted], _SCHEMAS)
    for (_, blank), schema in zip(wanted, schemas, strict=True):
        blank.update(schema)
    cut = {name for name in definitions if PLAYER + name in definitions}
    for operation in _operations(app):
        if not _is_the_gms(operation.handler):
            _add_players_answers(paths[operation.path][operation.method], cut)
    bearer = {"token": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Affray", "version": version("affray")},
        "paths": paths,
        "components": {"schemas": definitions, "securitySchemes": bearer},
    }


def _add_players_answers(operation: Schema, cut: set[str]) -> None:
    """Which of the two versions comes back depends on the token."""
    for response in operation["responses"].values():
        for content in response.get("content", {}).values():
            gms = content.get("schema")
            if (players := for_players(gms, cut, _SCHEMAS)) != gms:
                content["schema"] = {"anyOf": [gms, players]}


def _operations(app: Litestar) -> Iterator[_Operation]:
    for route in app.routes:
        for handler in route.route_handlers if isinstance(route, HTTPRoute) else ():
            if handler.resolve_include_in_schema():
                for method in sorted(handler.http_methods - {"OPTIONS"}):
                    yield _Operation(route.path_format, method.lower(), handler)


def _describe(operation: _Operation, schema_of: Callable[[Any], Schema]) -> Schema:
    def content(kind: Any, media_type: str = _JSON) -> Schema:
        return {"content": {media_type: {} if kind is bytes else {"schema": schema_of(kind)}}}

    handler = operation.handler
    function: Any = handler.fn
    while hasattr(function, "func"):  # Litestar wraps one that it runs in a thread.
        function = function.func
    summary, _, more = (inspect.getdoc(function) or "").partition("\n\n")
    signature = inspect.signature(function, eval_str=True)
    answer = handler.opt.get("answer", signature.return_annotation)
    done = {} if answer is None else content(answer, handler.media_type or _JSON)
    description: Schema = {
        "operationId": function.__name__,
        "summary": summary,
        "description": f"For the GM alone. {more}".strip() if _is_the_gms(handler) else more,
        "parameters": list(_parameters(operation.path, signature, schema_of)),
        "responses": {
            str(handler.status_code): {"description": "Done.", **done},
            "default": {"description": "Refused, or failed.", **content(Failure)},
        },
        "security": [{"token": []}] if operation.path.startswith("/api/") else [],
    }
    if body := handler.opt.get("body"):
        media_type = "application/octet-stream" if body is bytes else _JSON
        description["requestBody"] = {"required": True, **content(body, media_type)}
    return description


def _is_the_gms(handler: HTTPRouteHandler) -> bool:
    return gm_only in (handler.guards or ())


def _parameters(
    path: str, signature: inspect.Signature, schema_of: Callable[[Any], Schema]
) -> Iterator[Schema]:
    for name, place, text in _OF_A_FIGHT if "fight" in signature.parameters else ():
        common = {"name": name, "in": place, "required": place == "path"}
        yield common | {"description": text, "schema": schema_of(str)}
    for name, parameter in signature.parameters.items():
        if name not in _INJECTED:
            yield {
                "name": name,
                "in": "path" if f"{{{name}}}" in path else "query",
                "required": parameter.default is parameter.empty,
                "schema": schema_of(get_args(parameter.annotation)[0]),
            }


ROUTES = (
    read_command_schema,
    read_event_schema,
    read_content_schema,
    read_openapi,
    read_asyncapi,
    read_type_schema,
)
