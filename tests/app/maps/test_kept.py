import json

import pytest

from affray.events.refusal import Refusal
from affray.events.store import NewerFormat
from affray.maps.images import SMALL
from affray.maps.kept import TABLE, KeptMaps
from affray.maps.pictures import Pictures, hash_of
from affray.maps.reading import read_map
from affray.maps.shipped import SHIPPED, shipped_map
from tests.app.maps.files import opened, picture, vtt

CRYPT = read_map(vtt()).encoded()
WIDE = read_map(vtt(png=picture((2 * SMALL, 100)))).encoded()


def test_a_kept_map_comes_back_whole_by_any_spelling_of_its_name(store):
    KeptMaps(store).keep("Grüne Gruft", CRYPT)
    assert KeptMaps(store).get(" grüne  GRUFT") == CRYPT
    listed = [(each.name, each.shipped) for each in KeptMaps(store).all()]
    assert listed == [("Grüne Gruft", False), ("rooftops", True), ("tavern", True)]


def test_another_map_takes_a_name_only_by_replacing(store):
    kept = KeptMaps(store)
    kept.keep("crypt", CRYPT)
    kept.keep("crypt", CRYPT)
    with pytest.raises(Refusal, match="already kept"):
        kept.keep("Crypt", WIDE)
    assert store.blobs().names() == [CRYPT.layout.picture.hash]
    kept.keep("Crypt", WIDE, replace=True)
    assert kept.get("crypt") == WIDE


def test_a_kept_map_hides_the_shipped_one_until_it_is_removed(store):
    kept = KeptMaps(store)
    kept.keep("Tavern", CRYPT)
    assert kept.get("tavern") == CRYPT
    kept.remove("tavern")
    assert kept.get("tavern") == shipped_map("tavern")
    with pytest.raises(Refusal, match="comes with Affray"):
        kept.remove("tavern")


def test_one_unknown_name_removes_nothing(store):
    kept = KeptMaps(store)
    kept.keep("crypt", CRYPT)
    with pytest.raises(Refusal, match='Did you mean "crypt"'):
        kept.remove("crypt", "cript")
    assert kept.get("crypt") == CRYPT


def test_a_map_from_a_later_version_is_refused_by_its_format(store):
    store.records(TABLE).put("crypt", json.dumps({"format": 2, "floors": []}))
    with pytest.raises(NewerFormat):
        KeptMaps(store).get("crypt")


def test_a_phone_gets_a_smaller_copy_which_is_kept_beside_the_picture(store):
    pictures, hash = Pictures(store), WIDE.layout.picture.hash
    assert (store.blobs().names(), pictures.get_small(hash)) == ([], None)
    pictures.put(WIDE.webp)
    assert opened(pictures.get_small(hash)).size == (SMALL, 50)
    assert [name.startswith(hash) for name in store.blobs().names()] == [True, True]


def test_a_damaged_picture_is_not_served_and_is_mended_by_storing_it_again(store):
    pictures, hash = Pictures(store), CRYPT.layout.picture.hash
    store.blobs().put(hash, CRYPT.webp[:-1])
    assert pictures.get(hash) is None
    pictures.put(CRYPT.webp)
    assert pictures.get(hash) == CRYPT.webp


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_map_names_its_own_picture(name):
    layout, webp = shipped_map(name)
    assert layout.picture.hash == hash_of(webp)
    assert opened(webp).size == tuple(40 * side for side in layout.size)
