"""What was stored in format 1 still opens, whole. Never regenerate these files.

`mill race` was played before the engine had free attacks, reloading or weapon qualities, so today's
rules would decide it differently. The brawls are random, and hold every type of event between them.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from affray.core.legal import legal_actions
from affray.events.store import open_store
from affray.fights.archive import read_export
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.roster.storage import Roster
from affray.workers.handler import Handler

FROZEN = Path(__file__).parent / "format-1"


def unpacked(name):
    return json.loads(gzip.decompress((FROZEN / name).read_bytes()))


STATES = unpacked("states.json.gz")


@pytest.fixture(params=["sqlite", "redis"])
def frozen_store(request, tmp_path):
    if request.param == "sqlite":
        url = f"sqlite:{shutil.copy(FROZEN / 'affray.sqlite3', tmp_path)}"
    else:
        url, client = map(request.getfixturevalue, ("redis_url", "redis_client"))
        for command in unpacked("redis.json.gz"):
            client.execute_command(*command)
    with open_store(url) as store:
        yield store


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


@pytest.mark.parametrize("audience", ["gm", "table"])
def test_a_frozen_store_replays_to_the_same_state_at_every_seq(frozen_store, audience):
    assert [each.encounter for each in frozen_store.encounters()] == sorted(STATES)
    for name, expected in STATES.items():
        assert_replays_as(frozen_store.read(name), audience, expected[audience])


def test_a_frozen_fight_can_be_played_on_and_still_knows_its_command_ids(frozen_store):
    handler = Handler(frozen_store)
    waiting = [name for name in STATES if STATES[name]["gm"][-1]["prompt"]]
    assert waiting
    for name in waiting:
        last = handler.current(name).last
        repeat = handler.handle(name, json.loads(bytes(last.command)) | {"id": last.id})
        assert (repeat.repeat, repeat.seq) == (True, last.seq)
        answer = legal_actions(repeat.state)[0].command
        assert handler.handle(name, answer).seq == last.seq + 1


def test_a_frozen_export_can_be_read():
    name, commits, _ = read_export((FROZEN / "export.json").read_bytes())
    assert_replays_as(commits, "gm", STATES[name]["gm"])


def test_a_frozen_roster_can_be_read(home):
    home.mkdir(exist_ok=True)
    shutil.copy(FROZEN / "roster.sqlite", home)
    party = Roster().parties.get("travellers")
    assert [member.carried.wounds for member in party] == [13, 7, 10]
