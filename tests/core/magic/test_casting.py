from collections import Counter
from itertools import product

import pytest

from affray.core.legal import check, offers
from affray.events.commands.tactics import Cast
from affray.events.refusal import Refusal
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, Audience
from affray.projections.visibility.authorization import authorize
from tests.core.magic.casting import FOE, FRIEND, cast, caster


def offered(fight):
    return [offer for offer in offers(fight.state) if isinstance(offer.command, Cast)]


@pytest.mark.parametrize(
    ("profile", "count", "first"),
    [
        ({}, 3, "magic_dart"),
        ({"spells": ["Fire Ball", "no such spell"]}, 1, "fire_ball"),
        ({"talents": ["arcane_lore_the_heavens", "petty_magic_arcane"]}, 16, "glowing_light"),
        ({"talents": ["divine_lore_rhya", "lesser_magic_dispel"]}, 7, "beastfriend"),
    ],
)
def test_mag_6_offers_keep_to_the_spells_that_he_knows(profile, count, first):
    spells = [offer.command.spell for offer in offered(caster(profile))]
    assert (len(spells), spells[0]) == (count, first)


def test_mag_6_a_seat_may_cast_what_he_knows_and_the_three_common_spells():
    state, seat = caster({"spells": ["curse"]}).state, Audience.seat("ann")
    for spell in ("Curse", "magic_dart"):
        assert authorize(seat, state, Cast(actor="ann", spell=spell, target="bob"))
    with pytest.raises(Refusal, match="does not know"):
        authorize(seat, state, Cast(actor="ann", spell="fire_ball", target="bob"))


def test_mag_6_a_casting_number_makes_it_the_gms_own_spell_whatever_its_name():
    fight = caster()
    own = fight.do("cast", spell="sleep", target="bob", casting_number=3, casting=[1, 2])
    assert (own.one("spell_cast", "worked"), fight.conditions("bob")) == (True, set())


@pytest.mark.parametrize(("mag", "dark"), [(1, False), (2, True), (3, False), (3, True)])
@pytest.mark.parametrize(("spell", "number", "bonus"), [("gust", 4, 3), ("dread_aspect", 21, 2)])
def test_the_chance_to_cast_is_exact(mag, dark, spell, number, bonus):
    fight = caster({"mag": mag, "talents": ["dark_magic"]})
    command = Cast(actor="ann", spell=spell, ingredient=bonus, dark_magic=dark)
    kept = (sorted(dice)[dark:] for dice in product(range(1, 11), repeat=mag + dark))
    works = Counter(sum(dice) + bonus >= number and set(dice) != {1} for dice in kept)
    assert check(fight.state, command).spell.chance == pytest.approx(works[True] / works.total())


def test_a_check_tells_who_would_be_caught_even_from_too_far():
    fight = caster(apart=48, cat=FRIEND | {"at": (53, 0)}, dan=FOE | {"at": (60, 0)})
    for x, allowed in ((48, True), (48.5, False)):
        offer = check(fight.state, Cast(actor="ann", spell="lightning_storm", at=(x, 0)))
        caught = [(each.who, each.partly) for each in offer.spell.caught]
        assert (offer.allowed, caught) == (allowed, [("bob", False), ("cat", True)])
    spell = offer.spell
    assert (spell.targeting, spell.range, spell.template, spell.size) == (
        "template",
        48,
        "large",
        5,
    )


@pytest.mark.parametrize(
    ("spell", "gear", "total"),
    [
        ("dream_message", {"armour": "heavy"}, 43),
        ("boon_of_chaos", {"armour": "light", "weapons": ["spear", "shield"]}, 44),
        ("gust", {"armour": "medium"}, 42),
    ],
)
def test_tal_2_armoured_casting_is_for_divine_and_chaos_spells(spell, gear, total):
    fight = caster(gear | {"talents": ["armoured_casting"]})
    assert cast(fight, spell, choice="ws").one("spell_cast", "total") == total


