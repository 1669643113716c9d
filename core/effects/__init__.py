"""Talents, weapon qualities, armour and conditions that change the rules through hooks."""

from affray.core.effects import (  # noqa: F401
    armour,
    firearms,
    frenzy,
    helpless,
    qualities,
    snare,
    special_blows,
    talents,
    training,
)
