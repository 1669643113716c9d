"""What each release stored still opens, whole. Never regenerate these files.

The brawls are random, and hold every type of event between them. Format 1's `mill race` was played
before the engine had free attacks, so today's rules would decide it differently.
"""

import json
import shutil

import pytest

import affray
from affray.core.legal import legal_actions
from affray.events.store import open_store
from affray.fights.archive import read_export
from affray.roster.storage import Roster
from affray.web.auth.tokens import Tokens
from affray.workers.handler import Handler
from tests.frozen.stored import FORMATS, assert_replays_as, frozen, unpacked

every_format = pytest.mark.parametrize("version", FORMATS)
since_format_2 = pytest.mark.parametrize("version", FORMATS[1:])


@pytest.fixture(params=["sqlite", "redis"])
def frozen_url(request, version, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:{shutil.copy(frozen(version, 'affray.sqlite3'), tmp_path)}"
    url, client = map(request.getfixturevalue, ("redis_url", "redis_client"))
    with client.pipeline(transaction=False) as trip:
        for name, *parts in unpacked(version, "redis"):
            # Format 1 had no pictures, so its dump is plain text.
            trip.execute_command(name, *(p.encode("latin-1") if version > 1 else p for p in parts))
        trip.execute()
    return url


@pytest.fixture
def frozen_store(frozen_url):
    with open_store(frozen_url) as store:
        yield store


@every_format
def test_a_frozen_store_replays_to_the_same_state_at_every_seq(frozen_store, version):
    states = unpacked(version, "states")
    assert [each.encounter for each in frozen_store.encounters()] == sorted(states)
    for name, by_audience in states.items():
        for audience, expected in by_audience.items():
            assert_replays_as(frozen_store.read(name), audience, expected)


@every_format
def test_a_frozen_fight_can_be_played_on_and_still_knows_its_command_ids(frozen_store, version):
    handler = Handler(frozen_store)
    states = unpacked(version, "states")
    waiting = [name for name in states if states[name]["gm"][-1]["prompt"]]
    assert waiting
    for name in waiting:
        last = handler.current(name).last
        repeat = handler.handle(name, json.loads(bytes(last.command)) | {"id": last.id})
        assert (repeat.repeat, repeat.seq) == (True, last.seq)
        answer = legal_actions(repeat.state)[0].command
        assert handler.handle(name, answer).seq == last.seq + 1


@every_format
def test_a_frozen_export_can_be_read(version):
    name, commits, pictures = read_export(frozen(version, "export.json").read_bytes())
    assert_replays_as(commits, "gm", unpacked(version, "states")[name]["gm"])
    assert bool(pictures) == (version > 1)


@every_format
def test_a_frozen_roster_can_be_read(version, home):
    home.mkdir(exist_ok=True)
    shutil.copy(frozen(version, "roster.sqlite"), home)
    wounds = [member.carried.wounds for member in Roster().parties.get("travellers")]
    assert wounds == ([13, 7, 10] if version == 1 else [9])


def assert_holds_all_that_the_gm_kept(fights):
    picture = fights.get("cellar").picture()
    assert picture.startswith(b"RIFF")
    assert [each["encounter"] for each in fights.search("red moon")] == ["cellar"]
    assert [each["encounter"] for each in fights.search(archived=True)] == ["what if"]
    again = fights.start_prepared("troll's cellar")
    assert list(again.state["combatants"]) == ["troll", "thug 1", "thug 2"]
    assert again.picture() == picture
    fresh = fights.open()
    fresh.load_map(kept="cellar")
    fresh.send("join", who="troll", side="foes", bestiary="river_troll")
    assert fresh.state["combatants"]["troll"]["sheet"]["spells"] == ["vomit"]
    assert fresh.picture() == picture


@since_format_2
def test_a_frozen_store_keeps_its_maps_content_titles_and_tokens(frozen_url, frozen_store, version):
    with affray.connect(frozen_url) as fights:
        assert_holds_all_that_the_gm_kept(fights)
    token = unpacked(version, "tokens")[frozen_url.partition(":")[0]]
    assert Tokens(frozen_store).find(token.encode()).seats == ("Żofia",)


@since_format_2
def test_a_frozen_backup_can_be_restored(version):
    with affray.connect("sqlite::memory:") as fights:
        fights.restore(frozen(version, "backup.json.gz"))
        for name, states in unpacked(version, "states").items():
            assert fights.get(name).seq == len(states["gm"])
        assert_holds_all_that_the_gm_kept(fights)
    assert [member.who for member in Roster().parties.get("travellers")] == ["Żofia"]
