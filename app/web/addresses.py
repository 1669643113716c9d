"""The names and addresses that this server goes by."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

# Nobody can register a name under these, so no other site can point one at this machine.
_PRIVATE_SUFFIXES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
_SEND_BUFFER_BYTES = 128 * 1024
_BACKLOG = 2048


class CannotListen(Exception):
    """The message says why, and what to do."""


def listen(host: str, port: int) -> socket.socket:
    host = host.strip().strip("[]")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (socket.gaierror, UnicodeError):
        raise CannotListen(f"--host: there is no address called {host!r}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is in use, perhaps by another `affray serve`. "
                "Stop that, or choose another with --port (0 picks a free one)."
            ) from None
        why = os.strerror(error.errno or 0)
        raise CannotListen(
            f"Cannot listen on {host}:{port} ({why}). Choose another --host or --port."
        ) from None
    # Left to itself, the kernel would hold megabytes for each subscriber who has stopped reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    return listener


def own_url(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that is bound to this address."""
    return _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)


def shared_urls(host: str, port: int) -> list[str]:
    """Where other devices find it, the likeliest address of a home network first."""
    bound = ipaddress.ip_address(host)
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [_url(host, port)]
    mine = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in mine if not ip.startswith(("127.", "169.254."))]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return [_url(ip, port) for ip in usable]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class OwnNames:
    """Tells a request that was meant for this server from one that another site's page made."""

    def __init__(self, allowed: Iterable[str] = ()) -> None:
        self._allowed = {name for given in allowed if (name := _name_in(given))}
        self._machine = socket.gethostname().lower()
        self.has_host = lru_cache(maxsize=16)(self._has_host)  # Every request asks.

    def _has_host(self, host: str) -> bool:
        """A public name may have been pointed here by its owner, to pass for the same origin."""
        name = _name_in(host)
        if name in self._allowed or name == self._machine or name.endswith(_PRIVATE_SUFFIXES):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return bool(name) and "." not in name
        return True

    def has_origin(self, origin: str, host: str) -> bool:
        """A proxy may have rewritten `host`, so a name that was allowed is enough."""
        return origin.lower().partition("://")[2] == host.lower() or (
            _name_in(origin) in self._allowed
        )


def origin_of(address: str) -> str:
    """A site's address as a browser writes it in `Origin`. Raises ValueError if it is none."""
    parts = urlsplit(address.strip())
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual_port or not parts.hostname or "*" in parts.hostname:
        raise ValueError(address)
    name = parts.hostname.encode("idna").decode()
    site = f"{parts.scheme}://[{name}]" if ":" in name else f"{parts.scheme}://{name}"
    return site if parts.port in (None, usual_port) else f"{site}:{parts.port}"


def _name_in(address: str) -> str:
    address = address.strip()
    try:
        return (urlsplit(address if "://" in address else f"//{address}").hostname or "").rstrip(
            "."
        )
    except ValueError:
        return ""
