"""Limits on each connection, so that no client can hold what the others need.

uvicorn has no setting for slow clients or long headers, and ASGI sees no request until its head is
complete. So `Connection` reads each request first, and passes it on to uvicorn's protocol through
the asyncio interface alone.
"""

import asyncio
import logging
from typing import Any, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser, parse_url
from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec.json import encode
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from affray.events.refusal import Error
from affray.web.errors import BAD_REQUEST, Failure, status_of

STALL_SECONDS = 5.0
_MAX_HEAD_BYTES = 64 * 1024
_LINGER_SECONDS = 1.0

_log = logging.getLogger(__name__)


def counting_responses(app: ASGIApp) -> ASGIApp:
    """Middleware that tells a connection when the server has finished with a request."""

    async def counted(scope: Scope, receive: Receive, send: Send) -> None:
        connection = scope["state"].pop("connection")
        try:
            await app(scope, receive, send)
        finally:
            connection.responses += 1

    return counted


class _HeadWithBody:
    """A transport that sends a response's head together with a body that follows at once.

    uvicorn writes them apart, and each write is a packet and wakes the client.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/"):
            self._head = data
            asyncio.get_running_loop().call_soon(self._flush)
        else:
            self._flush(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self, body: bytes = b"") -> None:
        data, self._head = self._head + body, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)


class Connection(asyncio.Protocol):
    """Refused when there are too many, and cut off once its client has stalled."""

    def __init__(self, accepted: set["Connection"], limit: int, **for_uvicorn: Any) -> None:
        for_uvicorn["app_state"] = {**for_uvicorn["app_state"], "connection": self}
        self._http = AutoHTTPProtocol(**for_uvicorn)
        self._accepted, self._limit = accepted, limit
        self._parser = HttpRequestParser(self)
        self._parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn does.
        self._requests = self.responses = self._body_bytes = 0
        self._head_bytes: int | None = None
        self._in_body = False
        self._reparse = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._call_later = asyncio.get_running_loop().call_later
        self._timer = self._call_later(STALL_SECONDS, self._check, self._progress())
        self._http.connection_made(cast(asyncio.Transport, _HeadWithBody(self._transport)))
        self._accepted.add(self)
        if len(self._accepted) > self._limit:
            message = f"This server takes {self._limit} connections at once. Try again shortly."
            self._refuse(Error("too_many_connections", message))

    def connection_lost(self, exc: Exception | None) -> None:
        self._accepted.discard(self)
        self._timer.cancel()
        self._http.connection_lost(exc)
        del self._parser, self._http  # Both refer back to this object.

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def data_received(self, data: bytes) -> None:
        size = len(data)
        while data and self in self._accepted:
            try:
                self._parser.feed_data(data)
                break
            except HttpParserUpgrade as stopped:
                data, self._reparse = self._reparse + data[stopped.args[0] :], b""
            except HttpParserError:
                message = "This is not valid HTTP. Use http://, and percent-encode names."
                self._refuse(Error(BAD_REQUEST, message))
        if self._head_bytes is not None and self in self._accepted:
            self._head_bytes += size
            if self._head_bytes > _MAX_HEAD_BYTES:
                message = f"The address and headers are over {_MAX_HEAD_BYTES // 1024} KiB."
                self._refuse(Error("headers_too_large", message))

    # httptools calls the `on_` methods, and reports an exception in one as a parser error.

    def on_message_begin(self) -> None:
        self._head_bytes, self._url, self._fields = 0, b"", bytearray()
        self._chunked = self._offers_upgrade = False

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if (name := name.lower()) == b"upgrade":
            self._offers_upgrade = True
        elif not self._in_body:
            self._chunked |= name == b"transfer-encoding" and bool(value)
            self._fields += b"%b: %b\r\n" % (name, value)

    def on_headers_complete(self) -> None:
        parse_url(self._url).path.decode("ascii")  # Or uvicorn would refuse it, in plain text.
        method, version = self._parser.get_method(), self._parser.get_http_version().encode()
        head = b"%b %b HTTP/%b\r\n%b\r\n" % (method, self._url, version, bytes(self._fields))
        self._head_bytes = None
        if self._offers_upgrade and self._parser.should_upgrade():
            # Java's client and `curl --http2` make this offer, and the parser then skips the body.
            self._reparse = head
        else:
            self._requests += 1
            self._in_body = True
            self._http.data_received(head)

    def on_body(self, body: bytes) -> None:
        if self._responding:
            self._body_bytes += len(body)
        self._http.data_received(b"%x\r\n%b\r\n" % (len(body), body) if self._chunked else body)

    def on_message_complete(self) -> None:
        if self._in_body and self._chunked:
            self._http.data_received(b"0\r\n\r\n")
        self._in_body = False

    def abort_if_unread(self) -> bool:
        """Closing would wait for a client that may never read."""
        if unread := self._transport.get_write_buffer_size() > 0:
            self._transport.abort()
        return unread

    @property
    def _responding(self) -> bool:
        return self.responses < self._requests

    def _progress(self) -> tuple[int, ...] | None:
        """How far the client has got, or None if it is waiting for the server."""
        unsent = self._transport.get_write_buffer_size()
        if self._responding and not self._in_body and not unsent:
            return None
        return self._requests, self.responses, self._body_bytes // 1024, unsent

    def _check(self, before: tuple[int, ...] | None) -> None:
        now = self._progress()
        if now is None or now != before:
            self._timer = self._call_later(STALL_SECONDS, self._check, now)
            return
        client = self._transport.get_extra_info("peername")
        if self.abort_if_unread():
            _log.warning("dropped a client that had stopped reading", extra={"client": client})
        else:
            self._transport.close()

    def _refuse(self, error: Error) -> None:
        self._accepted.discard(self)
        if self._responding:
            self._transport.abort()  # A response is on its way, and two would be garbled.
            return
        status, body = status_of(error), encode(Failure(error=error))
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self._transport.write(head.encode() + body)
        # Closing with the request unread would reset the connection, and could lose the response.
        self._transport.write_eof()
        self._timer.cancel()
        self._timer = self._call_later(_LINGER_SECONDS, self._transport.abort)
