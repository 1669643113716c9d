import pytest

from affray.core.odds.fight import fight_odds, play_runs, wilson_interval
from tests.table import Fight, duel

FLIER = {"fly": 8, "talents": ["flier"], "altitude": "low"}
DEADLY = {"ws": 100, "sb": 30}


def odds(fight, runs=40, seed="1"):
    before = fight.state.copy()
    found = fight_odds(fight.state, play_runs(fight.state, seed, range(runs)))
    assert fight.state == before
    assert sum(found.wins.values()) + found.draws + found.unfinished == pytest.approx(1)
    return found


def mirrored(each, apart=2, count=1):
    fight = Fight()
    for side, x in (("red", 0), ("blue", apart)):
        for n in range(count):
            fight.join(f"{side}{n}", side, None if apart is None else (x, 2 * n), **each)
    return fight


@pytest.mark.parametrize(
    ("each", "apart", "count"),
    [
        ({"w": 4}, 20, 2),
        ({"w": 4, "a": 2}, None, 1),
        ({"w": 4, "weapons": ["bow", "dagger"]}, 70, 1),
        ({"w": 4, "talents": ["terrifying"]}, 10, 1),
        ({"w": 4, "hidden": True}, 10, 1),
        ({"w": 4} | FLIER, 30, 1),
    ],
)
def test_a_mirrored_fight_comes_out_even(each, apart, count):
    found = odds(mirrored(each, apart, count), runs=300)
    low, high = found.intervals["red"]
    # Half as wide again as the interval, which one seed in twenty would miss.
    assert abs(found.wins["red"] - found.wins["blue"]) / 2 < 0.75 * (high - low)
    assert found.unfinished == 0


@pytest.mark.parametrize(("initiative", "runs"), [({}, 2500), ({"initiative": 40}, 250)])
def test_joining_first_wins_no_dead_heat_for_initiative(initiative, runs):
    # The first blow kills, and the order of joining would give red 55%, or all.
    # Either case has about 250 dead heats.
    low, high = odds(mirrored(DEADLY | initiative), runs).intervals["red"]
    assert low < 0.5 < high


def test_initiative_that_is_settled_stands_and_the_loser_is_named():
    found = odds(duel(DEADLY, DEADLY | {"armour": "light"}, options={"sudden_death": True}))
    assert found.wins == {"red": 1, "blue": 0}
    assert (found.combatants["ann"].death, found.combatants["bob"].death) == (0, 1)
    assert found.rounds.longest == 1


def test_a_fight_that_nobody_can_win_is_reported_as_unfinished():
    found = odds(duel({"m": 0}, {"m": 0}, apart=50), runs=2)
    assert (found.unfinished, found.rounds, found.wins) == (1, None, {"red": 0, "blue": 0})


def test_a_side_that_is_helpless_or_gone_has_lost():
    fight = duel(cat={"side": "green", "at": (9, 9)})
    fight.do("add_condition", who="bob", condition="helpless")
    fight.do("remove", who="cat")
    found = odds(fight)
    assert found.wins == {"red": 1, "blue": 0, "green": 0}
    assert (found.combatants["bob"].down, found.rounds.longest) == (1, 0)


def test_an_action_that_waits_keeps_the_dice_that_it_has():
    fight = duel({"sb": 30, "ws": 1}, DEADLY, options={"sudden_death": True})
    fight.send("standard_attack", target="bob", hit=1)
    assert fight.prompt.purpose == "damage"
    assert odds(fight).wins["red"] == 1


def test_questions_of_defence_fortune_and_initiative_stall_nothing():
    asking = {"defence": "ask", "fortune": "ask", "fate": 2, "skills": ["dodge_blow"], "w": 2}
    unstarted, defending = mirrored(asking), duel(asking, asking)
    unstarted.send("start")
    defending.send("standard_attack", target="bob", hit=1)
    assert (unstarted.prompt.purpose, defending.prompt.purpose) == ("initiative", "defence")
    assert odds(unstarted).unfinished == odds(defending).unfinished == 0


def test_a_fight_that_was_called_off_is_played_on():
    fight = duel({"w": 2}, {"w": 2})
    fight.do("end_encounter")
    assert all(odds(fight).wins.values())


def test_the_seed_alone_decides_the_dice():
    fight = duel({"w": 4}, {"w": 4})
    assert odds(fight, seed="a") == odds(fight, seed="a") != odds(fight, seed="b")


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
