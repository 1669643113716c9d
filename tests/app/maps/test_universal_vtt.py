import json
import random
from base64 import encodebytes

import pytest
from shapely import LineString, box

from affray.events.terrain import MAX_SEGMENTS, Door, Wall, count_segments
from affray.maps.clipping import clip
from affray.maps.errors import BadMap, MapTooLarge
from affray.maps.reading import MAX_FILE_BYTES, read_map, read_map_file
from affray.maps.universal_vtt import MAX_POINTS
from tests.app.maps.files import line, picture, vtt

FEATURES = (Wall(points=((2, 6), (2, 4))), Door(points=((2, 4), (2, 2))))


def walls_of(*lines, **fields):
    return [wall.points for wall in read_map(vtt(lines, portals=[], **fields)).features]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_square_is_two_yards_and_y_runs_up_from_the_pictures_foot(kind):
    file = read_map(vtt(png=picture(kind=kind)))
    assert (file.size, file.features, file.image.size) == ((8, 6), FEATURES, (80, 60))


def test_coordinates_include_the_origin():
    assert walls_of([(2, 12), (3.5, 14)], origin=(2, 12)) == [((0, 6), (3, 2))]


def test_objects_are_walls_too():
    assert walls_of(objects_line_of_sight=[line((0, 3), (1, 2))]) == [((0, 0), (2, 2))]


def test_a_door_is_between_its_bounds_and_open_unless_closed():
    bounds = {"position": {"x": 0, "y": 0}, "bounds": line((1, 1), (1, 2))}
    portals = [bounds | {"closed": True}, bounds | {"closed": False}, bounds]
    doors = read_map(vtt([], portals=portals)).features
    assert doors == tuple(Door(points=((2, 4), (2, 2)), open=o) for o in (False, True, True))


def test_a_wall_that_leaves_the_picture_and_comes_back_is_cut_in_two():
    assert walls_of([(3, 1), (9, 1), (9, 2), (3, 2)]) == [((6, 4), (8, 4)), ((8, 2), (6, 2))]


def test_a_wall_along_the_edge_is_kept_even_if_the_origin_is_a_fraction():
    assert walls_of([(4.1, -5), (4.1, 9)], origin=(0.1, 0)) == [((8, 6), (8, 0))]


def test_pieces_of_no_length_are_dropped():
    touches_a_corner, one_point, twice = [(3, -1), (5, 1)], [(1, 1)], [(1, 1), (1, 1), (2, 1)]
    assert walls_of(touches_a_corner, one_point, [], twice) == [((2, 4), (4, 4))]


def test_doors_are_cut_like_walls():
    portals = [{"bounds": line((x, 1), (x + 1, 1)), "closed": True} for x in (3.5, 7)]
    assert read_map(vtt([], portals=portals)).features == (Door(points=((7, 4), (8, 4))),)


def test_clipping_keeps_the_length_that_shapely_finds_in_the_picture():
    dice = random.Random(1)
    for _ in range(500):
        ends = [(dice.randint(-4, 12), dice.randint(-4, 10)) for _ in range(2)]
        kept = sum(LineString(run).length for run in clip(ends, (8, 6)))
        inside = LineString(ends).intersection(box(0, 0, 8, 6))
        assert kept == pytest.approx(inside.length, abs=1e-3)


@pytest.mark.parametrize(
    "fields",
    [
        {"format": 1.0, "software": "Arkenforge", "lights": [{"range": "far"}]},
        {"objects_line_of_sight": None},
        {"resolution": {"map_size": {"x": "4", "y": "3.0"}}},
        {"image": "data:image/png;base64," + encodebytes(picture()).decode().rstrip("=\n")},
        {"image": ""},
    ],
)
def test_what_other_makers_write_reads_the_same(fields):
    assert read_map(vtt(**fields))[:2] == ((8, 6), FEATURES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_that_an_editor_saved_reads_the_same(encoding):
    text = json.dumps(json.loads(vtt(creator="Björn")), indent=1, ensure_ascii=False)
    assert read_map(text.replace("\n", "\r\n").encode(encoding)).features == FEATURES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "not a map"),
        (bytes(range(256)), "not a map"),
        (b"[1, 2]", "not a map"),
        (b'{"type": "open"}', "not Universal VTT"),
        (b'{"type": "open"}\n{"type": "start"}', "not a map"),
        (b'{"lights":' + b"[" * 2_000_000, "nests too deeply"),
        (b"%PDF-1.7", "a PDF"),
        (picture(kind="GIF"), "a GIF"),
        (vtt()[:-50], "cut short"),
        (vtt([[(float("nan"), 0), (1, 1)]]), "NaN"),
        (vtt([[(0, 0), (1, float("-inf"))]]), "Infinity"),
        (vtt([[("nan", 0), (1, 1)]]), r"line_of_sight\[0\]\[0\].x is not a number"),
        (vtt([[(0, 0), (1e300, None)]]), r"line_of_sight\[0\]\[1\].x is not a number"),
        (vtt(size=(0, 3)), "resolution.map_size.x"),
        (vtt(resolution={}), "has no map_size"),
        (vtt(portals=[{"closed": True}]), r"portals\[0\] has no bounds"),
        (vtt(line_of_sight="none"), "line_of_sight is not as"),
        (vtt(png=b"a novel"), "not a PNG, JPEG or WebP"),
        (vtt(png=picture()[:-30]), "picture is damaged"),
        (vtt(image="é"), "picture is damaged"),
        (vtt([], portals=[], image=None), "no picture and no walls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadMap, match=cause):
        read_map(data)


def zigzag(segments, y=0):
    return [(x / segments, y + x % 2) for x in range(segments + 1)]


def test_segments_are_limited_on_the_picture_and_before_it_is_unpacked():
    at_the_limit = vtt([zigzag(MAX_SEGMENTS - 1), zigzag(100, y=50)])
    assert count_segments(read_map(at_the_limit).features) == MAX_SEGMENTS
    with pytest.raises(MapTooLarge, match="20,000"):
        read_map(vtt([zigzag(MAX_SEGMENTS)], png=b"damaged"))


def test_too_many_points_are_refused_unread():
    points = b",".join([b'{"x":"?","y":0}'] * (MAX_POINTS + 1))
    with pytest.raises(MapTooLarge, match="200,000 points"):
        read_map(vtt(line_of_sight="here").replace(b'"here"', b"[[%b]]" % points))


def test_too_long_a_file_is_refused(tmp_path):
    with (tmp_path / "vast.uvtt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(MapTooLarge, match="100 MB"):
        read_map_file(tmp_path / "vast.uvtt")
