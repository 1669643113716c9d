"""Turn a file's bytes into text, however it was saved."""

import codecs
import re
from typing import NamedTuple

# The UTF-32 marks come first: the little-endian one begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 200_000
_LETTER = r"[^\W\d_¹²³¼½¾]"
# Spellings that betray the wrong code page: Polish or Czech read as 1252, and French, Italian,
# Spanish or Danish read as 1250. General detectors need far more text than a stat block has.
_MISSPELT = {
    "windows-1252": (
        rf"[£¥¯¿¹³¼¾]{_LETTER}|{_LETTER}[£¥¯¿¹³¼¾]|ÿ|œ(?![uid])|ñ(?![aeiouáéíóú])"
        r"|[aeiouyóœ]æ|ê(?![tlmnpvqc])|[iyjkzw]ê|ø[eíaá]|ì\w|[aeo]è|è[aeíoáu]"
    ),
    "windows-1250": (
        r"[ŕĺăőűďňţ]|ś[ui]|[ńć][aeiouy]|\bę|ęm|ę[nv]|\bů|oů|ić[mn]|ř[nrl]"
        r"|č(?:[rvsmgd]|[tnlc]es?\b|qu|ch)"
    ),
}
_POLISH = r"cz|sz|rz[aey]|dz|ów|\bodp\b"
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_WAY_OUT = "Save it as UTF-8 text."


class NotText(ValueError):
    """The bytes cannot be read as text; the message says why."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """Read UTF-8, UTF-16, UTF-32, Windows-1250 or 1252. Every line of the text ends in LF."""
    encoding = _unicode_encoding(data) or _code_page(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise NotText(f"Line {line} is not valid {encoding.upper()}. {_WAY_OUT}") from None
    sample = text[:_SAMPLE].rstrip("\0")
    if len(_BINARY.findall(sample)) > 2 + len(sample) // 50:
        raise NotText(f"This is not a text file. {_WAY_OUT}")
    return Decoded(unify_line_ends(text.lstrip("\ufeff").rstrip("\0\x1a")), encoding)


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8" if _is_mostly_utf8(data) else None


def _is_mostly_utf8(data: bytes) -> bool:
    """Damaged UTF-8 counts: a code page would accept it, and garble every accent."""
    if data.isascii():
        return True
    text = data.decode("utf-8", "surrogateescape")
    broken = len(re.findall("[\udc80-\udcff]", text))
    return broken <= len(re.findall("[\xa0-\u017f\u2010-\u2026]", text))


def _code_page(data: bytes) -> str:
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    if re.search(rb"[\xc0-\xff]{7}", lines):
        raise NotText(f"This is not UTF-8, UTF-16, Windows-1250 or Windows-1252. {_WAY_OUT}")
    western, central = (_misspellings(lines, page) for page in _MISSPELT)
    if western == central and re.search("[êœñæ]", lines.decode("windows-1252", "ignore").lower()):
        western += bool(re.search(_POLISH, data[:_SAMPLE].decode("latin-1").lower()))
    return "windows-1250" if central < western else "windows-1252"


def _misspellings(data: bytes, page: str) -> int:
    text = data.decode(page, "replace").lower()
    return len(re.findall(_MISSPELT[page], text)) + 10 * text.count("\ufffd")
