"""Talents, weapon qualities and conditions that change the rules through hooks.

Importing the package puts them on their hooks. The order of the imports does not matter.
"""

from affray.core.effects import (  # noqa: F401
    firearms,
    frenzy,
    helpless,
    qualities,
    snare,
    talents,
)
