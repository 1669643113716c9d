import pytest

from tests.table import duel


def frenzied(apart=2):
    fight = duel({"talents": ["frenzy"]}, apart=apart, cat={"side": "blue", "at": (0, 12)})
    fight.do("frenzy")
    fight.end_turn(3)
    return fight


def test_tal_1_frenzy_takes_the_talent_and_a_round_of_preparation():
    duel().refuses("talent_missing", "TAL-1/Frenzy", "frenzy")
    fight = duel({"talents": ["frenzy"], "weapons": ["spear", "dagger"]})
    fight.do("frenzy")
    fight.end_turn()
    assert fight.attack("ann", hit=1, parry=1).rolls[1] == "parry 40"
    fight.end_turn()
    assert fight.conditions("ann") == {"frenzied"}


def test_tal_1_frenzy_trades_weapon_skill_for_strength_and_will_power():
    fight = frenzied()
    blow = fight.do("all_out_attack", target="bob", hit=37, damage=1)
    assert (blow.rolls[0], blow.one("damaged", "total")) == ("hit 50", 5)
    fight.join("ghoul", "blue", (50, 0), initiative=1, talents=["frightening"])
    assert fight.end_turn(4, willpower=1).rolls == ["willpower 48"]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("standard_attack", {"target": "bob"}),
        ("charge", {"target": "cat"}),
        ("move", {"to": (-1, 0)}),
        ("leap", {"to": (-1, 0)}),
        ("defensive_stance", {}),
        ("flee", {}),
    ],
)
def test_tal_1_frenzy_allows_no_caution_no_retreat_and_no_foe_but_the_nearest(action, fields):
    fight = frenzied(apart=6)
    fight.refuses("frenzied", "TAL-1/Frenzy", action, **fields)
    assert fight.do("charge", target="bob", hit=90).rolls == ["hit 40"]
