"""The actions that a combatant can take, a file each."""
