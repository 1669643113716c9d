"""The Python API. Commands, events and states are plain data, named as on the wire."""

from affray.events.refusal import Refusal
from affray.events.store import StoreError
from affray.library.fight import Fight
from affray.library.fights import Fights, connect
from affray.library.report import Report

__all__ = ["Fight", "Fights", "Refusal", "Report", "StoreError", "connect"]
