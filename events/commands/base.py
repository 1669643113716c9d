"""What every command has."""

from enum import Enum, auto

from msgspec import Struct

from affray.events.values import (
    Name,
    Seq,
    TypedDice,
    tag_of,
)


class Only(Enum):
    """Marks a field, through `Annotated`, that only some fights have a use for."""

    WITHOUT_MAP = auto()


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
):
    """An order to a fight."""

    id: Name | None = None
    """The sender's id for it, which makes a repeat harmless."""
    expect_seq: Seq | None = None
    """Refuse it if the log is no longer at this seq."""
    dice: TypedDice = {}
    """Typed dice, by `purpose` or `purpose:who`."""

    @property
    def tag(self) -> str:
        return tag_of(type(self))
