"""The files that are named on the command line. A name of - is standard input or output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affray.cli.errors import WrongUsage
from affray.cli.output import write_bytes
from affray.files.atomic import write_atomically


@contextmanager
def reading_file(file: str) -> Iterator[None]:
    """Explain an error in opening or reading it."""
    try:
        yield
    except OSError as error:
        raise WrongUsage(f"Cannot read {file}: {error.strerror}. Check the path.") from None


def read_file(file: str, limit: int) -> bytes:
    """At most one byte past the limit, by which its reader can tell that it is too long."""
    with reading_file(file), sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        return source.read(limit + 1)


def write_file(file: str | Path, data: bytes, way_out: str = "Choose another place.") -> None:
    if file == "-":
        write_bytes(data)
        return
    try:
        write_atomically(Path(file), data)
    except OSError as error:
        raise WrongUsage(f"Cannot write {file}: {error.strerror}. {way_out}") from None
