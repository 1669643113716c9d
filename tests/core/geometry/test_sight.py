"""Sight, cover and the height of the ground (TER-1, TER-10, TER-13)."""

import subprocess
import sys
from random import Random

import pytest

from affray.core.geometry.answers import Eye
from affray.core.geometry.cache import Cache
from affray.core.space.templates import template_at
from tests.core.geometry.maps import across, box, door, field, random_features, spot, wall


def hidden_by(ground, one, other, heights=(2, 2), **how):
    obstacle = ground.sight(Eye(one, heights[0]), Eye(other, heights[1]), **how)
    return obstacle and obstacle.kind


def test_the_last_area_with_an_elevation_gives_the_ground():
    ground = field(
        box(0, 0, 9, 9, elevation=4), box(2, 2, 4, 4, elevation=0), box(0, 0, 9, 9, difficult=True)
    )
    assert [ground.elevation(at) for at in [(1, 1), (3, 3), (4, 4), (9, 9), (10, 9)]] == [
        *(4, 0, 0, 4, 0)
    ]


@pytest.mark.parametrize(("height", "hides"), [(1, None), (2, None), (2.1, "wall"), (None, "wall")])
def test_a_wall_hides_if_the_line_passes_below_its_top(height, hides):
    assert hidden_by(field(across(5, height=height)), (0, 0), (9, 0)) == hides


def test_a_line_that_touches_a_wall_crosses_it():
    assert hidden_by(field(wall((1, 0.1), (1, 9))), (0, 0), (3, 0.3)) == "wall"
    assert hidden_by(field(wall((3, 0), (5, 0))), (0, 0), (9, 0)) == "wall"
    assert hidden_by(field(wall((3, 0.01), (3, 9))), (0, 0), (9, 0)) is None


def test_only_a_closed_door_hides_and_a_hidden_one_is_called_a_wall():
    for fields, hides in [({}, "door"), ({"open": True}, None), ({"hidden": True}, "wall")]:
        assert hidden_by(field(door((4, -1), (4, 1), **fields)), (0, 0), (9, 0)) == hides


def test_the_ground_hides_what_is_below_its_edge():
    roof = field(box(-20, -9, 0, 9, elevation=9))
    assert hidden_by(roof, (-1, 0), (20, 0)) is None
    assert hidden_by(roof, (-15, 0), (3, 0)) == "ground"
    assert hidden_by(roof, (-15, 0), (3, 0), heights=(2, 15)) is None


def test_someone_on_the_edge_of_a_pit_sees_those_in_it():
    pit = field(box(0, 0, 9, 9, elevation=-6))
    assert hidden_by(pit, (0, 4), (5, 4)) is None
    assert hidden_by(pit, (0, 4), (-5, 4)) == "ground"


def test_fog_hides_unless_it_is_set_aside():
    fog = field(box(4, -1, 6, 1, obscuring=True))
    assert hidden_by(fog, (0, 0), (9, 0)) == hidden_by(fog, (0, 1), (4, 1)) == "fog"
    assert hidden_by(fog, (0, 0), (9, 0), through_fog=True) is None


def test_cover_is_a_wall_less_than_three_yards_from_the_target():
    fence = field(across(10, height=1))
    assert fence.cover((0, 0), (12.9, 0), 3).at == (10, 0)
    assert fence.cover((0, 0), (13, 0), 3) is None
    assert fence.cover((0, 0), (9, 0), 3) is None


def test_overlapping_difficult_ground_counts_once():
    mud = field(box(1, -1, 4, 1, difficult=True), box(3, -1, 6, 1, difficult=True))
    assert mud.difficult((0, 0), (9, 0)) == [(1, 6)]


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_mutual(seed):
    rng = Random(seed)
    features = random_features(rng)
    # The second has the same shape, and has remembered nothing from the first.
    there, back = field(*features), field(*features, wall((900, 0), (901, 0)))
    pairs = [[Eye(spot(rng), rng.choice([2, 2, 15])) for _ in "ab"] for _ in range(60)]
    seen = [there.sight(one, other) is None for one, other in pairs]
    assert seen == [back.sight(other, one) is None for one, other in pairs]
    assert {*seen} == {True, False}


def test_a_cache_drops_its_oldest_entries_to_stay_within_its_size():
    cache = Cache(10)
    for key in "abc":
        cache.put(key, key.upper(), 4)
    assert [cache.get(key) for key in "abc"] == [None, "B", "C"]


def test_shapely_is_not_imported_for_a_fight_with_no_terrain():
    code = (
        "import sys, affray.core.bot, affray.core.geometry as g;"
        "g.geometry_of(None).elevation((0, 0));"
        "sys.exit('shapely' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_template_says_how_far_someone_is_under_it_and_what_shelters_him():
    ground = field(across(1), box(-9, -9, 0.5, 9, obscuring=True))
    blast = template_at("small", (0, 20), (0, 0), "ground")
    assert ground.under(blast, Eye((-2, 0), 2)) == (True, None)
    assert ground.under(blast, Eye((-3.9, 0), 2)) == (False, None)
    assert ground.under(blast, Eye((-4, 0), 2)) is None
    assert ground.under(blast, Eye((2, 0), 2)).sheltered_by.at == (1, 0)
