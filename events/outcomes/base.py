"""What every event has."""

from msgspec import Struct


class Event(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="type"):
    """Something that happened. Defaults are left off the wire, so never change one."""

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)
