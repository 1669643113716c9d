"""Editing the roster, and resting a party."""

import pytest

from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.events.store import open_store
from affray.roster.editing import edit_member, edit_profile, remove_member, rest_party
from affray.roster.storage import Roster
from affray.workers.handler import Handler
from tests.commandline import affray
from tests.workers.brawl import PROFILE, join, play


@pytest.fixture
def roster():
    roster, lucky = Roster(), PROFILE | {"fate": 2, "talents": ["luck"]}
    hurt = join("gerda", profile=lucky, carried={"wounds": 3, "fortune": 0})
    roster.save_party("heroes", [read_command(hurt), read_command(join("sven"))])
    profiles = [join("x", profile=PROFILE | {"name": name}) for name in ("Orc", "Wolf")]
    roster.save_profiles([read_command(each).profile for each in profiles])
    return roster


def test_a_rested_member_has_the_fortune_of_one_who_joins_afresh(roster):
    gerda, _ = rest_party(roster, "Heroes", 8)
    fresh = join("twin", profile=PROFILE | {"fate": 2, "talents": ["luck"]})
    with open_store("sqlite::memory:") as store:
        everyone = play(Handler(store), "inn", {"type": "open"}, gerda, fresh).state.combatants
    assert everyone["gerda"].wounds == 5
    assert everyone["gerda"].fortune_points == everyone["twin"].fortune_points >= 2


def test_an_edit_changes_only_what_it_names_and_may_rename(roster):
    edit_profile(roster, "orc", {"name": "Boss", "armour": {"head": 2}, "weapons": None})
    saved = roster.profiles.all()
    assert list(saved) == ["Boss", "Wolf"]
    assert (saved["Boss"].ws, saved["Boss"].armour.head, saved["Boss"].weapons) == (45, 2, ())


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda r: edit_profile(r, "orc", {"name": "wolf"}), "already has another"),
        (lambda r: edit_profile(r, "orc", {"ws": 101}), "ws"),
        (lambda r: edit_profile(r, "orc", {"name": None}), "cannot be the name"),
        (lambda r: edit_member(r, "heroes", "gerda", {"who": "Sven"}), "already has someone"),
        (lambda r: edit_member(r, "heroes", "gerda", {"wounds": 13}), "only 12 Wounds"),
        (lambda r: remove_member(r, "heroes", "gerd"), 'Did you mean "gerda"'),
        (lambda r: rest_party(r, "heroes", 0), "cannot rest"),
    ],
)
def test_a_bad_edit_changes_nothing(roster, edit, message):
    before = roster.profiles.all(), roster.parties.all()
    with pytest.raises(Refusal, match=message):
        edit(roster)
    assert (roster.profiles.all(), roster.parties.all()) == before


def test_the_command_line_edits_and_rests(roster):
    affray("party", "edit", "heroes", "Gerda", "WS=50", "wounds=4", "armour.head=1", status=0)
    assert "6/12" in affray("party", "rest", "heroes", "--days", 2, status=0).out
    gerda, _ = roster.parties.get("heroes")
    assert (gerda.profile.ws, gerda.profile.armour.head) == (50, 1)


def test_http_edits_and_rests(roster, server):
    gm, parties = server.gm, "/api/roster/parties"
    assert gm.patch("/api/roster/profiles?name=orc", json={"ws": 50}).json()["ws"] == 50
    gm.patch("/api/roster/members?party=heroes&who=gerda", json={"carried": {"wounds": 4}})
    assert gm.delete("/api/roster/members?party=heroes&who=sven").status_code == 204
    [gerda] = gm.post(f"{parties}/rest", json={"name": "heroes", "days": 2}).json()
    assert gerda["carried"] == {"wounds": 6}


def test_a_rider_follows_his_mount_to_a_new_name_and_walks_when_it_is_gone(roster):
    roster.save_party("riders", [*map(read_command, [join("nag"), join("odo", riding="nag")])])
    assert edit_member(roster, "riders", "nag", {"who": "Bess"})[1].riding == "Bess"
    assert remove_member(roster, "riders", "Bess")[0].riding is None
