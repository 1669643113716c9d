"""The starter bestiary, and finding creatures in it and in the roster."""

import json

import msgspec
import pytest

from affray.content.bestiary import bestiary_of, search_creatures
from affray.content.files import ContentFiles, Upload
from affray.content.listing import Contents
from affray.core.content.checking import faults_of
from affray.core.content.library import BUILT_IN
from affray.events.content.records import Creature
from affray.events.profile import Profile
from affray.events.store import open_store
from affray.fights.scripts import Script, ScriptLine
from affray.roster.storage import Roster
from affray.workers.handler import Handler
from tests.workers.brawl import PROFILE

NUMBERS = "\n".join(f"{name} = {json.dumps(value)}" for name, value in PROFILE.items())


@pytest.fixture
def store():
    with open_store("sqlite::memory:") as opened:
        yield opened


def join(store, **fields):
    script = Script(Handler(store))
    script.play(ScriptLine(1, '{"type": "open"}'))
    [result] = script.play(ScriptLine(2, json.dumps({"type": "join", "side": "foes", **fields})))
    return result


def found(store, words):
    creatures = search_creatures(Contents(ContentFiles(store).all()), Roster(), words)
    return [(one.source, one.name) for one in creatures]


@pytest.mark.parametrize("creature", bestiary_of(Contents([])), ids=lambda one: one.id)
def test_a_creature_joins_by_its_name_with_everything_applied(store, creature):
    assert list(faults_of(BUILT_IN.get(Creature, creature.id), BUILT_IN)) == []
    one = join(store, bestiary=creature.name).state.combatants[creature.name]
    assert one.sheet.not_applied == ()
    assert one.sheet.kinds
    assert one.player == creature.player
    assert bool(one.sheet.fly) == bool({"flier", "hoverer"} & set(one.sheet.talents))


def test_the_common_kinds_are_there():
    common = "goblin orc beastman skeleton ghoul wolf horse harpy troll griffon wizard priest"
    assert set(common.split()) <= set(BUILT_IN.ids(Creature))


def test_several_of_a_kind_are_numbered(store):
    state = join(store, bestiary="GOBLIN", count=3).state
    assert list(state.combatants) == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_a_misspelt_creature_is_refused_with_the_nearest(store):
    error = join(store, bestiary="gobbin").error
    assert (error.code, error.field) == ("not_in_bestiary", "bestiary")
    assert 'Did you mean "goblin"?' in error.message


def test_a_file_adds_creatures_and_replaces_them(store):
    text = f"[creature.goblin.profile]\n{NUMBERS}\n[creature.imp.profile]\n{NUMBERS}"
    ContentFiles(store).add([Upload("mine.toml", text)])
    assert join(store, bestiary="goblin").state.combatants["Goblin"].sheet.ws == 45
    assert join(store, bestiary="imp").ok


def test_one_search_covers_the_roster_and_the_bestiary_with_the_best_first(store):
    Roster().save_profiles([msgspec.convert(PROFILE | {"name": "Old goblin"}, Profile)])
    assert found(store, "goblin") == [
        ("bestiary", "Goblin"),
        ("roster", "Old goblin"),
        ("bestiary", "Goblin shaman"),
        ("bestiary", "Wolf"),  # It carries one.
    ]
    assert [name for _, name in found(store, "UNDEAD")] == ["Ghost", "Skeleton", "Zombie"]
