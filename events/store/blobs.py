"""Bytes that are too large for a log, such as pictures, kept by name beside the logs."""

from typing import Protocol


class Blobs(Protocol):
    """A name always stands for the same bytes, so a write can be repeated and never conflicts."""

    def get(self, name: str) -> bytes | None: ...

    def has(self, name: str) -> bool: ...

    def put(self, name: str, data: bytes) -> None:
        """Durably keep all of these bytes, or none."""

    def delete(self, name: str) -> bool:
        """Return whether it was there."""

    def names(self) -> list[str]:
        """All of them, in order."""
