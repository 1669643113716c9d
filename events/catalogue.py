"""Every command and event, by its wire tag."""

from functools import reduce
from operator import or_
from types import ModuleType
from typing import Any, TypeVar

from msgspec import Struct

from affray.events import outcomes
from affray.events.commands import Command, actions, lifecycle, rulings, tactics, terrain, verbs

_S = TypeVar("_S", bound=Struct)


def _tagged(base: type[_S], *modules: ModuleType) -> dict[str, type[_S]]:
    # msgspec tags the abstract bases too, with their class names.
    return {
        str(kind.__struct_config__.tag): kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, base)
        and kind.__struct_config__.tag != kind.__name__
    }


COMMANDS = _tagged(Command, lifecycle, actions, tactics, terrain, rulings, verbs)
EVENTS = _tagged(outcomes.Event, outcomes)

ANY_COMMAND: Any = reduce(or_, COMMANDS.values())
ANY_EVENT: Any = reduce(or_, EVENTS.values())
