"""The rules that the actions share, and those that open, join and end a fight."""
