"""The bot among terrain, and what must hold on any map."""

from contextlib import suppress
from random import Random

import pytest
import shapely

from affray.core import bot
from affray.core.legal import legal_actions
from affray.core.space import space_of
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from tests.core.geometry.maps import across, box, door, random_features, spot, wall
from tests.core.random_fights import Fight
from tests.table import PROFILE, flier

KINDS = [
    {},
    {"weapons": ["bow", "dagger"], "bs": 50},
    {"fly": 6, "talents": ["flier"]},
    {"fly": 5, "talents": ["hoverer", "terrifying"]},
]


def opened(features, seed=1):
    fight = Fight()
    fight.send({"type": "open", "encounter": "field", "options": {"seed": seed}})
    fight.send({"type": "add_terrain", "features": features})
    return fight


def join(fight, who, side, at, profile, **fields):
    fight.send(
        {"type": "join", "who": who, "side": side, "at": at, "profile": PROFILE | profile} | fields
    )


def until_she_attacks(features, bob_at, **ann):
    """What Ann does from the origin, while Bob stands still."""
    fight, done = opened(features), []
    join(fight, "ann", "red", (0, 0), ann, initiative=50)
    join(fight, "bob", "blue", bob_at, {}, initiative=40)
    fight.send({"type": "start"})
    while not any(event.tag == "attacked" for event in fight.commits[-1].events):
        assert fight.state.round < 15, done
        if fight.state.turn == "bob":
            fight.send({"type": "end_turn", "actor": "bob"})
        else:
            done.append((action := bot.choose(fight.state)).tag)
            fight.send(action)
    return done, fight.state.combatants["ann"]


def test_the_bot_finds_its_way_out_of_a_dead_end():
    _, ann = until_she_attacks([wall((-9, 4), (3, 4), (3, -4), (-9, -4))], (6, 0))
    assert ann.at[0] > 3


def test_the_bot_opens_a_door_but_not_a_hidden_one():
    room = wall((-9, 1), (-9, 4), (3, 4), (3, 1)), wall((3, -1), (3, -4), (-9, -4), (-9, -1))
    doors = door((3, -1), (3, 1), hidden=True), door((-9, -1), (-9, 1))
    done, _ = until_she_attacks([*room, *doors], (6, 0))
    assert done[:2] == ["move", "use_door"]


def test_an_archer_steps_aside_for_a_clear_shot():
    done, ann = until_she_attacks([wall((2, -1), (2, 1))], (20, 0), weapons=["bow"])
    assert (done, ann.at[0] < 3) == (["move", "standard_attack"], True)


def test_an_archer_on_a_roof_goes_to_its_edge():
    _, ann = until_she_attacks([box(-9, -9, 12, 9, elevation=9)], (20, 0), weapons=["bow"])
    assert ann.elevation == 9


def test_the_bot_leaps_an_alley_climbs_a_cliff_and_flies_a_wall():
    roofs = [box(-9, -9, 2, 9, elevation=6), box(5, -9, 20, 9, elevation=6)]
    assert "leap" in until_she_attacks(roofs, (15, 0), s=95)[0]
    assert "climb" in until_she_attacks([box(9, -9, 20, 9, elevation=4)], (15, 0), s=95)[0]
    talents = {name: value for name, value in flier().items() if name != "altitude"}
    assert until_she_attacks([box(9, -9, 20, 9, elevation=8)], (15, 0), **talents)[1].elevation == 8


def test_the_bot_goes_round_by_several_roofs_rather_than_risk_the_street():
    corners = [(-5, -5), (-5, 7), (7, 7), (19, 7), (19, -5)]
    roofs = [box(x, y, x + 10, y + 10, elevation=9) for x, y in corners]
    done, ann = until_she_attacks(roofs, (24, 0), s=95)
    assert (done.count("leap"), "climb" in done, ann.elevation, ann.wounds) == (4, False, 9, 12)


def test_the_bot_backs_up_for_a_gap_that_no_standing_leap_clears():
    roofs = [box(-9, -9, 0.2, 9, elevation=6), box(7, -9, 20, 9, elevation=6)]
    done, ann = until_she_attacks(roofs, (15, 0), s=95)
    assert (done[:3], ann.elevation) == (["move", "end_turn", "leap"], 6)


def test_the_bot_vaults_a_low_wall_that_it_could_hardly_climb():
    done, _ = until_she_attacks(
        [wall((-3, -3), (3, -3), (3, 3), (-3, 3), (-3, -3), height=1)], (15, 0)
    )
    assert ("leap" in done, "climb" in done) == (True, False)


def test_with_no_way_the_bot_ends_its_turn():
    fight = opened([across(5), wall((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))])
    join(fight, "ann", "red", (0, 0), {}, initiative=50)
    join(fight, "bob", "blue", (9, 0), {}, initiative=40)
    fight.send({"type": "start"})
    assert bot.choose(fight.state).tag == "end_turn"


@pytest.mark.parametrize("seed", range(8))
def test_on_a_random_map_every_offer_is_accepted_and_the_bot_ends_every_turn(seed):
    rng = Random(seed)
    fight = opened(random_features(rng, 18), seed)
    while len(everyone := fight.state.combatants) < 5:
        with suppress(Refusal):  # On a wall.
            join(fight, f"n{len(everyone)}", "ab"[len(everyone) % 2], spot(rng), rng.choice(KINDS))
    fight.send({"type": "start"})
    for _ in range(16):
        if fight.state.turn is None:
            break
        for offer in legal_actions(fight.state):
            fight.attempt(offer.command)
        for _ in range(6):
            before = fight.state
            fight.send(action := bot.choose(before))
            assert_nobody_passed_a_wall(before, fight)
            if action.tag == "end_turn":
                break
        else:
            pytest.fail("the turn did not end")


def assert_nobody_passed_a_wall(before, fight):
    features = [each for each in before.terrain.features if each.kind != "area"]
    shut = [e.points for e in features if not getattr(e, "open", 0) and not getattr(e, "height", 0)]
    for event in fight.commits[-1].events:
        if isinstance(event, Moved) and event.yards:
            assert not shapely.LineString(event.path).intersects(shapely.MultiLineString(shut))
    geometry = space_of(fight.state).geometry
    for one in fight.state.combatants.values():
        assert (geometry.wall_at(one.at), geometry.elevation(one.at)) == (None, one.elevation)
