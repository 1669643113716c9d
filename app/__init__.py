"""Affray: an event-sourced combat service for Warhammer Fantasy Roleplay 2nd edition.

Start with `affray.connect`.
"""

from typing import TYPE_CHECKING

__all__ = ["Fight", "Fights", "Refusal", "Report", "StoreError", "connect"]

if TYPE_CHECKING:
    from affray.events.refusal import Refusal
    from affray.events.store import StoreError
    from affray.library import Fight, Fights, Report, connect
else:
    # Every module of the package is imported through this one, and most need none of the rules.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'affray' has no attribute {name!r}")
        from affray import library

        return getattr(library, name)

    def __dir__():
        return __all__
