"""run.cmd in a fresh clone, with a Windows Python under Wine."""

import json
import re

import httpx
import pytest

from platforms.programs import copy_of_the_checkout, output_of
from platforms.wine import Windows, on_windows
from tests.servers import RedisServer
from tests.serving import Client, route
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, join, opening
from tests.workers.streams.clients import wait_until_published

CLONE = "My Games (2e)"
RUN = f'"{CLONE}\\run.cmd"'
NAME = "Żółć Иван"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    """It holds a clone as Git for Windows makes one, with Affray installed by its first run."""
    source = copy_of_the_checkout(tmp_path_factory.mktemp("source"))
    folder = tmp_path_factory.mktemp("windows")
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Source"]):
        output_of(*git, *step)
    output_of("git", "clone", "--config", "core.autocrlf=true", source, folder / CLONE)
    with Windows(folder) as windows:
        windows.first_run = windows.run(f"{RUN} demo", AFFRAY_HOME="first")
        assert windows.first_run.returncode == 0, windows.first_run.stderr
        yield windows


@pytest.fixture
def windows(machine, tmp_path):
    machine.env["AFFRAY_HOME"] = on_windows(tmp_path / "Données de jeu")
    return machine


def test_the_demo_is_the_whole_set_up(windows, ran_on):
    first = windows.first_run
    assert "installing the libraries" in first.stderr
    assert "Store: SQLite" in first.stderr
    assert "Ulric's Fury" in first.stdout
    again = windows.run(f"{RUN} list", AFFRAY_HOME="first")
    assert ("demo" in again.stdout, "run:" in again.stderr) == (True, False)
    checked = windows.output_of(f'"{CLONE}\\.venv\\Scripts\\python.exe" -m pip check')
    assert "No broken requirements" in checked
    version = output_of(windows.wine, "--version").split()[0]
    ran_on(f"{windows.output_of('python --version').strip()} for Windows, under {version}")


def test_a_clone_has_the_line_ends_that_each_script_needs(windows):
    clone = windows.folder / CLONE
    assert b"\r" not in (clone / "run").read_bytes()
    assert not re.search(rb"[^\r]\n", (clone / "run.cmd").read_bytes())


def test_the_server_plays_streams_works_out_odds_and_stops_on_ctrl_c(windows):
    with windows.console(f"{RUN} serve --port 0") as console:
        url, port, token = console.shows(r"(http://[\d.]+:(\d+))/#token=([\w-]+)\s").groups()
        assert "--redis" not in console.shows(r"For the Redis streams.*\.")[0]
        with Client(url, token) as gm:
            gm.play(NAME, *opening())
            stream = gm.follow(NAME, after=4)
            gm.play(NAME, ATTACK)
            assert stream.next()["seq"] == 5
            assert "javascript" in gm.get("/static/main.js").headers["content-type"]
            assert gm.get("/static/console/console.js").is_success
            assert gm.get("/dashboard/kit").is_success
            assert gm.get("/schema/types/all.json").is_success
            assert gm.get(route(NAME, "odds"), params={"runs": 20}).json()["runs"] == 20

            second = windows.run(f"{RUN} serve --port {port}")
            assert (second.returncode, f"Port {port} is in use" in second.stderr) == (2, True)
            console.press_ctrl_c()
            assert stream.next() is None
        eventually(lambda: _is_down(url))
        assert "Traceback" not in console.text
    assert json.loads(windows.output_of(f"{RUN} list --json"))[0]["seq"] == 5


def test_with_a_redis_elsewhere_the_server_publishes_and_leaves_no_worker(windows, tmp_path):
    option = "?socket_keepalive=no"  # Wine 8 lacks the socket options that redis-py sets for it.
    with (
        RedisServer(tmp_path / "redis") as redis,
        windows.console(f'{RUN} serve --port 0 --store "{redis.url}{option}"') as console,
    ):
        url, token = console.shows(r"(http://[\d.]+:\d+)/#token=([\w-]+)\s").groups()
        with Client(url, token) as gm:
            gm.play(NAME, *opening())
        wait_until_published(redis.client, NAME, 4)
        console.press_ctrl_c()
        eventually(lambda: not redis.client.keys("affray:*lease*"))
        assert "Traceback" not in console.text


def _is_down(url):
    try:
        httpx.get(url, trust_env=False, verify=False)
    except httpx.TransportError:
        return True
    return False


def test_a_script_from_notepad_keeps_its_names_in_a_file_and_on_the_console(windows):
    lines = [json.dumps(each, ensure_ascii=False) for each in (opening()[0], join(NAME))]
    (windows.folder / "a fight.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
    assert NAME in windows.output_of(f'{RUN} run "a fight.txt" --encounter "the inn"')
    windows.output_of(f'{RUN} export "the inn" --html -o "the inn.html"')
    assert "<html" in (windows.folder / "the inn.html").read_text("utf-8")
    with windows.console(f'{RUN} replay "the inn"') as console:
        console.shows(NAME)


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("serve --redis --port 0", 3, "keeps fights in SQLite"),
        ("worker", 2, "Name a Redis with --store."),
        ("list --store unix:///redis.sock", 2, "Use redis://HOST:PORT"),
    ],
)
def test_what_needs_redis_says_what_to_do_on_windows(windows, line, status, said):
    done = windows.run(f"{RUN} {line}")
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr
    assert not re.search(r"\b(apt|brew|fcntl|bug)\b", done.stderr)


def test_a_data_folder_with_a_private_redis_is_refused_with_a_way_out(windows):
    (windows.folder / "from linux/redis/appendonlydir").mkdir(parents=True)
    done = windows.run(f"{RUN} list", AFFRAY_HOME="from linux")
    assert (done.returncode, "affray export" in done.stderr) == (3, True), done.stderr


def test_with_no_python_it_says_where_to_get_one(windows):
    done = windows.run(f"{RUN} demo", WINEPATH="")
    assert (done.returncode, "python.org" in done.stderr) == (2, True), done.stderr


def test_a_folder_that_was_moved_needs_no_download(windows):
    moved = (windows.folder / CLONE).rename(windows.folder / "Moved")
    try:
        done = windows.run(r"Moved\run.cmd list", AFFRAY_HOME="first", PIP_FIND_LINKS="")
    finally:
        moved.rename(windows.folder / CLONE)
    assert ("linking affray" in done.stderr, "demo" in done.stdout) == (True, True), done.stderr
