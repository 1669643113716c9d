"""Content as data: the built-in entries in TOML, and how entries are found and checked."""
