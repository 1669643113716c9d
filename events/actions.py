"""The public import path of `affray.events.commands.actions`."""

from affray.events.commands.actions import *  # noqa: F403
