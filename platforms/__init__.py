"""Checks on programs that CI does not have. `./run platforms` runs them."""