@pytest.mark.parametrize(
    ("talents", "fields", "dice", "total", "curse"),
    [
        (["dark_magic"], {"spell": "gust", "dark_magic": True}, [3, 7, 3], 10, "doubles"),
        (["dark_magic"], {"spell": "gust"}, [3, 7], 10, None),
        (["dark_magic"], {"spell": "face_of_death"}, [6, 6, 6], 12, "triples"),
        ([], {"spell": "face_of_death"}, [1, 2], 3, None),
    ],
)
def test_tal_2_dark_magic_drops_the_lowest_die_but_counts_it_for_the_curse(
    talents, fields, dice, total, curse
):
    rolled = caster({"talents": talents}).do("cast", casting=dice, **fields)
    assert rolled.one("spell_cast", "total", "curse") == (total, curse)


@pytest.mark.parametrize(
    ("skills", "dice", "curse"),
    [([], [2, 9, 9], "doubles"), (["speak_arcane_language_magick"], [2, 9], None)],
)
def test_tal_2_hedge_magic_adds_a_die_for_the_curse_alone(skills, dice, curse):
    rolled = caster({"talents": ["hedge_magic"], "skills": skills}).do(
        "cast", spell="gust", casting=dice
    )
    assert rolled.one("spell_cast", "total", "curse") == (11, curse)


@pytest.mark.parametrize("talent", ["resistance_to_magic", "resistance_to_chaos"])
def test_tal_2_resistance_to_magic_helps_will_power_against_a_spell(talent):
    fight = caster(bob={"talents": [talent]})
    assert cast(fight, "drop", {"willpower": 48}, target="bob").rolls[1:] == ["willpower 48"]


def test_mag_11_wounds_that_ignore_armour_have_no_location_and_bring_sudden_death():
    fight = caster(bob={"w": 3, "armour": "heavy"}, apart=20)
    wind = cast(fight, "wind_of_death", {"amount": 4, "critical": 1}, at=(20, 0))
    assert wind.one("damaged", "location", "wounds_lost") == (None, 4)
    assert wind.one("critical_hit", "rule") == "CRT-3"


def test_crt_9_a_critical_hit_gives_an_insanity_point():
    fight = caster(bob={"w": 1})
    fight.attack("bob", hit=6, damage=2, critical=95)
    assert fight["bob"].insanity == 1


@pytest.mark.parametrize(
    ("talents", "spell", "table"),
    [
        ([], "winters_chill", "the Wrath of the Gods"),
        (["petty_magic_divine"], "aethyric_armour", "the Wrath of the Gods"),
        (["petty_magic_arcane"], "aethyric_armour", "Tzeentch's Curse"),
    ],
)
def test_mag_13_a_priests_matching_dice_bring_the_wrath_of_the_gods(talents, spell, table):
    fight = caster({"talents": talents})
    assert fight.do("cast", spell=spell, casting=[4, 4]).one("spell_cast", "curse") == "doubles"
    assert any(table in line.text for line in Replay(GM, fight.commits).lines())


@pytest.mark.parametrize(("roll", "kept"), [(38, True), (39, False)])
def test_mag_14_a_wound_loses_a_long_spell_unless_he_passes_channelling(roll, kept):
    fight = caster({"w": 1})
    fight.do("cast", spell="hearts_of_fire")
    fight.end_turn()
    blow = fight.attack("ann", hit=9, damage=2, critical=95, channelling=roll)
    assert blow.rolls[-2:] == ["critical", "channelling 38"]
    assert ("casting" in fight.conditions("ann")) == kept


def test_a_long_spell_keeps_the_target_that_it_began_with():
    fight = caster(bob=FRIEND)
    fight.do("set_wounds", who="bob", wounds=1)
    fight.do("cast", spell="healing_hand", target="bob")
    fight.end_turn(2)
    fight.do("cast", spell="healing_hand", casting=[5, 7], amount=3)
    assert fight["bob"].wounds == 4


def test_an_offer_says_which_of_the_rarer_fields_a_spell_uses():
    fight = caster({"spells": ["geyser", "earth_gate", "dispel", "blessed_weapon"]})
    flags = ("knocks_back", "on_weapon", "dispels")
    used = {o.command.spell: [f for f in flags if getattr(o.spell, f)] for o in offered(fight)}
    assert used == {
        "geyser": ["knocks_back"],
        "earth_gate": [],
        "dispel": ["dispels"],
        "blessed_weapon": ["on_weapon"],
    }
