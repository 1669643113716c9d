"""A fight's title, and whether it is archived. They are kept beside its log, not in it."""

from affray.events.commands.validation_errors import shown
from affray.events.refusal import Refusal
from affray.events.store import Change, Store
from affray.events.store.protocol import storable
from affray.events.values import MAX_NAME
from affray.fights.reading import no_such_fight

# The key of each table is the fight's name.
TITLES = "titles"
ARCHIVED = "archived"
BRANCHED = "branched"
"""When each branch was made, since its commits keep their times."""


def label(
    store: Store, encounter: str, *, title: str | None = None, archived: bool | None = None
) -> None:
    """Change what is given. An empty title removes it."""
    change = Change()
    if title is not None:
        change.records[TITLES, encounter] = _checked(title) or None
    if archived is not None:
        change.records[ARCHIVED, encounter] = "yes" if archived else None
    if store.length(encounter):
        store.apply(change)
        if store.length(encounter):
            return
        # It was deleted meanwhile, and a later fight of its name must not inherit these.
        store.apply(Change(records=dict.fromkeys(change.records)))
    raise no_such_fight(store, encounter)


def _checked(title: str) -> str:
    title = " ".join(title.split())
    if len(title) > MAX_NAME or title != storable(title):
        problem = f"{shown(title)} cannot be a title."
        way_out = f"Use at most {MAX_NAME} characters of text."
        raise Refusal("bad_title", problem, way_out, field="title")
    return title
