"""What must hold of any fight, tried on seeded random ones that draw every command."""

import pickle

import msgspec
import pytest

from affray.core.history import is_rewind, standing, state_at
from affray.core.legal import offers
from affray.core.machines import altitude
from affray.events.catalogue import COMMANDS, EVENTS
from affray.events.outcomes import AltitudeChanged, Rewound, Ruled
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES
from tests.core.random_fights import Chance, Fight, play

FIGHTS, MOST_FIGHTS, STEPS = 50, 400, 150
GOALS = {
    *(("command", tag) for tag in COMMANDS),
    *(("event", tag) for tag in EVENTS),
    *(("change of altitude", row.trigger) for row in altitude.TABLE),
    *(("rider at", height) for height in ALTITUDES),
}


@pytest.fixture(scope="module")
def fights():
    """Any change to a rule changes every fight, so more are played if a rare goal was missed."""
    played, missed = [], set(GOALS)
    while len(played) < FIGHTS or (missed and len(played) < MOST_FIGHTS):
        played.append(play(len(played), STEPS))
        missed -= set(goals_of(played[-1]))
    return played


def goals_of(fight):
    for commit, state in zip(fight.commits, fight.states, strict=True):
        yield "command", msgspec.json.decode(commit.command)["type"]
        for event in commit.events:
            yield "event", event.tag
            if isinstance(event, AltitudeChanged):
                yield "change of altitude", event.trigger
        for one in () if state.pending else state.combatants.values():
            if one.has("mounted"):
                yield "rider at", one.altitude


def steps(fights):
    """Each commit after the first, with the states before and after it."""
    for fight in fights:
        yield from zip(fight.states, fight.commits[1:], fight.states[1:], strict=False)


def test_the_random_fights_reach_every_command_event_and_way_of_flying(fights):
    assert GOALS - {goal for fight in fights for goal in goals_of(fight)} == set()


def test_the_live_state_equals_the_replay_at_every_seq(fights):
    """So no later command changed it, whether that was accepted or refused."""
    for fight in fights:
        for seq, live in enumerate(fight.states, 1):
            assert state_at(fight.commits, seq) == live


def test_a_refusal_says_why(fights):
    refusals = [refusal for fight in fights for refusal in fight.refusals]
    assert len(refusals) > 1000
    for refusal in refusals:
        assert refusal.code and refusal.problem.endswith((".", "?"))


def test_a_grapple_always_has_two_matching_ends(fights):
    holds = 0
    for _, _, state in steps(fights):
        for one in state.combatants.values():
            assert (one.grapple == "free") == (one.partner is None)
            if one.partner:
                other = state.combatants[one.partner]
                assert other.partner == one.who
                assert {one.grapple, other.grapple} == {"grappling", "grappled"}
                assert one.alive and not one.aloft
                holds += 1
    assert holds > 50


def test_a_pair_always_shares_a_place_an_altitude_and_its_secrecy(fights):
    for _, _, state in steps(fights):
        riders = [one for one in state.combatants.values() if one.has("mounted")]
        mounts = [state.combatants[rider.condition("mounted").other] for rider in riders]
        assert len({one.who for one in riders + mounts}) == 2 * len(riders)
        for rider, mount in () if state.pending else zip(riders, mounts, strict=True):
            for field in ("at", "elevation", "altitude", "hidden", "alive"):
                assert getattr(rider, field) == getattr(mount, field), field
            assert {*rider.engaged} ^ {*mount.engaged} == (
                {rider.who, mount.who} if not state.mapped else set()
            )


def allowed_by_alt_6(event):
    """Written from the rule, not from the machine's table."""
    rise = ALTITUDES.index(event.to) - ALTITUDES.index(event.before)
    aloft = event.before in ("low", "high")
    return {
        "move": abs(rise) == 1,
        "run": abs(rise) in (1, 2),
        "charge": abs(rise) in (1, 2),
        "forced_down": aloft and rise == -1,
        "come_down": event.to == "ground" and rise < 0,
        "entangled": aloft and event.to == "ground",
        "carried": rise != 0,
        "ruling": rise != 0,
    }[event.trigger]


def test_each_change_of_altitude_is_in_alt_6(fights):
    for before, commit, after in steps(fights):
        heights = {who: one.altitude for who, one in before.combatants.items()}
        for event in commit.events:
            if isinstance(event, AltitudeChanged):
                assert allowed_by_alt_6(event), event
                assert heights.get(event.who, event.before) == event.before
                heights[event.who] = event.to
                if event.trigger == "ruling":
                    so_far = (*(before.pending.events if before.pending else ()), *commit.events)
                    assert any(isinstance(each, Ruled) for each in so_far)
        if not is_rewind(commit):
            for who in heights.keys() & after.combatants.keys():
                assert after.combatants[who].altitude == heights[who]


def test_the_state_stays_whole(fights):
    for _, _, state in steps(fights):
        everyone = state.combatants
        assert sorted(state.order) == sorted(everyone)
        for one in everyone.values():
            assert 0 <= one.wounds <= one.sheet.w
            assert (one.at is not None) == state.mapped
            assert all(one.who in everyone[other].engaged for other in one.engaged)
            assert len({item.place for item in one.held}) == len(one.held)
            assert state.pending or one.alive or one.altitude == "ground"
        running = state.round and not state.ended and not state.pending
        if running and any(one.alive for one in everyone.values()):
            assert state.turn in everyone


def test_every_offer_is_accepted_or_refused_just_as_it_says(fights):
    tried = 0
    for fight in fights:
        for seq in range(3, len(fight.commits), 24):
            then = Fight(fight.states[seq - 1], fight.commits[:seq])
            untouched = pickle.loads(pickle.dumps(then.state))
            for offer in offers(then.state):
                tried += 1
                if offer.allowed:
                    commit, _ = then.attempt(offer.command)
                    assert not is_rewind(commit)
                else:
                    with pytest.raises(Refusal) as refused:
                        then.attempt(offer.command)
                    assert refused.value.error == offer.error
            assert then.state == untouched
    assert tried > 1000


def test_undo_restores_every_field(fights):
    for fight in fights:
        for seq in range(2, len(fight.commits), 5):
            then = Fight(fight.states[seq - 1], fight.commits[:seq])
            began = standing(then.commits)[-1].action
            if began > 1:
                then.send({"type": "rewind"})
                assert then.state == fight.states[began - 2]


def test_an_action_only_rewinds_when_it_is_told_to(fights):
    """A rerun of a waiting action must agree with its record while the rules stay the same."""
    for _, commit, _ in steps(fights):
        assert not any(isinstance(e, Rewound) and e.reason for e in commit.events)


def test_a_seed_gives_the_same_fight_again(fights):
    again = Fight()
    for commit in fights[1].commits:
        again.send(bytes(commit.command))
    assert again.commits == fights[1].commits
    assert list(Chance(1).opening()) != list(Chance(2).opening())
