"""The commands, and how one is read from what a user typed."""

from affray.events.commands.base import Command
from affray.events.commands.lifecycle import (
    Answer,
    EndEncounter,
    GrantFlight,
    Join,
    Open,
    Remove,
    Rewind,
    Start,
)

__all__ = [
    "Answer",
    "Command",
    "EndEncounter",
    "GrantFlight",
    "Join",
    "Open",
    "Remove",
    "Rewind",
    "Start",
]
