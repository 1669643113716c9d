"""Limits on each connection, so that no client can hold what the others need."""

import asyncio
import logging

from httptools import HttpParserError, HttpParserUpgrade
from msgspec.json import encode
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from affray.events.refusal import Error
from affray.web.errors import BAD_REQUEST, Failure, status_of

PATIENCE_SECONDS = 5.0
_MAX_HEAD_BYTES = 64 * 1024
_PARTING_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Connection(HttpToolsProtocol):
    """Refused when there are too many, and cut off once its client has stalled."""

    most = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._turned_away = False
        self._requests = 0
        self._head_bytes: int | None = None
        self._body_bytes = 0
        self._plain_head = b""
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._check, self._progress())
        if len(self.connections) > self.most:
            message = f"This server takes {self.most} connections at once. Try again shortly."
            self._turn_away(Error("too_many_connections", message))

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._turned_away:
            return
        self._unset_keepalive_if_required()
        self._parse(data)
        if self._head_bytes is not None and not self._turned_away:
            self._head_bytes += len(data)
            if self._head_bytes > _MAX_HEAD_BYTES:
                message = f"The address and headers are over {_MAX_HEAD_BYTES // 1024} KiB."
                self._turn_away(Error("headers_too_large", message))

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers):
            self._plain_head = self._head_without_upgrade()
        else:
            self._requests += 1
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self.cycle.response_complete:
            self._body_bytes += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._plain_head:
            super().on_message_complete()

    def shutdown(self) -> None:
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # Closing would wait for a client that may never read.
        else:
            super().shutdown()

    def _parse(self, data: bytes) -> None:
        """Java's client and `curl --http2` offer an upgrade, and the parser then skips the body.

        So such a request is read a second time, without the offer.
        """
        while data:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as stopped:
                data, self._plain_head = self._plain_head + data[stopped.args[0] :], b""
            except HttpParserError:
                message = "This is not valid HTTP. Use http://, and percent-encode names."
                return self._turn_away(Error(BAD_REQUEST, message))
        return None

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        fields = [b"%b: %b\r\n" % field for field in self.headers if field[0] != b"upgrade"]
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(fields))

    def _progress(self) -> tuple[int, ...] | None:
        """How far the client has got, or None if it is the server's move."""
        unsent = self.transport.get_write_buffer_size()
        answering = self.cycle is not None and not self.cycle.response_complete
        if answering and not self.cycle.more_body and not unsent:
            return None
        return self._requests, answering, self._body_bytes // 1024, unsent

    def _check(self, before: tuple[int, ...] | None) -> None:
        now = self._progress()
        if now is None or now != before:
            self._timer = self.loop.call_later(PATIENCE_SECONDS, self._check, now)
            return
        if self.transport.get_write_buffer_size():
            _log.warning("dropped a client that had stopped reading", extra={"client": self.client})
            self.transport.abort()
        else:
            self.transport.close()

    def _turn_away(self, error: Error) -> None:
        if self.cycle and not self.cycle.response_complete:
            self.transport.abort()  # An answer is on its way, and two would be garbled.
            return
        status, body = status_of(error), encode(Failure(error=error))
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        # Closing with the request unread would reset the line, and the answer could be lost.
        self.transport.write_eof()
        self._turned_away = True
        self.connections.discard(self)
        self._timer.cancel()
        self._timer = self.loop.call_later(_PARTING_SECONDS, self.transport.abort)


def limited_to(most: int) -> type[Connection]:
    return type("Connection", (Connection,), {"most": most})
