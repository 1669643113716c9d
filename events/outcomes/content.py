"""The content that a fight uses."""

from affray.events.content.records import Content
from affray.events.outcomes.base import Event


class Defined(Event, frozen=True, tag="defined"):
    """The fight used these entries for the first time, and keeps them as they are here."""

    content: Content
