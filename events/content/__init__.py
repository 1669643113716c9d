"""The shapes of content: talents, qualities, conditions, spells, poisons, weapons and armour."""
