import pytest

from affray.events.commands import Join
from affray.events.commands.parsing import read_command
from affray.events.profile import Carried
from affray.events.refusal import Refusal
from affray.roster.joining import expand
from affray.roster.storage import Roster
from tests.app.statblocks.examples import PAIRS, only

WADER = only(f"Wader: {PAIRS}").profile
PARTY = tuple(
    Join(who=who, side="us", profile=WADER, player=True, carried=Carried(3))
    for who in ("ulf", "ada")
)


@pytest.fixture
def joins(tmp_path):
    (tmp_path / "one.txt").write_text(f"Wader: {PAIRS}")
    (tmp_path / "two.txt").write_text(f"Wader: {PAIRS}\nEel: {PAIRS}")
    (tmp_path / "twins.txt").write_text(f"Eel: {PAIRS}\nEel: {PAIRS}")
    (tmp_path / "flawed.txt").write_text(f"Wader: {PAIRS}\nEel: {PAIRS.replace('31', '310')}")
    roster = Roster()
    roster.save_profiles([WADER])
    roster.save_party("Fenfolk", PARTY)

    def expanded(folder=tmp_path, **fields):
        return [read_command(join) for join in expand({"type": "join", **fields}, roster, folder)]

    return expanded


@pytest.mark.parametrize(
    "source",
    [{"file": "one.txt"}, {"file": ".\\flawed.txt", "entry": "wader"}, {"roster": "WADER"}],
)
def test_one_creature_joins_under_its_name_or_as_the_script_says(joins, source):
    assert joins(**source, side="fen") == [Join(who="Wader", side="fen", profile=WADER)]
    assert joins(**source, side="fen", who="w", count=3, at=[1, 2]) == [
        Join(who="w", side="fen", profile=WADER, count=3, at=(1, 2))
    ]


def test_every_creature_of_a_file_joins_when_none_is_picked(joins):
    found = joins(file="two.txt", side="fen", at={"Eel": [4, 0]}, initiative={"Wader": 30})
    assert [(j.who, j.at, j.initiative) for j in found] == [
        ("Wader", None, 30),
        ("Eel", (4, 0), None),
    ]


def test_a_party_joins_as_it_was_saved_or_one_at_a_time(joins):
    assert tuple(joins(party="fenfolk", folder=None)) == PARTY
    assert [(j.who, j.side) for j in joins(party="Fenfolk", entry="ada", side="them")] == [
        ("ada", "them")
    ]


@pytest.mark.parametrize("given", ["j", "j" * 200])
def test_each_join_of_a_group_has_an_id_and_a_seq_of_its_own(joins, given):
    first, second = joins(party="Fenfolk", id=given, expect_seq=4)
    assert (first.id, first.expect_seq, second.expect_seq) == (given, 4, 5)
    assert second.id.endswith("/2")


def test_without_a_folder_no_file_is_read(joins, tmp_path):
    with pytest.raises(Refusal, match="Only a script"):
        joins(folder=None, file=str(tmp_path / "one.txt"), side="fen")


def test_other_commands_pass_through():
    command = {"type": "start", "file": "one.txt"}
    assert expand(command, Roster()) == [command]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"file": "flawed.txt"}, "bad_stat_block"),
        ({"file": "flawed.txt", "entry": "Eel"}, "bad_stat_block"),
        ({"file": "lost.txt", "entry": "Eel"}, "bad_stat_block"),
        ({"file": "nul\0.txt"}, "bad_stat_block"),
        ({"file": "two.txt", "entry": "Pike"}, "no_such_entry"),
        ({"file": "twins.txt"}, "ambiguous_entry"),
        ({"file": "twins.txt", "entry": "Eel"}, "ambiguous_entry"),
        ({"file": "two.txt", "who": "w"}, "ambiguous_entry"),
        ({"party": "Fenfolk", "at": [0, 0]}, "ambiguous_entry"),
        ({"party": "Fenfolk", "at": {"Ulf": [0, 0]}}, "no_such_entry"),
        ({"party": "Wader"}, "not_in_roster"),
        ({"roster": 7}, "invalid_command"),
        ({"roster": "Wader", "file": "one.txt"}, "invalid_command"),
    ],
)
def test_a_join_that_cannot_be_written_out_is_refused_whole(joins, fields, code):
    with pytest.raises(Refusal) as refused:
        joins(side="fen", **fields)
    assert refused.value.code == code
