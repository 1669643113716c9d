import pytest

from tests.table import duel, flier

HELD, FREE = ("grappling", "grappled"), ("free", "free")
GUARDED = {"weapons": ["hand_weapon", "dagger"], "skills": ["dodge_blow"]}


def ends(fight):
    return fight["ann"].grapple, fight["bob"].grapple


def held(*args, **kwargs):
    """Ann has just seized Bob, and it is still her turn."""
    fight = duel(*args, **kwargs)
    fight.attack("bob", grapple=True, hit=1, agility=100)
    return fight


@pytest.mark.parametrize(
    ("dice", "after"),
    [({"hit": 40, "agility": 33}, HELD), ({"hit": 40, "agility": 32}, FREE), ({"hit": 41}, FREE)],
)
def test_grp_1_a_hold_takes_a_hit_and_a_failed_agility_test(dice, after):
    fight = duel()
    fight.attack("bob", grapple=True, **dice)
    assert (ends(fight), fight["bob"].wounds) == (after, 12)


def test_grp_1_a_charge_may_grapple():
    fight = duel(apart=9)
    fight.do("charge", target="bob", grapple=True, hit=50, agility=90)
    assert ends(fight) == HELD


def test_grp_1_a_grapple_is_unarmed():
    duel().refuses(
        "grapple_is_unarmed",
        "GRP-1",
        "standard_attack",
        target="bob",
        grapple=True,
        weapon="hand_weapon",
    )


def test_grp_2_the_hit_can_be_defended_before_the_agility_test():
    assert duel(bob=GUARDED).attack("bob", grapple=True, hit=1, parry=40).rolls == [
        "hit 40",
        "parry 40",
    ]
    seized = duel(bob=GUARDED).attack("bob", grapple=True, hit=1, parry=41, agility=90)
    assert seized.rolls == ["hit 40", "parry 40", "agility 32"]


@pytest.mark.parametrize("altitude", ["low", "high"])
def test_grp_2_nobody_grapples_aloft(altitude):
    fight = duel(flier(altitude), flier(altitude), apart=9)
    fight.refuses("grapple_aloft", "GRP-2", "charge", target="bob", grapple=True)


@pytest.mark.parametrize(("target", "code"), [("ann", "grappling"), ("bob", "grappled")])
def test_grp_2_nobody_joins_a_grapple(target, code):
    fight = held(cat={"side": "green", "at": (1, 1)})
    fight.end_turn(2)
    fight.refuses(code, "GRP-2", "standard_attack", target=target, grapple=True)


@pytest.mark.parametrize("target", ["ann", "bob"])
def test_grp_3_neither_party_can_dodge_or_parry(target):
    fight = duel(GUARDED, GUARDED, cat={"side": "green", "at": (1, 1)})
    fight.do("set_grapple", who="ann", holds="bob")
    fight.end_turn(2)
    assert fight.attack(target, hit=37, damage=1).rollers == ["cat", "cat"]


@pytest.mark.parametrize(("helpers", "number"), [(0, 60), (1, 70)])
def test_grp_4_outsiders_get_20_on_top_of_outnumbering_that_the_holder_is_no_part_of(
    helpers, number
):
    fight = held(**{f"red{n}": {"side": "red", "at": (2, 2)} for n in range(1 + helpers)})
    fight.end_turn(2)
    assert fight.attack("bob", hit=90).rolls == [f"hit {number}"]


def test_grp_4_a_shot_gets_no_bonus():
    fight = held(cat={"side": "red", "at": (2, 9), "weapons": ["bow"]})
    fight.end_turn(2)
    assert fight.attack("bob", hit=90).rolls == ["hit 25"]


@pytest.mark.parametrize(
    ("rolls", "after"), [([34, 35], FREE), ([35, 34], HELD), ([34, 25], HELD), ([90, 90], HELD)]
)
def test_grp_5_only_a_win_breaks_the_hold_and_trying_is_a_full_action(rolls, after):
    fight = held()
    fight.end_turn()
    assert fight.do("break_grapple", strength=rolls).rollers == ["bob", "ann"]
    assert (ends(fight), fight["bob"].halves) == (after, 0)


@pytest.mark.parametrize("action", ["move", "aim", "disengage", "parrying_stance", "flee"])
def test_grp_5_the_held_can_do_nothing_else(action):
    fight = held()
    fight.end_turn()
    fight.refuses("grappled", "GRP-5", action)


