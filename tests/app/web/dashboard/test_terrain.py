"""What the page is given of terrain: trails, an export's versions, and spots for newcomers."""

import msgspec
import pytest

from affray.core.geometry import geometry_of
from affray.core.space.spots import spots_for
from affray.maps.shipped import SHIPPED, shipped_map
from affray.projections.visibility.audience import GM, TABLE
from affray.web.dashboard.export import replay_html
from affray.web.dashboard.steps import standing_steps
from affray.web.dashboard.terrains import terrain_edits
from tests.table import Fight, duel


def on_map(name):
    fight = Fight()
    fight.do("add_terrain", **msgspec.to_builtins(shipped_map(name).layout))
    return fight


def test_a_trail_goes_round_the_corners_of_its_path():
    fight = duel(bob={"at": (30, 0)})
    fight.do("add_terrain", features=[{"kind": "wall", "points": [[2, -9], [2, 1]]}])
    path = fight.do("move", actor="ann", to=[4, 0]).one("moved")["path"]
    (mark,) = standing_steps(fight.commits, GM)[-1].scene["marks"]
    assert mark.turns
    assert [tuple(at) for at in mark.turns] == [tuple(at) for at in path[1:-1]]


def test_a_players_export_is_the_same_whether_a_wall_is_a_hidden_door_or_not():
    def exported(audience, **feature):
        fight = Fight()
        fight.do("add_terrain", features=[{"points": [[0, 0], [0, 2]], **feature}])
        return replay_html("Crypt", fight.commits, audience)

    secret = {"kind": "door", "hidden": True, "id": "bookcase"}
    assert exported(TABLE, **secret) == exported(TABLE, kind="wall")
    assert "bookcase" in exported(GM, **secret)


@pytest.mark.parametrize("audience", [GM, TABLE])
def test_an_export_has_every_version_of_the_terrain_and_repeats_no_wall(audience):
    fight = on_map("tavern")
    fight.do("set_door", door="snug door", open=True)
    fight.do("remove_terrain", ids=["bar"])
    edits = terrain_edits(fight.commits, audience)
    scenes = [step.scene for step in standing_steps(fight.commits, audience)]
    assert [edit.version for edit in edits] == [s["terrain"] for s in scenes if s.get("terrain")]
    assert [(edit.removed, len(edit.added)) for edit in edits[1:]] == [(1, 1), (1, 0)]


@pytest.mark.parametrize("name", SHIPPED)
def test_newcomers_stand_apart_on_the_picture_and_on_no_wall(name):
    fight = on_map(name)
    geometry, (width, height) = geometry_of(fight.state.terrain), fight.state.terrain.picture.size
    taken = []
    for side in ("party", "foes", "party", "watch"):
        for at in spots_for(fight.state, side, 4):
            assert 0 < at[0] < width
            assert 0 < at[1] < height
            assert not geometry.wall_at(at)
            assert geometry.elevation(at) >= 0
            fight.join(f"{side} {len(taken)}", side, at)
            taken.append(at)
    assert len(set(taken)) == 16


def test_neither_a_new_map_nor_the_setting_up_leaves_a_trail_in_the_fight():
    fight = Fight()
    fight.join("ann", "red", (-9, -9), initiative=1)
    fight.do("add_terrain", **msgspec.to_builtins(shipped_map("tavern").layout))
    fight.do("set_position", who="ann", at=(6, 6))
    fight.do("start")
    *_, loaded, dragged, started = standing_steps(fight.commits, GM)
    assert [len(step.scene.get("marks", ())) for step in (loaded, dragged)] == [0, 1]
    assert not started.scene["marks"]
