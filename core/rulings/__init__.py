"""The GM's last word. A ruling may do what the rules would not, but never breaks the state."""

from affray.core.rulings import combatants, grant_flight, health, places  # noqa: F401
