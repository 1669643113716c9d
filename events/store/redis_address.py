"""A Redis URL: what it asks for, and how to show it without its password."""

import sys
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from affray.events.store.errors import BadAddress

SCHEMES = ("redis", "rediss", "unix", "redis+cluster", "rediss+cluster")
NO_SENTINEL = (
    "Affray does not support Redis Sentinel. Give an address that always leads to the primary, "
    "or use a Cluster with redis+cluster://HOST:PORT."
)


class RedisAddress(NamedTuple):
    url: str
    """As redis-py takes it."""
    shown: str
    cluster: bool
    replicas: int
    """How many replicas must confirm a write before it is acknowledged."""
    replica_wait_ms: int

    @property
    def wait(self) -> list[tuple[str, int, int]]:
        """What to send after a write, to learn how many replicas have it."""
        return [("WAIT", self.replicas, self.replica_wait_ms)] if self.replicas else []


def parse_address(given: str) -> RedisAddress:
    scheme, _, rest = given.partition("://")
    scheme = scheme.lower()
    if scheme == "unix" and sys.platform == "win32":
        raise BadAddress("Windows cannot reach Redis by a Unix socket. Use redis://HOST:PORT.")
    try:
        parts = urlsplit(given)
        _ = parts.port  # Reading it checks it.
    except ValueError:
        # Python's message quotes the text, which may be part of a password.
        raise _bad("its host or port cannot be read") from None
    if parts.fragment or "@" in parts.query or ("@" in parts.path and scheme != "unix"):
        raise _bad("it holds a character that needs escaping")
    if not rest or (scheme == "unix" and not parts.path):
        raise _bad("it names no server")
    if scheme != "unix" and parts.path.strip("/") and not parts.path.strip("/").isdecimal():
        raise _bad("what follows the host must be a database number")

    options = dict(parse_qsl(parts.query))
    replicas = _number(options.pop("wait", "0"), "wait", 0, 100)
    wait_ms = _number(options.pop("wait_ms", "1000"), "wait_ms", 1, 5000)
    for reshaping in ("protocol", "decode_responses"):  # Replies are read as RESP2's bytes.
        options.pop(reshaping, None)
    plain = scheme.removesuffix("+cluster")
    database = f"?db={options['db']}" if "db" in options else ""
    return RedisAddress(
        url=f"{plain}://{parts.netloc}{parts.path}?{urlencode(options)}",
        shown=f"{scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}{database}",
        cluster=plain != scheme,
        replicas=replicas,
        replica_wait_ms=wait_ms,
    )


def _number(text: str, name: str, least: int, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise BadAddress(f"In the store's address, {name} must be from {least} to {most}.")
    return int(text)


def _bad(why: str) -> BadAddress:
    return BadAddress(
        f"The store's address is not a Redis URL: {why}. Write it like "
        "redis://user:password@host:6379/0, with any / ? # or @ in the password percent-encoded."
    )
