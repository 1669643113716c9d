import http.client
from base64 import b64encode
from urllib.parse import urlsplit

import pytest

from affray.maps.images import SMALL
from affray.maps.pictures import hash_of
from affray.maps.reading import MAX_FILE_BYTES
from tests.app.maps.files import RED, opened, picture, vtt
from tests.serving import code, route


@pytest.fixture
def empty(web, name):
    web.gm.play(name, {"type": "open"})
    return name


def test_an_upload_is_loaded_once_and_reaches_the_stream(web, empty):
    stream = web.gm.follow(empty, after=1)
    padded = vtt(notes="x" * 3_000_000)
    first, again = (web.gm.post(route(empty, "map?id=m"), content=padded) for _ in range(2))
    assert (first.json()["seq"], again.content) == (2, first.content)
    assert stream.until(2)


def test_a_picture_needs_a_token_for_a_fight_that_uses_it(web, empty):
    other = f"{empty} too"
    web.gm.play(other, {"type": "open"})
    web.gm.post(route(empty, "map?across=40"), content=picture((2 * SMALL, 400)))
    table, stranger = (web.client(web.invite(fight).token) for fight in (empty, other))

    large = table.get(route(empty, "picture"))
    assert (large.headers["content-type"], opened(large.content).width) == ("image/webp", 2 * SMALL)
    assert opened(table.get(route(empty, "picture?size=small")).content).width == SMALL
    by_hash = f"picture?hash={hash_of(large.content)}"
    assert web.client().get(route(empty, by_hash)).status_code == 401
    assert stranger.get(route(empty, by_hash)).status_code == 403
    assert stranger.get(route(other, by_hash)).status_code == 404
    assert table.post(route(empty, "map"), content=vtt()).status_code == 403
    assert table.get("/api/maps/picture?name=tavern").status_code == 403

    page = table.get("/dashboard/download", params={"encounter": empty, "kind": "html"})
    assert page.content.count(b64encode(large.content)) == 1

    web.gm.post(route(empty, "map"), content=vtt(png=picture(colour=RED)))
    assert table.get(route(empty, by_hash)).content == large.content
    web.gm.play(empty, {"type": "rewind", "to": 1})
    assert table.get(route(empty, by_hash)).status_code == 404
    assert web.gm.get(route(empty, by_hash)).content == large.content


def test_maps_are_kept_listed_loaded_and_removed(web, empty):
    def kept():
        return {each["name"]: each for each in web.gm.get("/api/maps").json()}

    assert web.gm.post("/api/maps/read", content=vtt()).json()["size"] == [8, 6]
    summary = web.gm.post("/api/maps", params={"name": empty}, content=vtt()).json()
    assert (summary["walls"], summary["doors"], kept()[empty]) == (1, 1, summary)
    shown = web.gm.get("/api/maps/picture", params={"name": empty, "size": "small"})
    assert opened(shown.content).size == (80, 60)

    assert web.gm.post(route(empty, "map?kept=tavern")).json()["ok"]
    as_drawn = {"name": empty, "encounter": empty}
    assert code(web.gm.post("/api/maps", params=as_drawn)) == (409, "name_taken")
    assert web.gm.post("/api/maps", params=as_drawn | {"replace": True}).json()["doors"] == 5
    assert web.gm.delete("/api/maps", params={"name": empty}).status_code == 204
    assert empty not in kept()


@pytest.mark.parametrize(
    ("query", "body", "expected"),
    [
        ("", b"a shopping list", (400, "bad_map")),
        ("", picture(), (400, "needs_scale")),
        ("square=nan", picture(), (400, "bad_scale")),
        ("square=wide", picture(), (400, "bad_request")),
        ("kept=tavern", vtt(), (400, "bad_request")),
        ("kept=nowhere", b"", (404, "unknown_map")),
        ("id=%20", vtt(), (400, "invalid_command")),
        ("expect_seq=7", vtt(), (409, "stale_seq")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_explained_and_changes_nothing(web, empty, query, body, expected):
    assert code(web.gm.post(route(empty, f"map?{query}"), content=body)) == expected
    assert web.gm.read(empty, "state")["seq"] == 1


def test_too_long_a_file_is_refused_before_it_is_sent(web, empty):
    connection = http.client.HTTPConnection(urlsplit(web.url).netloc, timeout=30)
    headers = {"Authorization": web.gm.headers["Authorization"]}
    connection.request(
        "POST", route(empty, "map"), headers=headers | {"Content-Length": MAX_FILE_BYTES + 1}
    )
    answer = connection.getresponse()
    assert (answer.status, b"100 MB" in answer.read()) == (413, True)
    connection.close()
