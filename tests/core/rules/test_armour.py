import pytest

from tests.table import duel


def points(armour):
    worn = duel({"armour": armour})["ann"].sheet.armour
    return worn.head, worn.arms, worn.body, worn.legs


@pytest.mark.parametrize(("suit", "each"), [("light", 1), ("Medium", 3), ("heavy", 5)])
def test_amr_1_basic_armour_covers_everything_alike(suit, each):
    assert points(suit) == (each,) * 4


@pytest.mark.parametrize(
    ("piece", "covered"),
    [
        ("leather_skullcap", (1, 0, 0, 0)),
        ("leather_jerkin", (0, 0, 1, 0)),
        ("leather_jack", (0, 1, 1, 0)),
        ("leather_leggings", (0, 0, 0, 1)),
        ("mail_coif", (2, 0, 0, 0)),
        ("mail_shirt", (0, 0, 2, 0)),
        ("sleeved_mail_shirt", (0, 2, 2, 0)),
        ("mail_coat", (0, 0, 2, 2)),
        ("sleeved_mail_coat", (0, 2, 2, 2)),
        ("mail_leggings", (0, 0, 0, 2)),
        ("helmet", (2, 0, 0, 0)),
        ("breastplate", (0, 0, 2, 0)),
        ("plate_bracers", (0, 2, 0, 0)),
        ("plate_leggings", (0, 0, 0, 2)),
    ],
)
def test_amr_2_each_piece_covers_its_locations(piece, covered):
    assert points([piece]) == covered


def test_amr_2_layers_add_up_but_one_material_counts_once():
    assert points(["leather_jack", "mail_shirt", "mail_coat", "breastplate"]) == (0, 1, 5, 2)


@pytest.mark.parametrize(
    ("armour", "talents", "agility", "yards"),
    [
        ("light", [], 32, 8),
        ("medium", [], 22, 8),
        ("heavy", [], 22, 6),
        (["mail_coif"], [], 22, 8),
        (["mail_shirt", "helmet", "breastplate"], [], 22, 6),
        ("heavy", ["sturdy"], 22, 8),
    ],
)
def test_amr_3_mail_costs_agility_and_plate_movement_too_but_tal_1_sturdy_saves_that(
    armour, talents, agility, yards
):
    fight = duel({"armour": armour, "talents": talents}, apart=50)
    assert fight.do("move", target="bob").one("moved", "yards") == yards
    fight.end_turn(2)
    assert fight.do("jump_down", height=1, agility=1).rolls == [f"agility {agility}"]


def test_tal_1_scales_add_armour_everywhere():
    fight = duel({"a": 2}, {"talents": ["Scales (2)"], "armour": {"head": 1}})
    flurry = fight.do("swift_attack", target="bob", hit=[10, 9], damage=[5, 5])
    assert [event["wounds_lost"] for event in flurry.all("damaged")] == [2, 3]


@pytest.mark.parametrize(("qualities", "lost"), [([], 3), (["magical"], 5)])
def test_tal_1_daemonic_aura_adds_2_toughness_against_weapons_that_are_not_magical(qualities, lost):
    fight = duel(
        {"weapons": [{"name": "sword", "damage": 3, "qualities": qualities}]},
        {"talents": ["daemonic_aura"]},
    )
    assert fight.attack("bob", hit=37, damage=5).one("damaged", "wounds_lost") == lost