def test_grp_6_maintaining_is_a_full_action_with_no_roll():
    fight = held()
    fight.refuses("no_actions_left", "TRN-2", "maintain_grapple")
    fight.end_turn(2)
    fight.do("maintain_grapple")
    fight.end_turn()
    assert ends(fight) == HELD


def test_grp_7_a_win_does_unarmed_damage_where_an_unswapped_die_says():
    fight = held(bob={"armour": {"head": 2}})
    fight.end_turn(2)
    hurt = fight.do("grapple_damage", strength=[1, 90], location=9, damage=9)
    assert hurt.rolls == ["strength 34", "strength 34", "location", "damage"]
    assert hurt.one("damaged", "location", "total", "wounds_lost") == ("head", 8, 1)


@pytest.mark.parametrize("rolls", [[90, 1], [90, 90]])
def test_grp_7_a_loss_or_stalemate_does_no_harm_and_keeps_the_hold(rolls):
    fight = held()
    fight.end_turn(2)
    fight.do("grapple_damage", strength=rolls)
    fight.end_turn()
    assert (ends(fight), fight["bob"].wounds) == (HELD, 12)


def test_grp_7_fury_is_confirmed_on_weapon_skill_with_only_his_own_injuries():
    fight = held({"talents": ["street_fighting", "wrestling"]}, cat={"side": "red", "at": (2, 2)})
    fight.do("add_condition", who="ann", condition="impaired")
    fight.end_turn(3)
    assert (
        fight.do("grapple_damage", strength=[1, 90], location=60, damage=10, fury=90).rolls[-1]
        == "fury 30"
    )


def test_grp_7_trn_3_hurting_counts_as_the_attack_of_the_turn():
    held(options={"extra_half_action": True}).refuses("already_attacked", "TRN-3", "grapple_damage")


def test_grp_8_releasing_is_free_and_only_on_his_own_turn():
    fight = held()
    fight.end_turn()
    fight.refuses("not_your_turn", "TRN-2", "release_grapple", actor="ann")
    fight.end_turn()
    fight.do("release_grapple")
    assert (ends(fight), fight["ann"].halves) == (FREE, 2)


def test_grp_9_the_holder_can_use_his_other_half_only_once_he_lets_go():
    fight = held()
    fight.refuses("grappling", "GRP-9", "aim")
    fight.do("release_grapple")
    assert fight.do("aim").one("declared", "cost") == 1


def test_grp_9_an_unattended_hold_lapses_but_not_in_the_turn_it_began():
    fight = held()
    fight.end_turn(2)
    assert ends(fight) == HELD
    fight.end_turn()
    assert ends(fight) == FREE


@pytest.mark.parametrize("who", ["ann", "bob"])
@pytest.mark.parametrize(
    ("ruling", "fields"),
    [
        ("add_condition", {"condition": "stunned"}),
        ("add_condition", {"condition": "helpless"}),
        ("add_condition", {"condition": "prone"}),
        ("set_wounds", {"wounds": 0, "alive": False}),
        ("remove", {}),
    ],
)
def test_grp_10_the_hold_ends_at_once_when_either_party_goes_down(who, ruling, fields):
    changes = held().do(ruling, who=who, **fields).all("grapple_changed")
    assert {(event["who"], event["to"]) for event in changes} == {("ann", "free"), ("bob", "free")}


def test_grp_10_a_hoverer_who_lands_keeps_his_hold():
    fight = held(flier("hovering"))
    fight.end_turn()
    assert (fight["ann"].altitude, ends(fight)) == ("ground", HELD)


@pytest.mark.parametrize("action", ["maintain_grapple", "grapple_damage", "release_grapple"])
def test_grp_11_the_actions_of_the_holder_are_his_alone(action):
    duel().refuses("not_in_a_grapple", "GRP-11", action)
    fight = held()
    fight.end_turn()
    fight.refuses("grappled", "GRP-11", action)


def test_grp_11_only_the_held_can_break_free():
    duel().refuses("not_in_a_grapple", "GRP-11", "break_grapple")
    fight = held()
    fight.end_turn(2)
    fight.refuses("grappling", "GRP-11", "break_grapple")
