from tests.table import duel


def test_fur_1_a_failed_second_test_leaves_the_10():
    blow = duel().attack("bob", hit=37, damage=10, fury=41)
    assert blow.one("damaged", "total", "fury") == (13, None)


def test_fur_1_the_second_test_has_the_modifiers_of_the_attack():
    fight = duel()
    fight.do("aim")
    blow = fight.attack("bob", called_shot="head", hit=30, damage=[10, 1], fury=30)
    assert (blow.rolls, blow.one("damaged", "total")) == (
        ["hit 30", "damage", "fury 30", "damage"],
        14,
    )


def test_fur_2_each_further_10_adds_a_die_with_no_new_test():
    blow = duel(bob={"w": 50}).attack("bob", hit=37, damage=[10, 10, 10, 10, 1], fury=1)
    assert blow.one("damaged", "total") == 44


def test_fur_3_a_shot_is_confirmed_on_ballistic_skill():
    blow = duel({"weapons": ["bow"]}, apart=30).attack("bob", hit=7, damage=[10, 2], fury=25)
    assert blow.rolls == ["hit 25", "damage", "fury 25", "damage"]


def test_fur_3_a_fist_has_fury_too():
    blow = duel().attack("bob", weapon="unarmed", hit=7, damage=[10, 2], fury=1)
    assert blow.one("damaged", "total") == 11


def test_fur_3_by_option_only_the_characters_of_players_have_fury():
    fight = duel({"player": True}, options={"fury_players_only": True})
    assert "fury 40" in fight.attack("bob", hit=37, damage=10, fury=90).rolls
    fight.end_turn()
    assert fight.attack("ann", hit=37, damage=10).rolls == ["hit 40", "damage"]
