"""Read a request's body, up to a limit."""

from typing import TypeVar

import msgspec

from affray.events.commands.validation_errors import explain
from affray.events.refusal import INVALID, Refusal
from affray.events.values import MAX_COMMAND_BYTES
from affray.files import decoding
from affray.web.errors import BAD_REQUEST, AnyRequest

T = TypeVar("T")


async def read_body(request: AnyRequest, limit: int = MAX_COMMAND_BYTES) -> bytes:
    check_size(request.content_length or 0, limit)
    body = bytearray()
    while (message := await request.receive())["type"] == "http.request":
        body += message["body"]
        check_size(len(body), limit)
        if not message["more_body"]:
            return bytes(body)
    raise Refusal(BAD_REQUEST, "The body was cut short.", "Send it again.")


async def read_json(request: AnyRequest, kind: type[T], limit: int = MAX_COMMAND_BYTES) -> T:
    """The content type is ignored, since `curl -d` sends the wrong one."""
    body = await read_body(request, limit)
    try:
        given = msgspec.json.decode(decoding.decode(body).text)
        return _converted(given, kind)
    except (ValueError, RecursionError) as error:
        way_out = "Its fields are in /schema/openapi.json."
        raise Refusal(BAD_REQUEST, f"The body cannot be read: {error}.", way_out) from None


def _converted(given: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        why = explain(error, kind, given)
        raise Refusal(BAD_REQUEST, why.problem, why.way_out, field=why.field) from None


def command_text(body: bytes) -> str:
    """A command may come straight from a file, however that was saved."""
    try:
        return decoding.decode(body).text
    except decoding.NotText:
        raise Refusal(INVALID, "The command is not text.", "Send JSON, in UTF-8.") from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            "too_large", f"The body is over the limit of {limit // 1024} KiB.", "Send less."
        )
