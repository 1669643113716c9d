"""Standard output carries results, and standard error all else. Users' text steers neither."""

import codecs
import errno
import io
import os
import re
import sys
from contextlib import suppress

import msgspec

CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.

# Control codes, line breaks, and the marks that reorder the rest of a line.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# Those that JSON may hold raw, though a terminal or `splitlines` would act on them.
_RAW_IN_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")


def prepare_streams() -> None:
    """Spell out what the locale cannot encode, and stand in for a stream that was closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (kept until exit)
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            encoding = None if _is_chosen(stream.encoding) else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _is_chosen(encoding: str) -> bool:
    """If nobody chose it, UTF-8 is by far the best guess."""
    if sys.platform == "win32":  # A file or a pipe gets an old code page, which loses letters.
        return bool(os.environ.get("PYTHONIOENCODING"))
    return codecs.lookup(encoding).name != "ascii"  # That means that no locale was set.


def inert(text: str) -> str:
    """The text on one line, with each control code spelt out."""
    return _STEERING.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(*lines: str) -> None:
    """Print results, a line each."""
    write_text("".join(f"{inert(line)}\n" for line in lines))


def say_json(value: object) -> None:
    """Print one line of JSON, in UTF-8 whatever the locale."""
    encoded = msgspec.json.encode(value)
    if not encoded.isascii() or b"\x7f" in encoded:
        encoded = _RAW_IN_JSON.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), encoded)
    write_bytes(encoded + b"\n")


def warn(message: str) -> None:
    with suppress(OSError):
        print(inert(message), file=sys.stderr, flush=True)


def write_text(text: str) -> None:
    """Print text that is already safe for a terminal."""
    write_bytes(text.encode(sys.stdout.encoding, "backslashreplace"))


def write_bytes(data: bytes) -> None:
    """Print at once, since a program at the other end of a pipe may be waiting."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would fail again, loudly.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or closed_on_windows:
            sys.exit(CLOSED_PIPE)
        raise OSError(error.errno, error.strerror, "standard output") from None
