"""A GM's own content, with no store to keep it in."""

from affray.core.content.checking import mistakes_in
from affray.core.content.library import BUILT_IN
from affray.core.content.reading import BadContent, parse_content


def read_content(text):
    """The entries of `house.toml`, with their types and names checked."""
    content = parse_content(text, "house.toml")
    if mistake := next(mistakes_in(content, BUILT_IN.overlaid(content)), None):
        raise BadContent("house.toml", [mistake])
    return content


def library(text):
    return BUILT_IN.overlaid(read_content(text))
