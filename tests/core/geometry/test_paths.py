"""The shortest way, and what is in the way when there is none (TER-2, TER-4)."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf
from random import Random

import pytest
import shapely

from affray.core.geometry import navigation
from affray.core.geometry.answers import Blocked, Gait, Path
from affray.core.geometry.visibility import unobstructed
from affray.events.terrain import Picture
from tests.core.geometry.maps import across, box, door, field, random_features, ring, spot, wall

ROOM = wall((0, 0), (10, 0), (10, 10), (0, 10), (0, 0))


def test_a_path_bends_just_clear_of_a_corner():
    path = field(wall((2, -9), (2, 2))).path((0, 0), (4, 0))
    assert all(0.1 <= dist(bend, (2, 2)) <= 0.25 for bend in path.points[1:-1])
    assert path.yards == pytest.approx(5.9, abs=0.1)


def test_a_line_that_touches_the_end_of_a_wall_goes_round_it():
    assert len(field(wall((1, 0.1), (1, -9))).path((0, 0), (3, 0.3)).points) > 2


@pytest.mark.parametrize(("gap", "passes"), [(0.001, False), (0.19, False), (0.2, True)])
@pytest.mark.parametrize("start", [(5, 5), (9.95, 5), (9.99, 5.0005), (1, 9)])
def test_a_gap_under_a_fifth_of_a_yard_is_shut(gap, passes, start):
    leaky = wall((10, 5), (10, 0), (0, 0), (0, 10), (10, 10), (10, 5 + gap))
    assert isinstance(field(leaky).path(start, (15, 5 + gap / 2)), Path) == passes


def test_a_wall_that_nearly_meets_the_side_of_another_is_shut():
    blocked = field(ROOM, wall((5, 0), (5, 9.9))).path((2, 9.95), (8, 9.95))
    assert (blocked.by.kind, blocked.cut_off) == ("gap", True)


def test_anyone_may_walk_along_a_wall_or_into_a_sharp_corner():
    fine = wall(*[(n / 20, 0) for n in range(201)])
    assert field(fine).path((1, 0.01), (9, 0.01)).yards == 8
    assert field(wall((9, 1), (0, 0), (9, -1))).path((8, 0), (0.05, 0)).yards == 7.95
    assert field(ring(0, 0, 3, 400)).path((2.99, 0), (-2.99, 0)).yards == 5.98


def test_the_obstacle_is_what_shuts_him_in_and_not_a_pillar_before_it():
    walls = wall((10, 4), (10, 0), (0, 0), (0, 10), (10, 10), (10, 6))
    blocked = field(walls, ring(5, 5, 1, 8), door((10, 4), (10, 6), id="d")).path((1, 5), (12, 5))
    assert (blocked.by.kind, blocked.by.door, blocked.by.at) == ("door", "d", (10, 5))


def test_a_way_longer_than_was_asked_for_is_not_looked_for():
    blocked = field(across(2)).path((0, 0), (4, 0), within=20)
    assert (blocked.by.kind, blocked.cut_off) == ("wall", False)
    assert field(across(2)).path((0, 0), (4, 0)).yards == pytest.approx(800, abs=1)


def test_in_a_tangle_of_walls_a_search_finds_that_there_is_no_way(monkeypatch):
    monkeypatch.setattr(shapely, "polygonize", None)  # It would have 22,000 rooms to find.
    lines = [((-1, n), (150, n)) for n in range(150)] + [((n, -1), (n, 150)) for n in range(150)]
    blocked = field(*(wall(*line) for line in lines)).path((70.5, 70.5), (75.5, 70.5))
    assert (blocked.cut_off, blocked.by.at) == (True, (71, 70.5))


def test_a_search_that_runs_out_of_effort_gives_the_way_so_far(monkeypatch):
    monkeypatch.setattr(navigation, "EFFORT", 1500)
    slalom = [wall((x, -50 if x % 4 else -1), (x, 1 if x % 4 else 50)) for x in range(2, 30, 2)]
    blocked = field(*slalom).path((0, 0), (31, 0))
    assert not blocked.cut_off
    assert 0 < blocked.nearest.end[0] < 31


def test_the_edge_of_an_area_belongs_to_it():
    roof = field(box(0, 0, 10, 10, elevation=4))
    assert roof.path((10, 0), (10, 10)).yards == 10
    assert roof.path((5, 5), (10, 10)).points == ((5, 5), (10, 10))
    assert roof.path((10, 5), (12, 5)).by.rise == -4
    assert roof.path((12, 5), (10, 5)).by.rise == 4


def test_a_step_of_a_yard_is_walked_and_stairs_on_either_side_allow_any():
    assert isinstance(field(box(0, 0, 9, 9, elevation=1)).path((-1, 1), (1, 1)), Path)
    for stairs in (box(-2, 6, 0, 8, stairs=True), box(0, 6, 2, 8, stairs=True)):
        path = field(box(0, 0, 9, 9, elevation=5), stairs).path((-1, 1), (1, 1))
        assert path.yards == pytest.approx(10.5, abs=0.2)


def test_a_flier_passes_over_what_is_no_higher_than_he_goes():
    yard = field(across(2, height=2), box(4, -400, 6, 400, elevation=-9), across(8, height=2.5))
    assert yard.path((0, 0), (7, 0), Gait(over=2)).yards == 7
    assert yard.in_the_way((0, 0), (9, 0), Gait(over=2)).at == (8, 0)


def test_a_wall_is_as_high_as_the_ground_under_each_part_of_it():
    hill = field(box(-5, 0, 0, 9, elevation=1), wall((0, -9), (0, 9), height=2))
    assert hill.in_the_way((3, -2), (-3, -2), Gait(over=2)) is None
    assert hill.in_the_way((3, 2), (-3, 2), Gait(over=2)).top == 3


def test_no_path_leaves_the_picture_though_one_may_enter_it():
    framed = field(wall((5, 0), (5, 10)), picture=Picture(hash="0" * 64, size=(10, 10)))
    assert framed.path((2, 2), (8, 2)).by.kind == "wall"
    assert framed.path((2, 2), (-1, 2)).by.kind == "edge"
    assert framed.path((0, 0), (0, 10)).yards == 10
    assert framed.path((-3, 2), (2, 2)).yards == 5


def solid_lines(features):
    shut = [each for each in features if each["kind"] != "area" and not each.get("open")]
    return shapely.MultiLineString([each["points"] for each in shut])


@pytest.mark.parametrize("seed", range(12))
def test_no_path_crosses_a_wall_or_a_cliff(seed):
    rng = Random(seed)
    features = random_features(rng)
    ground, walls, bent = field(*features), solid_lines(features), 0
    for _ in range(25):
        start, end = spot(rng), spot(rng)
        if ground.wall_at(start) or isinstance(path := ground.path(start, end), Blocked):
            continue
        bent += len(path.points) > 2
        assert not shapely.LineString(path.points).intersects(walls)
        steps = [step for leg in pairwise(path.points) for step in ground.crossings(*leg)]
        assert all(step.kind == "step" and (step.stairs or abs(step.rise) <= 1) for step in steps)
    assert bent


def by_brute_force(walls, start, end):
    """Dijkstra over every corner of the walls, once they are fattened by 0.13 yards."""
    corners = shapely.get_coordinates(walls.buffer(0.13, quad_segs=2).simplify(0.01))
    points, fat = [start, end, *map(tuple, corners)], walls.buffer(0.101)
    shapely.prepare(fat)
    queue, done = [(0, 0, 0)], set()
    while queue:
        _, gone, here = heappop(queue)
        if here == 1:
            return gone
        if here not in done:
            done.add(here)
            blocked = shapely.intersects(
                fat, shapely.linestrings([(points[here], p) for p in points])
            )
            for n in (~blocked).nonzero()[0].tolist():
                so_far = gone + dist(points[here], points[n])
                heappush(queue, (so_far + dist(points[n], end), so_far, n))
    return inf


@pytest.mark.parametrize("seed", range(6))
def test_no_way_that_keeps_clear_of_the_walls_is_shorter(seed):
    rng = Random(seed)
    features = random_features(rng, areas=False)
    ground, walls = field(*features), solid_lines(features)
    for _ in range(4):
        start, end = spot(rng), spot(rng)
        path = ground.path(start, end)
        yards = path.yards if isinstance(path, Path) else inf
        assert yards <= by_brute_force(walls, start, end) + 0.1 * len(getattr(path, "points", ()))


def test_a_search_among_very_long_walls_stops_when_its_comparisons_use_up_the_effort(monkeypatch):
    compared = []

    def counting(*arrays):
        clear, pairs = unobstructed(*arrays)
        compared.append(pairs)
        return clear, pairs

    monkeypatch.setattr(navigation, "unobstructed", counting)
    monkeypatch.setattr(navigation, "EFFORT", 100_000)
    comb = field(*(wall((x / 2, -200), (x / 2, 200)) for x in range(1, 600)))
    assert not comb.path((0, 0), (100.2, 0)).cut_off
    assert sum(compared) < 10 * navigation.EFFORT
