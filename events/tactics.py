"""The public import path of `affray.events.commands.tactics`."""

from affray.events.commands.tactics import *  # noqa: F403
