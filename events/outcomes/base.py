"""What every event has."""

from msgspec import Struct

from affray.events.values import tag_of


class Event(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="type"):
    """Something that happened. Defaults are left off the wire, so never change one."""

    @property
    def tag(self) -> str:
        return tag_of(type(self))
