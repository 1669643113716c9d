from tests.table import flier, given


def test_fur_2_arnalf_unleashes_ulrics_fury_for_32():
    fight = given(
        arnalf={"side": "pit", "at": (0, 0), "s": 44},
        gladiator={"side": "rival", "at": (0, 2), "w": 35},
    )
    blow = fight.attack("gladiator", hit=12, damage=[10, 10, 8], fury=40)
    assert blow.rolls == ["hit 40", "damage", "fury 40", "damage", "damage"]
    assert blow.one("damaged", "total", "dice", "fury") == (32, [10, 10, 8], True)


def test_lep_2_sven_leaps_5_of_the_6_yards_and_falls():
    fight = given(sven={"side": "thieves", "at": (0, 0), "m": 3, "s": 42})
    leap = fight.do("leap", run_up=6, to=(0, 12), drop=6, leap=63, fall=2)
    assert leap.all("rolled")[0]["degrees"] == 2
    assert leap.one("leapt", "distance", "gap", "cleared") == (5, 6, False)
    assert (fight["sven"].at, fight["sven"].wounds) == ((0, 11), 8)


def test_alt_3_garmond_takes_wing_and_the_archer_24_yards_off_shoots_at_40():
    exact_bow = {"name": "exact", "damage": 3, "range": [39.9, 40]}
    fight = given(
        garmond={"side": "wizards", "at": (0, 0), "mag": 3},
        archer={"side": "bandits", "at": (0, 48), "weapons": ["bow"]},
        surveyor={"side": "bandits", "at": (24, 24), "weapons": [exact_bow]},
    )
    fight.do("cast", spell="Wings of Heaven", casting=[5, 6, 7])
    fight.end_turn(3)
    fight.do("move", to=(0, 12), altitude="hovering")
    fight.do("move", to=(0, 24), altitude="low")
    fight.end_turn()
    assert fight.attack("garmond", hit=90).one("rolled", "modifiers") == [
        {"name": "long range", "value": -20},
        {"name": "shooting up", "value": -10},
    ]
    fight.end_turn()
    assert fight.attack("garmond", hit=90).rolls == ["hit 15"]


def test_air_2_garmond_flies_16_strikes_the_harpy_and_flies_the_other_8():
    fight = given(
        garmond=flier("low", side="wizards", at=(0, 0)),
        harpy=flier("low", side="beasts", at=(2, 16)),
    )
    pass_by = fight.do("charge", target="harpy", to=(0, 16), then_to=(0, 24), hit=50, damage=3)
    assert [event["yards"] for event in pass_by.all("moved")] == [16, 8]
    assert [kind for kind in pass_by.types if kind in ("moved", "damaged")] == [
        "moved",
        "damaged",
        "moved",
    ]
