"""The Redis streams for other services: commands in, and replies, events and states out."""
