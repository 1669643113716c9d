"""What each audience gets of the terrain. A hidden door must read exactly as a wall would."""

import msgspec
import pytest

from affray.events.commands.parsing import read_command
from affray.projections.offers import check_for, legal_for_each
from affray.projections.terrain import terrain_for
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.core.geometry.maps import door, wall
from tests.projections.fights import START, UNDO, Fight, act, attack, end, orc, sven

SVEN = Audience(seats=frozenset({"sven"}))
GAP = ((2, -1), (2, 1))
SIDES = [wall((2, -6), (2, -1)), wall((2, 1), (2, 6))]
PROBES = [
    act("move", "sven", to=[4, 0]),
    act("move", "sven", to=[2, 0]),
    act("run", "sven", to=[4, 0]),
    act("leap", "sven", to=[3, 0]),
    act("climb", "sven", to=[3, 0]),
    act("charge", "sven", target="orc"),
    attack("sven", "orc"),
    *(act("use_door", "sven", door=name) for name in ("bolthole", "bolthol", "door-3", "wall-3")),
]


def fight_with(middle):
    features = [*SIDES, middle, door((-1, 2), (1, 2))]
    terrain = {"type": "add_terrain", "features": features}
    return Fight(terrain, sven({"weapons": ["bow"]}), orc(x=9), START)


def everything(fight, audience):
    answers = [check_for(fight.state, audience, read_command(probe)) for probe in PROBES]
    rest = (
        answers,
        terrain_for(fight.state, audience),
        legal_for_each(fight.state, [GM, audience])[1],
    )
    return fight.received(audience), msgspec.json.encode(rest)


@pytest.mark.parametrize("audience", [TABLE, SVEN])
@pytest.mark.parametrize("ids", [("bolthole", "plain"), (None, None)])
def test_a_hidden_door_is_a_wall_in_every_byte_that_players_get(audience, ids):
    makers = (lambda *a, **k: door(*a, hidden=True, **k)), wall
    fights = [fight_with(make(*GAP, id=name)) for make, name in zip(makers, ids, strict=True)]
    assert everything(fights[0], GM) != everything(fights[1], GM)
    assert everything(fights[0], audience) == everything(fights[1], audience)
    for fight, make in zip(fights, makers, strict=True):
        name = fight.state.terrain.features[2].id
        fight.send(act("run", "sven", to=[4, 0]), end("sven"))
        fight.send({"type": "change_terrain", "features": [make((2, -1), (2.5, 1), id=name)]})
        fight.send({"type": "remove_terrain", "ids": [name]}, UNDO)
    assert everything(fights[0], audience) == everything(fights[1], audience)


def test_players_learn_of_a_hidden_door_when_it_opens_and_not_before():
    fight = fight_with(door(*GAP, id="bolthole", hidden=True))
    as_a_wall = terrain_for(fight.state, TABLE).features[2].id
    assert fight.send({"type": "set_door", "door": "bolthole", "open": False}).told(TABLE) == []
    fight.send({"type": "set_door", "door": "bolthole", "open": True})
    assert fight.told(TABLE) == ["There is a door at (2, 0).", "A door opens."]
    assert list(fight.last(TABLE)[0].event["replaces"]) == [as_a_wall]
    fight.send(act("use_door", "sven", door="bolthole"), audience=SVEN)
    assert fight.told(TABLE) == ["Sven reaches for a door.", "Sven shuts it."]
    assert terrain_for(fight.state, TABLE).features[2].id == "bolthole"


def test_the_state_names_the_terrain_and_does_not_repeat_it():
    fight = fight_with(door(*GAP, hidden=True))
    for audience in (GM, TABLE):
        view = fight.replay_for(audience).view()
        assert view["terrain"] == terrain_for(fight.state, audience).version
        assert b"points" not in msgspec.json.encode(view).replace(b"_points", b"")
        assert fight.replay_for(audience).terrain(1).features == ()


def test_a_seat_is_shown_what_blocks_an_action_that_it_may_not_take():
    offer = check_for(fight_with(wall(*GAP)).state, SVEN, read_command(PROBES[0]))
    assert (offer.allowed, offer.error.can_overrule) == (False, False)
    assert (offer.preview.blocked.kind, offer.preview.blocked.at) == ("wall", (2, 0))


def test_a_climb_is_told_in_its_own_words():
    fight = fight_with(wall(*GAP, height=9))
    climb = act("climb", "sven", to=[2.5, 0], dice={"test": 30})
    assert fight.send(climb).told(GM)[1:] == [
        "Sven rolls 30 (typed) and finds no hold.",
        "Sven still has all 9 yards to climb up.",
    ]
