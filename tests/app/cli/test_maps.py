import json
from base64 import b64encode

import pytest

from affray import connect
from tests.app.maps.files import RED, picture, vtt
from tests.commandline import affray


def test_a_look_at_a_file_prints_its_size_and_features_and_stores_nothing(home):
    assert affray("map", "-", "--json", input=vtt(), status=0).json == {
        "size": [8, 6],
        "features": [
            {"kind": "wall", "points": [[2, 6], [2, 4]]},
            {"kind": "door", "points": [[2, 4], [2, 2]], "open": False},
        ],
    }
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "data", "status", "cause"),
    [
        (["-", "--encounter", "crypt"], vtt(png=picture()[:-30]), 2, "picture is damaged"),
        (["-", "--encounter", "crypt"], picture(), 2, "--square PIXELS"),
        (["-", "--encounter", "cript", "--keep", "it"], vtt(), 1, 'Did you mean "crypt"'),
        (["-", "--encounter", "crypt", "--keep", " "], vtt(), 1, "cannot be the name"),
        (["tavrn", "--encounter", "crypt"], b"", 2, 'Did you mean "tavern"'),
    ],
    ids=["damaged", "unscaled", "no fight", "bad name", "no map"],
)
def test_a_mistake_is_explained_and_nothing_is_loaded(tmp_path, arguments, data, status, cause):
    url = f"sqlite:{tmp_path / 'fights.db'}"
    with connect(url) as fights:
        fight = fights.open("crypt")
        assert cause in affray("map", *arguments, "--store", url, input=data, status=status).err
        assert (fight.seq, len(fights.maps())) == (1, 2)


def test_a_name_that_is_taken_says_how_to_replace_it(tmp_path):
    keep = ("--keep", "inn", "--store", f"sqlite:{tmp_path / 'fights.db'}")
    affray("map", "tavern", *keep, status=0)
    assert "add --replace" in affray("map", "rooftops", *keep, status=1).err


def test_a_picture_goes_with_its_fight_by_copy_and_by_export(store_url, tmp_path):
    copy, imported = (f"sqlite:{tmp_path / name}" for name in ("copy.db", "imported.db"))
    with connect(store_url) as fights:
        fight = fights.open("crypt")
        affray("map", "-", "--encounter", "crypt", "--store", store_url, input=vtt(), status=0)
        webp = fight.picture()
        affray("copy", "crypt", "--to", copy, "--store", store_url, status=0)
        exported = affray("export", "crypt", "-o", "-", "--store", copy, status=0).out
    affray("import", "-", "--store", imported, input=exported, status=0)
    with connect(imported) as fights:
        assert fights.get("crypt").picture() == webp is not None


def test_players_files_hold_the_picture_once_and_none_that_was_undone(tmp_path):
    url = f"sqlite:{tmp_path / 'fights.db'}"
    with connect(url) as fights:
        fight = fights.open("crypt")
        fight.load_map(vtt(png=picture(colour=RED)))
        undone = b64encode(fight.picture()).decode()
        fight.undo()
        for _ in range(2):
            fight.load_map(vtt())
        shown = b64encode(fight.picture()).decode()
    export = ("export", "crypt", "-o", "-", "--as", "table", "--store", url)
    page, file = affray(*export, "--html", status=0).out, affray(*export, status=0).out
    assert (page.count(shown), undone in page) == (1, False)
    assert (json.loads(file)["format"], list(json.loads(file)["pictures"].values())) == (2, [shown])


def test_a_fights_terrain_is_kept_listed_loaded_by_name_and_removed():
    affray("run", "-", input='{"type": "open", "encounter": "brawl"}', status=0)
    affray("map", "tavern", "--encounter", "brawl", status=0)
    affray("maps", "keep", "The Lame Mule", "--encounter", "brawl", status=0)
    row = affray("maps", "list", status=0).out.splitlines()[-1]
    assert " ".join(row.split()) == "The Lame Mule 34 by 24 18 5 4 kept"
    assert "at seq 3" in affray("map", "the lame mule", "--encounter", "brawl", status=0).out
    affray("maps", "remove", "The Lame Mule", status=0)
    assert "Mule" not in affray("maps", "list", status=0).out
