"""A map in a fight, and wherever the fight goes."""

import json
from base64 import b64encode

import pytest

import affray
from affray.events.store import open_store
from affray.fights.archive import BadExport, read_export, store_as, write_export
from affray.maps.pictures import Pictures, hash_of
from affray.maps.shipped import SHIPPED, shipped_map
from tests.app.maps.files import RED, picture, vtt
from tests.workers.brawl import join

OTHER = vtt([[(3, 0), (3, 3)]], portals=[], png=picture(colour=RED))


@pytest.fixture
def fights(store_url):
    with affray.connect(store_url) as opened:
        yield opened


@pytest.fixture
def fight(fights):
    return fights.open("crypt")


def walls(fights, fight):
    fight.keep_map("now", replace=True)
    return next(each["walls"] for each in fights.maps() if each["name"] == "now")


def test_a_map_replaces_the_last_unless_it_is_added_and_one_undo_takes_it_back(fights, fight):
    fight.load_map(vtt())
    first = fight.picture()
    fight.load_map(OTHER)
    assert (walls(fights, fight), fight.picture() == first) == (1, False)
    fight.undo()
    assert fight.picture() == first
    fight.load_map(OTHER, add=True)
    assert walls(fights, fight) == 2


def test_a_map_that_is_refused_leaves_nothing_in_the_store(fight, store):
    fight.send(join("gerda", at=[2, 5]))
    fight.send("start")
    with pytest.raises(affray.Refusal, match=r"(?i)gerda"):
        fight.load_map(vtt())
    assert (fight.seq, fight.picture(), store.blobs().names()) == (3, None, [])


def test_a_file_sent_twice_under_one_id_is_loaded_once(fight, tmp_path):
    (tmp_path / "crypt.uvtt").write_bytes(vtt())
    assert [fight.load_map(tmp_path / "crypt.uvtt", id="m").seq for _ in range(2)] == [2, 2]
    with pytest.raises(affray.Refusal, match="different command"):
        fight.load_map(OTHER, id="m")


def test_terrain_that_the_gm_drew_is_kept_with_its_picture(fights, fight):
    with pytest.raises(affray.Refusal, match="no terrain"):
        fight.keep_map("bare")
    fight.load_map(picture(), square=20, offset=(5, 12))
    fight.send("add_terrain", features=[{"kind": "wall", "points": [[1, 1], [5, 1]], "height": 1}])
    fight.keep_map("ford")
    again = fights.open("rematch")
    again.load_map(kept="ford")
    assert again.state["terrain"] == fight.state["terrain"]
    assert again.picture() == fight.picture() is not None


def test_the_largest_map_fits_in_one_command(fights):
    pieces = [
        [(x + 0.12345, y + 0.12345), (x + 0.54321, y + 0.54321)]
        for x in range(200)
        for y in range(100)
    ]
    report = fights.open().load_map(vtt(pieces, size=(200, 100), portals=[]))
    assert len(report.events[0]["features"]) == 20_000


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_map_loads_and_its_picture_is_stored(fight, store, name):
    fight.load_map(kept=name)
    assert Pictures(store).of_log(store.read("crypt")) == {
        hash_of(shipped_map(name).webp): shipped_map(name).webp
    }


def test_a_branch_has_the_picture_of_its_point(fight):
    fight.load_map(vtt())
    first = fight.picture()
    fight.load_map(OTHER)
    assert fight.branch("what if", at=2).picture() == first


@pytest.fixture
def exported(fight, store):
    fight.load_map(vtt())
    log = store.read("crypt")
    return json.loads(write_export("crypt", "gm", log, Pictures(store).of_log(log)))


def test_an_import_stores_only_the_pictures_that_its_fight_uses(exported):
    used = set(exported["pictures"])
    exported["pictures"][hash_of(b"stowaway")] = b64encode(b"stowaway").decode()
    with open_store("sqlite::memory:") as other:
        store_as(other, *read_export(json.dumps(exported).encode()))
        assert (exported["format"], set(other.blobs().names())) == (2, used)


def test_an_export_whose_picture_is_damaged_or_is_no_picture_is_refused(exported):
    [hash] = exported["pictures"]
    exported["pictures"][hash] = b64encode(b"<script>").decode()
    with pytest.raises(BadExport, match="picture of its map is damaged"):
        read_export(json.dumps(exported).encode())
    with pytest.raises(BadExport, match="not a PNG"):
        read_export(json.dumps(exported).replace(hash, hash_of(b"<script>")).encode())
