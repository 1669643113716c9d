"""The Redis and Valkey servers that are installed."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

_OLDEST = (7, 0)


class Release(NamedTuple):
    product: str
    """`Redis` or `Valkey`."""
    version: str

    def __str__(self) -> str:
        return f"{self.product} {self.version}"

    @property
    def series(self) -> tuple[int, ...]:
        """The major and minor version, within which the format of snapshots does not change."""
        return tuple(int(number) for number in re.findall(r"\d+", self.version)[:2])

    def succeeds(self, other: "Release") -> bool:
        """Whether it is the same product, and no older."""
        return self.product == other.product and self.series >= other.series


class Program(NamedTuple):
    path: str
    release: Release


def find_server(preferred: Release | None = None) -> Program | None:
    """The first server on PATH that succeeds `preferred`, or else the first that will do at all."""
    first = None
    for program in _usable_servers():
        if preferred is None or program.release.succeeds(preferred):
            return program
        first = first or program
    return first


def _usable_servers() -> Iterator[Program]:
    for name in ("redis-server", "valkey-server"):
        for folder in os.get_exec_path():
            path = shutil.which(name, path=folder)
            if path and (release := _release_of(path)) and release.series >= _OLDEST:
                yield Program(os.path.abspath(path), release)  # noqa: PTH100 (keeps links)


def _release_of(path: str) -> Release | None:
    """The file's name does not tell, since Valkey is often installed as redis-server too."""
    try:
        said = subprocess.run([path, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"v=([\d.]+)", said)
    product = "Redis" if said.startswith(b"Redis") else "Valkey"
    return Release(product, found[1].decode()) if found else None
