"""The stored schema changes only under a higher format, and only by adding."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from affray.events.commit import FORMAT
from tests.frozen.schema import describe, no_longer_read, released_schemas, stored_schema

RELEASED = released_schemas()
CURRENT = stored_schema()


def test_a_changed_schema_has_a_higher_format_than_the_last_release():
    latest = max(RELEASED)
    was = RELEASED[latest]
    changed = sorted(path for path in was.keys() | CURRENT if was.get(path) != CURRENT.get(path))
    assert FORMAT in (latest, latest + 1)
    assert latest < FORMAT or not changed, f"Raise FORMAT to {latest + 1} for {changed[:5]}."


@pytest.mark.parametrize("version", sorted(RELEASED))
def test_all_that_a_released_format_allowed_is_still_read_alike(version):
    assert no_longer_read(RELEASED[version], CURRENT) == []


def count(most):
    return Annotated[int, Meta(le=most)]


def schema(tag="hit", **changes):
    fields = {"who": (str,), "part": (Literal["head", "body"], "body"), "dice": (count(9), 0)}
    listed = [(name, *field) for name, field in (fields | changes).items() if field]
    return describe(tuple[defstruct("Hit", listed, tag=tag, kw_only=True), ...], "events")


@pytest.mark.parametrize(
    "change",
    [
        {"fury": (bool, False)},
        {"by": (defstruct("Source", [("who", str)]) | None, None)},
        {"who": (str | None, None)},
        {"part": (Literal["head", "body", "wing"], "body")},
        {"part": (str, "body")},
        {"dice": (count(10), 0)},
        {"dice": (float, 0)},
    ],
)
def test_an_addition_is_noticed_and_allowed(change):
    assert schema(**change) != schema()
    assert no_longer_read(schema(), schema(**change)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"tag": "struck"},
        {"fury": (bool,)},
        {"who": None},
        {"who": (Annotated[str, Meta(max_length=9)],)},
        {"part": (Literal["body"], "body")},
        {"part": (Literal["head", "body"], "head")},
        {"dice": (count(9),)},
        {"dice": (count(8), 0)},
        {"dice": (str, 0)},
    ],
)
def test_a_change_that_would_strand_a_stored_log_is_caught(change):
    assert no_longer_read(schema(), schema(**change))
