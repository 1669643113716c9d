"""What Affray sends and takes, described for other programs. All of it comes from the structs."""

from affray.web.schemas.structs import Schema, command_schema, content_schema, event_schema

__all__ = ["Schema", "command_schema", "content_schema", "event_schema"]
