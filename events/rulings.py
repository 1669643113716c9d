"""The public import path of `affray.events.commands.rulings`."""

from affray.events.commands.rulings import *  # noqa: F403
