"""The one command handler, behind every door."""

from affray.workers.handler.handler import AddressedCommand, Handler

__all__ = ["AddressedCommand", "Handler"]
