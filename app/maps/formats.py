"""Tell what a file is by its first bytes, whatever its name."""

import re

_PICTURES = {"PNG": rb"\x89PNG", "JPEG": rb"\xff\xd8\xff", "WebP": rb"RIFF....WEBP"}
_OTHERS = {
    "a GIF": rb"GIF8[79]a",
    "a BMP": rb"BM....\0\0\0\0",
    "a TIFF": rb"II\*\0|MM\0\*",
    "a HEIC or AVIF picture, or a video": rb"....ftyp|\x1aE\xdf\xa3",
    "a PDF": rb"%PDF",
    "a zip archive": rb"PK\x03\x04",
}


def picture_format(data: bytes) -> str | None:
    """The name of its format, if it is a picture that a map may have."""
    return _first_match(_PICTURES, data)


def other_format(data: bytes) -> str | None:
    """What it is, if it is a kind of file that maps are sold in and that cannot be read."""
    return _first_match(_OTHERS, data)


def _first_match(signatures: dict[str, bytes], data: bytes) -> str | None:
    return next((name for name, mark in signatures.items() if re.match(mark, data, re.S)), None)
