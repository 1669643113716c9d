"""A GM's own content in fights."""

from functools import partial
from pathlib import Path

import pytest

import affray
from affray.campaign.moving import move
from affray.content.files import ContentFiles, Upload
from affray.events.store import open_store
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.authorization import authorize
from affray.workers.handler import Handler
from affray.workers.stored_content import TABLE
from tests import commandline
from tests.workers.brawl import ATTACK, end_turn, opening, play

TROLL = (Path(__file__).parents[3] / "examples/troll.toml").read_text("utf-8")
VOMIT = {"type": "cast", "actor": "River Troll", "spell": "vomit", "target": "Sellsword"}
DICE = {"location": 60, "damage": 5}


@pytest.fixture
def url(tmp_path):
    return f"sqlite:{tmp_path / 'here.db'}"


@pytest.fixture
def fights(url):
    with affray.connect(url) as connected:
        connected.content.add({"troll.toml": TROLL})
        yield connected


def ford(fights, name="ford"):
    fight = fights.open(name, seed=1)
    fight.send("join", bestiary="river_troll", side="foes", at=[0, 0], initiative=40)
    fight.send("join", bestiary="sellsword", side="party", at=[1, 0], initiative=20)
    fight.send("start")
    return fight


def wounds_after_vomit(fight):
    return fight.send(VOMIT, dice=DICE).state["combatants"]["Sellsword"]["wounds"]


def test_a_changed_file_alters_new_fights_and_not_one_under_way(fights):
    begun = ford(fights)
    fights.content.add({"troll.toml": TROLL.replace("damage = 4", "damage = 7")}, replace=True)
    assert wounds_after_vomit(begun) == 13 - (5 + 4 - 3)
    assert wounds_after_vomit(ford(fights, "later")) == 13 - (5 + 7 - 3)


def test_a_fight_replays_and_plays_on_where_its_file_never_was(fights, url, tmp_path):
    fight, elsewhere = ford(fights), f"sqlite:{tmp_path / 'there.db'}"
    wounds_after_vomit(fight)
    told = fight.replay()
    fights.content.remove("troll")
    commandline.affray("export", "ford", "-o", tmp_path / "ford.json", "--store", url, status=0)
    commandline.affray("import", tmp_path / "ford.json", "--store", elsewhere, status=0)
    with affray.connect(elsewhere) as there:
        for copy in (fight, there.get("ford")):
            assert copy.replay() == told
            copy.undo()
            assert VOMIT in copy.legal_actions()
            assert wounds_after_vomit(copy) == 7


def test_the_odds_know_an_entry_that_the_fight_has_not_used_yet(fights):
    fight = ford(fights)
    fights.content.add({"spit.toml": TROLL.partition("[creature")[0].replace("vomit", "spit")})
    assert fight.odds_of(VOMIT | {"spell": "spit"})["expected_wounds"] == 5.5 + 4 - 3


def test_another_worker_sees_a_file_as_soon_as_it_is_added(store, store_url):
    handler = Handler(store)
    play(handler, "inn", *opening())
    join = opening()[2] | {"who": "ute", "at": [5, 5]}
    join["profile"] = join["profile"] | {"weapons": ["saw"]}
    assert handler.handle("inn", join).error.code == "unknown_weapon"
    with open_store(store_url) as other:
        ContentFiles(other).add([Upload("saw.toml", "[weapon.saw]\ndamage = 2")])
    assert handler.handle("inn", join).ok


def test_a_command_that_draws_nothing_new_does_not_read_the_content(url, monkeypatch):
    with open_store(url) as store:
        handler, tables, records = Handler(store), [], store.records
        monkeypatch.setattr(store, "records", lambda table: tables.append(table) or records(table))
        play(handler, "inn", *opening())
        assert TABLE in tables  # For the weapons that they joined with.
        tables.clear()
        blow = ATTACK | {"dice": {"hit": 5, "damage": 2}}
        play(handler, "inn", blow, end_turn("gerda"), end_turn("orc"))
        assert TABLE not in tables


def test_a_players_refusal_suggests_none_of_the_gms_entries(fights, url):
    with open_store(url) as store:
        handler, seat = Handler(store), partial(authorize, Audience.seat("gerda"))
        play(handler, "inn", *opening())
        cast = {"type": "cast", "actor": "gerda", "spell": "vomet", "target": "orc"}
        assert "vomit" in handler.handle("inn", cast).error.message
        assert "vomit" not in handler.handle("inn", cast, authorize=seat).error.message.lower()


def test_content_comes_along_when_play_moves_to_redis(fights, url, redis_url):
    with open_store(url) as source, open_store(redis_url) as target:
        move(source, target)
    with affray.connect(redis_url) as moved:
        assert wounds_after_vomit(ford(moved)) == 7


def test_the_command_line_lists_the_library_with_the_gms_entries(fights, url):
    listing = commandline.affray("content", "--json", "--store", url, status=0).json
    spells = {spell["id"]: spell for spell in listing["spells"]}
    assert (len(spells), spells["vomit"]["file"]) == (181, "troll.toml")
    wanted = {"automation": "full", "lore": "arcane_lore_fire", "casting_number": 12}
    assert wanted.items() <= spells["fire_ball"].items()
    assert all(one["automation"] for one in listing["talents"] + listing["conditions"])
