"""The Redis streams and the server-sent events, as an AsyncAPI document."""

from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from affray.web.schemas.structs import Schema
from affray.web.schemas.types import portable_definitions

_SCHEMAS = "#/components/schemas/"
_PARAMETERS = {
    "slot": {
        "description": "The fight's partition, in braces. It is {0} unless the store has several.",
        "default": "{0}",
    },
    "name": {"description": "The fight's name, percent-encoded."},
}


class _Channel(NamedTuple):
    server: str
    address: str
    action: str
    """What Affray does, as AsyncAPI has it. A client does the opposite."""
    summary: str
    payload: str
    holds: tuple[str, ...] = ()
    """The schemas of the JSON text in a payload's fields."""


_CHANNELS = {
    "commands": _Channel(
        "redis",
        "affray:{slot}:commands",
        "receive",
        "Commands, each of which gets one reply.",
        "CommandEntry",
        ("Command",),
    ),
    "replies": _Channel(
        "redis",
        "affray:{slot}:replies",
        "send",
        "The answer to each command, under its id.",
        "ReplyEntry",
        ("CommandAnswer", "PlayerCommandAnswer"),
    ),
    "gmEvents": _Channel(
        "redis",
        "affray:{slot}:events:gm",
        "send",
        "Every event of every fight, secrets included.",
        "EventEntry",
        ("Event",),
    ),
    "tableEvents": _Channel(
        "redis",
        "affray:{slot}:events:table",
        "send",
        "Every event of every fight, as the players may know it.",
        "EventEntry",
        ("PlayerEvent",),
    ),
    "gmLiveEvents": _Channel(
        "http",
        "/api/encounters/{name}/events",
        "send",
        "Server-sent events, one for each commit, for the GM's token.",
        "LiveCommit",
    ),
    "playerLiveEvents": _Channel(
        "http",
        "/api/encounters/{name}/events",
        "send",
        "Server-sent events, one for each commit that the token's holder sees.",
        "PlayerLiveCommit",
    ),
}


@cache
def asyncapi() -> Schema:
    bearer = {"type": "http", "scheme": "bearer"}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Affray", "version": version("affray")},
        "defaultContentType": "application/json",
        "servers": {
            "redis": {"host": "localhost:6379", "protocol": "redis"},
            "http": {"host": "127.0.0.1:8000", "protocol": "http", "security": [bearer]},
        },
        "channels": {name: _channel(channel) for name, channel in _CHANNELS.items()},
        "operations": {name: _operation(name, channel) for name, channel in _CHANNELS.items()},
        "components": {"schemas": portable_definitions(_SCHEMAS)},
    }


def _channel(channel: _Channel) -> Schema:
    held = " or ".join(_SCHEMAS + name for name in channel.holds)
    about = {"description": f"Its field of JSON text holds {held}."} if held else {}
    return {
        "address": channel.address,
        "summary": channel.summary,
        "servers": [{"$ref": f"#/servers/{channel.server}"}],
        "parameters": {n: each for n, each in _PARAMETERS.items() if f"{{{n}}}" in channel.address},
        "messages": {channel.payload: {"payload": {"$ref": _SCHEMAS + channel.payload}, **about}},
    }


def _operation(name: str, channel: _Channel) -> Schema:
    operation = {"action": channel.action, "channel": {"$ref": f"#/channels/{name}"}}
    if channel.action == "receive":
        operation["reply"] = {"channel": {"$ref": "#/channels/replies"}}
    return operation
