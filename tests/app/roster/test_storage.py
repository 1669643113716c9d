import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from affray.events.commands import Join
from affray.events.profile import Carried
from affray.events.refusal import Refusal
from affray.events.store import DamagedLog, NewerFormat, StoreUnreachable
from affray.roster.storage import Roster
from tests.app.statblocks.examples import PAIRS, only

WADER = only(f"Wader: {PAIRS}").profile


def called(name, **changes):
    return replace(WADER, name=name, **changes)


@pytest.mark.parametrize("name", ['D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "../<b>Ox</b>"])
def test_a_saved_profile_is_found_later_in_any_letter_case(name):
    Roster().save_profiles([called(name)])
    assert Roster().profiles.get(f" {name.upper()} ") == called(name)
    assert list(Roster().profiles.all()) == [name]


def test_a_taken_name_refuses_the_whole_save_unless_it_may_replace():
    roster = Roster()
    roster.save_profiles([WADER])
    roster.save_profiles([WADER])
    batch = [called("Eel"), called("Wader", ws=50)]
    with pytest.raises(Refusal, match="already has another profile"):
        roster.save_profiles(batch)
    assert roster.profiles.all() == {"Wader": WADER}
    roster.save_profiles(batch, replace=True)
    assert list(roster.profiles.all().values()) == batch


def test_two_different_profiles_cannot_be_saved_under_one_name():
    with pytest.raises(Refusal, match="Two different entries"):
        Roster().save_profiles([WADER, called("WADER", ws=50)], replace=True)


@pytest.mark.parametrize("name", [None, " ", "x" * 201, "\udcff"], ids=range(4))
def test_a_name_that_cannot_be_kept_is_refused(name):
    with pytest.raises(Refusal, match="cannot be the name"):
        Roster().save_profiles([called(name)])


def test_removing_is_all_or_nothing_and_suggests_a_near_name():
    roster = Roster()
    roster.save_profiles([WADER, called("Eel")])
    with pytest.raises(Refusal, match='Did you mean "Wader"'):
        roster.profiles.remove("Eel", "Wadr")
    roster.profiles.remove("eel")
    assert list(roster.profiles.all()) == ["Wader"]


def test_a_party_and_a_profile_may_share_a_name():
    roster, member = Roster(), Join(who="ulf", side="us", profile=WADER, carried=Carried(3))
    roster.save_profiles([WADER])
    roster.save_party("Wader", [member])
    assert (roster.parties.get("Wader"), roster.profiles.get("Wader")) == ((member,), WADER)


def test_an_empty_party_is_refused():
    with pytest.raises(Refusal, match="no living player's character"):
        Roster().save_party("Nobody", [])


def test_reading_creates_no_file(tmp_path):
    assert Roster(tmp_path / "new").profiles.all() == {}
    assert not (tmp_path / "new").exists()


def test_two_processes_saving_at_once_lose_nothing(tmp_path):
    script = f"""
import sys
from pathlib import Path
from affray.events.profile import Armour, Profile
from affray.roster.storage import Roster
for n in range(20):
    Roster(Path(sys.argv[1])).profiles.save([(f"{{sys.argv[2]}} {{n}}", {WADER!r})])
"""
    folder = tmp_path / "new folder"
    writers = [subprocess.Popen([sys.executable, "-c", script, folder, who]) for who in "ab"]
    assert [writer.wait(120) for writer in writers] == [0, 0]
    assert len(Roster(folder).profiles.all()) == 40


@pytest.mark.parametrize(
    ("change", "error"),
    [("PRAGMA user_version = 99", NewerFormat), ("UPDATE saved SET value = '{}'", DamagedLog)],
)
def test_a_newer_format_or_a_damaged_entry_is_not_misread(tmp_path, change, error):
    Roster(tmp_path).save_profiles([WADER])
    with closing(sqlite3.connect(tmp_path / "roster.sqlite", isolation_level=None)) as database:
        database.execute(change)
    with pytest.raises(error):
        Roster(tmp_path).profiles.get("Wader")


def test_a_file_that_is_no_roster_is_reported_and_left_alone(tmp_path):
    file = tmp_path / "roster.sqlite"
    file.write_text("eels " * 100)
    with pytest.raises(DamagedLog):
        Roster(tmp_path).save_profiles([WADER])
    with pytest.raises(StoreUnreachable, match="AFFRAY_HOME"):
        Roster(file).save_profiles([WADER])
    assert file.read_text() == "eels " * 100
