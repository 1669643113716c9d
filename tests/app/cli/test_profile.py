import pytest

from tests.app.statblocks.examples import PAIRS
from tests.app.test_manual import blocks
from tests.commandline import affray, script

pytestmark = pytest.mark.usefixtures("handler")

OPEN = {"type": "open", "encounter": "ford"}


@pytest.fixture
def shrike(tmp_path):
    path = tmp_path / "shrike.txt"
    path.write_text(blocks("stat-blocks.md", "text")[0], encoding="utf-16")
    return path


def test_the_report_is_the_one_in_the_manual(shrike):
    shown = blocks("stat-blocks.md", "console")[0].partition("\n")[2]
    assert affray("profile", shrike, status=0).out == shown


def test_json_writes_out_zeros_and_empty_lists_and_exits_1_beside_a_problem():
    text = f"Wader: {PAIRS}\nEel: {PAIRS.replace('31', '310')}"
    printed = affray("profile", "-", "--json", input=text, status=1).json
    (profile,), (problem,) = printed["profiles"], printed["problems"]
    assert (profile["name"], profile["sb"], profile["tb"]) == ("Wader", 4, 3)
    assert (profile["skills"], profile["talents"]) == ([], [])
    assert profile["armour"] == {"head": 0, "arms": 0, "body": 0, "legs": 0}
    assert (problem["entry"], problem["field"], problem["value"]) == ("Eel", "WS", "310")


def test_json_reports_what_was_assumed_not_understood_and_skipped():
    text = f"# Monsters\nWader: {PAIRS}\nWeapons: Sword, Eel Trap"
    printed = affray("profile", "-", "--json", input=text, status=0).json
    (remarks,) = printed["remarks"]
    assert "Sword counts as hand_weapon." in remarks["derived"]
    assert (remarks["not_understood"], printed["skipped"]) == (["Weapons: Eel Trap"], ["Monsters"])


def test_of_a_choice_of_weapons_the_second_joins_stowed():
    text = f"Wader: {PAIRS}\nWeapons: Hand Weapon or Spear, Shield"
    (profile,) = affray("profile", "-", "--json", input=text, status=0).json["profiles"]
    join = {"type": "join", "who": "w", "side": "fen", "profile": profile}
    *_, last = affray("run", "-", "--json", input=script(OPEN, join), status=0).answers
    (joined,) = (event for event in last["events"] if event["type"] == "joined")
    names = [weapon["name"] for weapon in joined["sheet"]["weapons"]]
    assert (names, joined["places"]) == (
        ["hand_weapon", "shield", "spear"],
        ["main", "off", "stowed"],
    )


def test_an_unreadable_file_exits_2(tmp_path):
    assert "No such file" in affray("profile", tmp_path / "lost.txt", status=2).err


def test_a_printed_flier_joins_unchanged_and_takes_off(shrike):
    (profile,) = affray("profile", shrike, "--json", status=0).json["profiles"]
    join = {"type": "join", "who": "s", "side": "birds", "profile": profile, "at": [0, 0]}
    take_off = {"type": "move", "actor": "s", "altitude": "hovering"}
    lines = script(OPEN, join, {"type": "start"}, take_off)
    *_, last = affray("run", "-", "--json", input=lines, status=0).answers
    assert last["state"]["combatants"]["s"]["altitude"] == "hovering"


def test_the_roster_adds_lists_shows_and_removes(shrike):
    assert affray("roster", "add", shrike, status=0).out == "Saved Reed Shrike.\n"
    assert "3 (8)" in affray("roster", "list", status=0).out
    assert "Eel Fancier" in affray("roster", "show", "reed shrike", status=0).out
    other = f"Reed Shrike: {PAIRS}"
    assert "--replace" in affray("roster", "add", "-", input=other, status=1).err
    affray("roster", "add", "-", "--replace", input=other, status=0)
    assert affray("roster", "show", "Reed Shrike", "--json", status=0).json["ws"] == 31
    affray("roster", "remove", "Reed Shrike", status=0)
    assert affray("roster", "list", "--json", status=0).json == []


def test_a_party_brings_its_wounds_into_the_script_in_the_manual(shrike):
    (profile,) = affray("profile", "-", "--json", input=f"Hero: {PAIRS}").json["profiles"]
    hero = {"type": "join", "side": "us", "profile": profile, "player": True, "defence": "none"}
    hit = {
        "type": "standard_attack",
        "actor": "eel",
        "target": "ulf",
        "dice": {"hit": 5, "damage": 8},
    }
    first = script(
        {"type": "open", "encounter": "fen"},
        hero | {"who": "ulf", "at": [0, 0]},
        hero | {"who": "ada", "at": [0, 8]},
        hero | {"who": "eel", "side": "eels", "player": False, "at": [2, 0], "initiative": 99},
        {"type": "start"},
        hit,
    )
    affray("run", "-", input=first, status=0)
    assert "9/14" in affray("party", "save", "Fenfolk", "--from", "fen", status=0).out
    assert "ada" in affray("party", "list", status=0).out
    affray("roster", "add", shrike, status=0)

    second = shrike.with_name("ford.jsonl")
    second.write_text(blocks("reference/commands.md", "json")[1])
    state = affray("run", second, "--json", status=0).answers[-1]["state"]
    wounds = {who: one["wounds"] for who, one in state["combatants"].items()}
    assert wounds == {"ulf": 9, "ada": 14, "Reed Shrike": 10} | {
        f"flock {n}": 10 for n in (1, 2, 3)
    }

    affray("party", "remove", "fenfolk", status=0)
    assert affray("party", "list", "--json", status=0).json == []
