"""Profiles and parties that a GM keeps for later fights."""
