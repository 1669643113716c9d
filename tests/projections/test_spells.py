"""Every spell can be cast, told to each audience, undone and replayed, and tells no secret."""

import re

import pytest

from affray.core.content.library import BUILT_IN
from affray.core.history import state_at
from affray.core.legal import offers
from affray.events.content.records import Spell, title_of
from affray.events.values import DIE_SIDES
from affray.projections.offers import offers_for
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.table import duel

SPELLS = BUILT_IN.all(Spell)
PLAYERS = (TABLE, Audience.seat("bob"))
FOE = {"kinds": ["animal", "daemon", "undead"], "name": "Bob", "player": True, "w": 90}
# The touch lands, and every other test fails.
DICE = {purpose: [3 if sides == 10 else 95] * 9 for purpose, sides in DIE_SIDES.items()}
DICE |= {"hit": [1] * 9, "casting": [4, 4]}


def cast(spell, ann=None, bob=FOE):
    """Ann, an enemy, casts it as she is offered it. Returns the fight and its seq before that."""
    ann = {"mag": 2, "name": "Ann", "spells": [spell], "weapons": ["spear", "hand_weapon"]} | (
        ann or {}
    )
    fight = duel(ann, bob, cat={"side": "red", "at": (0, 2), "name": "Cat"})
    [offer] = [o for o in offers(fight.state) if getattr(o.command, "spell", None) == spell]
    assert offer.allowed, offer.error
    fields = {name: getattr(offer.command, name) for name in offer.fill_in}
    seq = len(fight.commits)
    fight.send("cast", spell=spell, casting_time=1, ingredient=40, dice=DICE, **fields)
    return fight, seq


def test_all_the_spells_of_the_core_rulebook_are_there():
    assert len(SPELLS) == 180
    assert [
        id for id, spell in SPELLS.items() if spell.automation == "partial" and not spell.gm
    ] == []


@pytest.mark.parametrize("id", SPELLS)
def test_a_spell_is_cast_narrated_undone_and_replayed(id):
    fight, seq = cast(id)
    for _ in range(3):
        fight.send("end_turn", dice=DICE)
    assert fight.prompt is None
    assert state_at(fight.commits) == fight.state
    for audience in (GM, *PLAYERS):
        lines = Replay(audience, fight.commits).lines()
        [told] = [line.text for line in lines if line.type == "spell_cast"]
        assert f"Ann casts {title_of(id, SPELLS[id])}." in told
        assert ("For the GM" in told) == (audience is GM and SPELLS[id].automation != "full")
        for line in lines:
            assert not line.text or re.fullmatch(r"[A-Z].*[.!]", line.text)
            assert not re.search(r"[_{}]|\bNone\b|under the effect", f"{line.text} {line.detail}")
    fight.send("rewind", to=seq)
    assert fight.state == state_at(fight.commits, seq)


def received(fight):
    return [(Replay(each, fight.commits).seen, offers_for(fight.state, each)) for each in PLAYERS]


@pytest.mark.parametrize(
    "id", ["fire_ball", "sleep", "ice_storm", "aethyric_armour", "good_fortune"]
)
def test_players_get_the_same_bytes_whatever_else_an_enemy_knows_resists_or_carries(id):
    secrets = {
        "spells": [id, "curse"],
        "talents": ["arcane_lore_death", "resistance_to_magic", "fast_hands", "will_of_iron"],
        "kinds": ["nurgle"],
        "doses": {"heartkill": 1},
    }
    (plain, _), (secret, _) = cast(id), cast(id, secrets)
    for fight in (plain, secret):
        fight.send("end_turn", dice=DICE)
    assert received(plain) == received(secret)
    assert Replay(GM, plain.commits).seen != Replay(GM, secret.commits).seen


def test_players_cannot_tell_why_a_spell_did_nothing_or_how_it_was_resisted():
    def outcome(spell, **enemy):
        fight = duel(enemy, {"mag": 2, "player": True, "spells": [spell]})
        fight.end_turn()
        offered = offers_for(fight.state, PLAYERS[1])
        fight.send("cast", spell=spell, target="ann", ingredient=40, dice=DICE | {"willpower": 1})
        return offered, received(fight)

    assert outcome("steal_life", talents=["undead"]) == outcome("steal_life", kinds=["daemon"])
    assert outcome("drop", talents=["resistance_to_magic"]) == outcome("drop")


def test_an_enemys_talent_is_not_named_in_a_players_sum():
    fight = duel(
        {"talents": ["unstoppable_blows"]}, {"player": True, "weapons": ["spear", "dagger"]}
    )
    fight.attack("bob", hit=6, parry=1)
    for audience, name in ((TABLE, "the foe -30"), (GM, "Unstoppable Blows -30")):
        assert any(name in line.detail for line in Replay(audience, fight.commits).lines())


def test_an_enemys_poisoned_blade_is_a_secret_until_it_strikes():
    fight = duel(bob={"player": True})
    fight.do("give_dose", who="ann", dose="black_lotus")
    replay = Replay(TABLE, fight.commits)
    assert (replay.seen[-1].lines, replay.view()["combatants"]["ann"]["conditions"]) == ((), [])
