"""Every command and field is either the players' or the GM's, and by someone's decision."""

import pytest

from affray.events.catalogue import COMMANDS
from affray.events.commands.actions import Action, Move
from affray.events.refusal import Refusal
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.authorization import authorize
from affray.projections.visibility.permissions import PLAYERS, players_fields
from tests.projections.fights import START, Fight, orc, sven

GMS_COMMANDS = {
    *("open", "join", "start", "remove", "end_encounter", "rewind", "grant_flight", "note"),
    *("set_wounds", "set_position", "engage", "set_altitude", "set_grapple", "set_initiative"),
    *("set_turn", "add_condition", "remove_condition", "expose_to_fire", "spend_fate"),
    *("add_terrain", "change_terrain", "remove_terrain", "set_door"),
    *(
        "change_side",
        "check_morale",
        "reveal",
        "set_habits",
        "damage",
        "fall",
        "amend",
        "give_dose",
    ),
}
GMS_FIELDS_ANYWHERE = {"ruling", "circumstances", "reason", "modifier"}
GMS_FIELDS = {"cast": {"casting_number", "casting_time", "damage", "range"}}


def test_every_command_is_in_exactly_one_camp():
    assert sorted([*PLAYERS, *GMS_COMMANDS]) == sorted(COMMANDS)


@pytest.mark.parametrize("tag", PLAYERS)
def test_every_field_of_a_players_command_is_in_exactly_one_camp(tag):
    declared = set(COMMANDS[tag].__struct_fields__)
    gms = (GMS_FIELDS_ANYWHERE & declared) | GMS_FIELDS.get(tag, set())
    assert sorted([*players_fields(tag), *gms]) == sorted(declared)


class MoveWithANewField(Move, frozen=True, kw_only=True, tag="move"):
    through_walls: bool = False


class NewAction(Action, frozen=True, kw_only=True, tag="teleport"):
    pass


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (MoveWithANewField(actor="sven", to=(1, 1), through_walls=True), "through_walls"),
        (NewAction(actor="sven"), "teleport"),
    ],
)
def test_what_nobody_has_decided_on_is_the_gms(command, named):
    with pytest.raises(Refusal, match=f"Only the GM may send `{named}`") as refused:
        authorize(Audience.seat("sven"), Fight(sven(), orc(), START).state, command)
    assert refused.value.code == "forbidden"
