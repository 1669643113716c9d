"""Spells: who knows them, whom they reach, the casting roll, and what follows it."""
