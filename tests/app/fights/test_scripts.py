import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from affray.events.store import open_store
from affray.fights import scripts
from affray.fights.scripts import Script, ScriptLine, command_lines, read_lines
from affray.files.decoding import NotText
from affray.workers.handler import Handler
from tests.commandline import script
from tests.workers.brawl import PROFILE, join

OPEN = {"type": "open", "encounter": "first"}


@pytest.fixture(params=["file", "pipe"])
def read(request, tmp_path):
    def read(data):
        path = tmp_path / request.param
        if request.param == "pipe":
            os.mkfifo(path)
        with ThreadPoolExecutor() as pool:
            written = pool.submit(path.write_bytes, data)
            if request.param == "file":
                written.result()
            with path.open("rb") as source:
                return list(read_lines(source))

    return read


@pytest.fixture
def handler():
    with open_store("sqlite::memory:") as store:
        yield Handler(store)


def results_of(playing, *commands):
    return [playing.play(line)[-1] for line in command_lines(script(*commands).split("\n"))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
def test_a_script_reads_alike_however_it_was_saved(read, encoding, line_end):
    text = line_end.join(["# notes", "", '  {"who": "Żółć"}\t', " # more", "{}"])
    assert read(text.encode(encoding)) == [ScriptLine(3, '{"who": "Żółć"}'), ScriptLine(5, "{}")]


def test_only_real_line_ends_split_a_script(read):
    line = '{"who": "a\u2028b\x85c\x0cd"}'
    assert read(line.encode()) == [ScriptLine(1, line)]


def test_an_overlong_line_is_one_refusal_and_the_next_line_is_read(read, handler):
    long, after = read(script(OPEN | {"id": "x" * 500_000}, OPEN).encode())
    assert "64 KiB" in Script(handler).play(long)[-1].error.message
    assert after.number == 2


def test_a_file_over_the_limit_is_refused_before_any_line(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.truncate(scripts.MAX_SCRIPT_BYTES + 1)
        with pytest.raises(NotText, match="64 MiB"):
            read_lines(file)


def test_later_lines_go_to_the_latest_open(handler):
    results = results_of(Script(handler), OPEN, join("a"), OPEN | {"encounter": "next"}, join("b"))
    assert [(r.encounter, r.seq) for r in results][1::2] == [("first", 2), ("next", 2)]


@pytest.mark.parametrize(
    "bad_open",
    [
        OPEN,
        {"type": "Open", "options": {"dice": "loaded"}},
        {"type": "opne", "encounter": "next"},
        '{"type": "open", "options": {',
        "{“type”: “open”}",
    ],
)
def test_lines_after_a_refused_open_reach_no_fight(handler, bad_open):
    _, refused, later = results_of(Script(handler), OPEN, bad_open, join("a"))
    assert not refused.ok
    assert "line 2 was refused" in later.error.message
    assert [(fight.encounter, fight.seq) for fight in handler.store.encounters()] == [("first", 1)]


def test_another_broken_line_leaves_the_fight_open(handler):
    broken = r'{"type": "note", "text": "The door is \"open\", a {\"type\": \"open\"} encounter: '
    assert [r.ok for r in results_of(Script(handler), OPEN, broken, join("a"))] == [
        True,
        False,
        True,
    ]


def test_the_given_name_goes_to_the_first_open_alone(handler):
    results = results_of(Script(handler, "mine"), OPEN, OPEN)
    assert [result.encounter for result in results] == ["mine", "first"]


def test_with_no_open_and_no_name_the_way_out_is_given(handler):
    [result] = results_of(Script(handler), join("a"))
    assert "--encounter" in result.error.message


@pytest.mark.parametrize(
    ("line", "way_out"), [("[", "one whole command on each line"), ("// round 1", "with #")]
)
def test_the_habits_of_other_formats_are_told_apart(handler, line, way_out):
    [result] = results_of(Script(handler), line)
    assert way_out in result.error.message


def test_a_group_from_a_file_beside_the_script_joins_whole_or_not_at_all(handler, tmp_path):
    (tmp_path / "foes.json").write_text(json.dumps([PROFILE | {"name": n} for n in ("Ug", "Og")]))
    group = {"type": "join", "file": "foes.json", "side": "raiders"}
    lines = (OPEN, join("Og"), group, {"type": "rewind"}, group | {"id": "g"}, group | {"id": "g"})
    *_, clash, _, joined, repeat = results_of(Script(handler, folder=tmp_path), *lines)
    assert (clash.ok, clash.state.order) == (False, ("Og",))
    assert joined.state.order == ("Ug", "Og")
    assert repeat.repeat
