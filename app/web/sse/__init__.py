"""Server-sent events: a fight's commits, pushed to every open stream."""
