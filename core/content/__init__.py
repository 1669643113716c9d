"""Weapons, armour and spells, as data."""
