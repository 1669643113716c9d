"""An enemy's talents and poisons are not named to players, even when they feel them."""

import pytest

from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.projections.fights import START, Fight, act, attack, end, orc, sven

PLAYERS = (TABLE, Audience.seat("sven"))


@pytest.mark.parametrize("audience", PLAYERS)
@pytest.mark.parametrize("talent", ["regeneration", "scales_2", "luck", "arcane_lore_fire"])
def test_lending_an_enemy_a_talent_changes_nothing_that_players_get(audience, talent):
    lend = {"type": "add_condition", "who": "orc", "condition": talent}
    plain, lent = (Fight(sven(), orc({"mag": 1}), START, *more) for more in ((), (lend,)))
    assert lent.received(audience) == plain.received(audience)
    assert lent.received(GM) != plain.received(GM)


@pytest.mark.parametrize("victim", [{}, {"talents": ["undead"]}])
@pytest.mark.parametrize("poison", ["poisoned_attacks", "black_lotus"])
def test_what_poisons_a_player_is_not_named_to_him(poison, victim):
    coat = [{"type": "give_dose", "who": "orc", "dose": poison}] * (poison == "black_lotus")
    blow = attack("orc", "sven", hit=6, damage=2, toughness=99)
    fight = Fight(sven(victim), orc({} if coat else {"talents": [poison]}), *coat, START)
    fight.send(end("sven"), blow)
    assert poison in [line.event.get("cause") for line in fight.last(GM)]
    assert not any(poison in fight.received(audience) for audience in PLAYERS)


def test_a_refusal_does_not_name_what_protects_the_target():
    effects = [{"do": "forbid", "what": ["be_struck"]}]
    ward = {"type": "add_condition", "who": "orc", "condition": "amulet", "effects": effects}
    fight = Fight(sven(), orc(), ward | {"unnoticed": True}, START)
    seen = fight.received(Audience.seat("sven")).casefold()
    assert "orc cannot be attacked like that" in seen
    assert "amulet" not in seen


@pytest.mark.parametrize("audience", PLAYERS)
@pytest.mark.parametrize("dice", ["auto", "typed"])
def test_the_number_of_an_enemys_casting_dice_does_not_tell_his_magic(audience, dice):
    def seen(magic):
        fight = Fight(sven(), orc({"mag": magic}), START, end("sven"), dice=dice)
        faces = [9, 8, 7][:magic]
        if dice == "auto":
            fight.send(act("cast", "orc", spell="face_of_death", dice={"casting": faces}))
        else:
            fight.send(act("cast", "orc", spell="face_of_death"))
            fight.send(*({"type": "answer", "dice": {"casting": face}} for face in faces))
        return fight.received(audience)

    assert "Orc casts Face of Death" in seen(1)
    assert seen(1) == seen(3)
