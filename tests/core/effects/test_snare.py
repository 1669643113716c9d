import pytest

from tests.table import duel


def netted():
    fight = duel({"weapons": ["net"], "talents": ["specialist_weapon_group_entangling"]}, apart=4)
    fight.attack("bob", hit=45)
    fight.end_turn()
    return fight


def test_wpn_3_snare_leaves_its_victim_helpless():
    fight = netted()
    assert (fight.conditions("bob"), fight["bob"].wounds) == ({"snared", "helpless"}, 12)
    fight.refuses("cannot_act", "CRT-8", "aim")


@pytest.mark.parametrize(
    ("fields", "roll", "free"),
    [
        ({"strength": 34}, "strength 34", True),
        ({"using": "agility", "agility": 33}, "agility 32", False),
    ],
)
def test_wpn_3_snare_is_escaped_by_a_full_action_on_strength_or_agility(fields, roll, free):
    fight = netted()
    assert fight.do("escape", **fields).rolls == [roll]
    assert (not fight.conditions("bob"), fight["bob"].halves) == (free, 0)


def test_wpn_3_snare_cannot_be_escaped_by_the_stunned():
    fight = duel()
    fight.refuses("not_snared", "WPN-3/Snare", "escape")
    for condition in ("snared", "stunned"):
        fight.do("add_condition", who="ann", condition=condition)
    fight.refuses("cannot_act", "CRT-8", "escape")
