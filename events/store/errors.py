"""What can go wrong with a store. Each message names the cause and the way out."""


class Conflict(Exception):
    """The log is not as the writer last saw it, or already holds that id. Nothing was stored."""

    def __init__(self, encounter: str, expected: int, found: int) -> None:
        super().__init__(encounter, expected, found)
        self.encounter = encounter
        self.expected = expected
        self.found = found

    def __str__(self) -> str:
        if self.expected == self.found:
            return f"{self.encounter!r} has another commit at seq {self.found}, or holds that id."
        return f"{self.encounter!r} is at seq {self.found}, not {self.expected}."


class StoreError(Exception):
    """The store could not do what was asked."""

    code = "store_error"


class BadAddress(StoreError):
    """The text given does not name a store."""

    code = "bad_address"


class StoreUnreachable(StoreError):
    """The store does not answer. A write in flight may have been kept: resend it under its id."""

    code = "store_unreachable"


class StoreFull(StoreError):
    """There is no room on the disk, or in Redis's memory. Nothing was stored."""

    code = "store_full"


class DamagedLog(StoreError):
    """What is stored cannot be read."""

    code = "damaged_log"


class NewerFormat(StoreError):
    """What is stored was written by a later version of Affray."""

    code = "newer_format"
