from tests.core.geometry.maps import door, wall
from tests.serving import code, route


def test_each_audience_reads_the_terrain_that_it_may_see_now_or_at_a_seq(web, fight):
    secret = door((9, 0), (9, 2), id="bolthole", hidden=True)
    web.gm.play(fight, {"type": "add_terrain", "features": [secret]})
    seat = web.invite(fight, "gerda")
    [gms], [players] = (
        each.read(fight, "terrain")["terrain"]["features"] for each in (web.gm, seat)
    )
    assert (gms["id"], gms["kind"], players["kind"]) == ("bolthole", "door", "wall")
    assert "bolthole" not in seat.get(route(fight, "terrain"), params={"at": 5}).text
    assert seat.read(fight, "terrain", at=4)["terrain"]["features"] == []
    assert code(seat.get(route(fight, "terrain"), params={"at": 6})) == (409, "no_such_seq")


def test_only_the_gms_terrain_may_be_longer_than_other_commands(web, fight):
    posts = {"type": "add_terrain", "features": [wall((n, 9), (n, 10)) for n in range(3000)]}
    assert web.invite(fight, "gerda").send(fight, posts).status_code == 413
    assert web.gm.send(fight, posts | {"type": "note"}).status_code == 413
    assert web.gm.send(fight, posts).status_code == 200
    move = {"type": "move", "actor": "gerda", "to": [0, 9]}
    checked = web.gm.post(route(fight, "check"), json=move).json()
    assert checked["preview"]["blocked"] == {"kind": "wall", "at": [0, 9]}
