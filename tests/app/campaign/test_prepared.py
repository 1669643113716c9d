"""Prepared encounters."""

import pytest

import affray
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.roster.storage import Roster
from tests import commandline
from tests.serving import code
from tests.workers.brawl import join, opening


@pytest.fixture
def fights(store_url):
    with affray.connect(store_url) as opened:
        yield opened


def test_a_fight_is_kept_without_its_heroes_or_what_was_undone_and_started_twice(fights):
    draft = fights.open("draft", seed=7, sudden_death=True)
    for command in [*opening(hidden=True, id="tap")[1:3], join("mistake"), {"type": "rewind"}]:
        draft.send(command)
    draft.send("set_wounds", who="gerda", wounds=2)
    draft.send("set_wounds", who="orc", wounds=5)
    draft.keep_prepared("Ambush")
    orc = draft.state["combatants"]["orc"]
    draft.delete()
    assert fights.names() == []

    Roster().save_party("heroes", [read_command(join("sven", "heroes", player=True))])
    first, second = fights.start_prepared("ambush"), fights.start_prepared("ambush", party="heroes")
    assert fights.names() == ["Ambush", "Ambush 2"]
    assert first.state["combatants"] == {"orc": orc}
    assert list(second.state["combatants"]) == ["orc", "sven"]
    options = [fight.replay().events[0]["options"] for fight in (first, second)]
    assert options[0]["sudden_death"]
    assert len({7, options[0]["seed"], options[1]["seed"]}) == 3


def test_a_start_that_is_refused_halfway_stores_nothing(fights):
    fights.prepare("ambush", [join("orc")])
    Roster().save_party("heroes", [read_command(join(who)) for who in ("sven", "orc")])
    with pytest.raises(Refusal, match="already in this fight"):
        fights.start_prepared("ambush", party="heroes")
    assert fights.names() == []


def test_what_has_started_or_would_be_refused_is_not_kept(fights):
    fight = fights.open("inn")
    for command in opening()[1:]:
        fight.send(command)
    with pytest.raises(Refusal, match="already started"):
        fight.keep_prepared("ambush")
    with pytest.raises(Refusal, match="stops before"):
        fights.prepare("ambush", opening())
    with pytest.raises(Refusal, match="already in this fight"):
        fights.prepare("ambush", [join("orc"), join("orc")])
    assert fights.prepared() == []


def test_a_script_is_prepared_on_the_command_line_and_started_over_http(server, tmp_path):
    (script := tmp_path / "inn.jsonl").write_text(commandline.script(*opening(hidden=True)[:3]))
    store = f"sqlite:{tmp_path / 'fights.sqlite3'}"
    commandline.affray("prepared", "save", "inn", "--script", script, AFFRAY_STORE=store, status=0)
    gm = server.gm
    assert [one["hidden"] for one in gm.get("/api/prepared").json()[0]["combatants"]] == [0, 1]
    started = gm.post("/api/prepared/start", json={"name": "inn", "encounter": "tonight"})
    assert started.json() == {"encounter": "tonight", "seq": 3}
    again = {"name": "inn", "encounter": "tonight"}
    assert code(gm.post("/api/prepared", json=again)) == (409, "name_taken")
    assert code(gm.post("/api/prepared/start", json=again)) == (409, "encounter_exists")
    assert code(server.invite("tonight").get("/api/prepared")) == (403, "forbidden")
    assert gm.delete("/api/prepared?name=inn").status_code == 204
    assert code(gm.delete("/api/prepared?name=inn")) == (404, "unknown_prepared")


def test_its_map_and_picture_outlive_the_fights_that_used_them(fights, store):
    fights.prepare("brawl", [join("orc")], map="tavern")
    first, second = fights.start_prepared("brawl"), fights.start_prepared("brawl")
    first.keep_prepared("again")
    assert [each["terrain"] for each in fights.prepared()] == [True, True]
    pictures = store.blobs().names()
    assert pictures
    first.delete()
    fights.remove_prepared("brawl")
    assert second.preview_deletion()["pictures"] == 0
    second.delete()
    third, fourth = fights.start_prepared("again"), fights.start_prepared("again")
    fights.remove_prepared("again")
    third.delete()
    assert store.blobs().names() == pictures
    fourth.delete()
    assert store.blobs().names() == []


def test_a_heros_mount_is_left_out_with_him(fights):
    draft = fights.open("draft")
    for command in [join("orc"), join("nag"), join("odo", player=True, riding="nag")]:
        draft.send(command)
    draft.keep_prepared("Ambush")
    assert list(fights.start_prepared("ambush").state["combatants"]) == ["orc"]
