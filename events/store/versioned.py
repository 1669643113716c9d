"""Records that are JSON with a `format` of their own, such as a kept map."""

from typing import TypeVar

import msgspec

from affray.events.store.errors import DamagedLog, NewerFormat


class Versioned(msgspec.Struct, frozen=True):
    """All that every format of a record has in common."""

    format: int


V = TypeVar("V", bound=Versioned)


def decode_versioned(text: str, kind: type[V], newest: int, what: str) -> V:
    """`what` begins the message of an error, as in 'The kept map "inn"'."""
    try:
        if (found := msgspec.json.decode(text, type=Versioned).format) > newest:
            raise NewerFormat(
                f"{what} is in format {found}, and this version of Affray reads up to format "
                f"{newest}. Upgrade Affray to read it."
            )
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise DamagedLog(f"{what} is damaged ({error}). Remove it, or replace it.") from None
