"""A GM's own content: keeping his files, listing the library, and finding creatures."""
