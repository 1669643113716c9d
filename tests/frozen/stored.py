"""Reading what a release stored, and comparing it with what that release made of it."""

import gzip
import json
from functools import cache

from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from tests.frozen.schema import FROZEN

FORMATS = sorted(int(folder.name.removeprefix("format-")) for folder in FROZEN.glob("format-*"))


def frozen(version, name):
    return FROZEN / f"format-{version}" / name


@cache
def unpacked(version, name):
    return json.loads(gzip.decompress(frozen(version, f"{name}.json.gz").read_bytes()))


def as_it_was(now, then):
    """Today's value without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_it_was(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list | tuple) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


def states_of(commits, audience):
    replay = Replay(Audience.named(audience))
    for commit in commits:
        replay.follow(commit)
        yield replay.view()


def assert_replays_as(commits, audience, expected):
    for now, then in zip(states_of(commits, audience), expected, strict=True):
        assert now["combatants"].keys() == then["combatants"].keys()
        assert as_it_was(now, then) == then
