"""The GM's maps: read from files, kept by name, and loaded into fights."""
