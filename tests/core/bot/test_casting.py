"""The bot's spells, powers, draughts and first aid."""

from random import Random

import msgspec
import pytest

from affray.core import bot
from affray.core.content.library import BUILT_IN
from affray.core.decide import decide
from affray.core.dice import SeededDice
from affray.core.sides import are_enemies, sides_left
from affray.events.content.records import Content, Creature, Spell, Talent
from affray.events.outcomes import Damaged, SpellCast, TemplatePlaced
from tests.core.bot.test_turn import facing, turn, types
from tests.table import Fight, duel

VOMIT = {
    "halves": 2,
    "target": {"kind": "one", "range": 2},
    "steps": [{"do": "harm", "damage": 4, "ignore": ["armour"]}],
}


def wizard(*spells, mag=4, **fields):
    return {"mag": mag, "spells": spells} | fields


def casts(fight):
    return [command for command in turn(fight) if command["type"] == "cast"]


def hurt(fight, who, by):
    fight.do("damage", who=who, total=by + 3, location="body")
    return fight


def lost(fight, who):
    return fight[who].sheet.w - fight[who].wounds


def test_he_channels_and_then_throws_the_missile_that_does_most():
    fight = facing(wizard("magic_dart", "lightning_bolt", mag=3), apart=12)
    channel, cast = turn(fight)
    assert (channel["type"], cast["spell"], cast["target"]) == ("channel", "lightning_bolt", "bob")


@pytest.mark.parametrize(("spell", "dice"), [("magic_dart", 2), ("comet_of_sigmar", 4)])
def test_he_rolls_no_more_dice_than_he_needs(spell, dice):
    assert casts(facing(wizard(spell), apart=12))[0]["power"] == dice


def test_a_spell_that_he_could_hardly_cast_or_that_the_gm_must_resolve_is_left():
    assert types(facing(wizard("fiery_blast", "illusion", mag=2), apart=12)) == ["charge"]


def test_he_closes_when_out_of_range():
    assert types(facing(wizard("magic_dart"), apart=60)) == ["run"]


def test_a_template_is_placed_between_two_foes_to_catch_both():
    cal = {"side": "blue", "at": (30, 8), "w": 1000}
    assert casts(facing(wizard("crows_feast"), apart=30, cal=cal))[0]["at"] == [30, 4]


def test_a_template_is_placed_behind_a_foe_to_spare_the_friend_who_fights_him():
    fight = facing(wizard("crows_feast"), apart=30, cal={"side": "red", "at": (28, 0)})
    assert casts(fight)[0]["at"] == [34, 0]
    assert (lost(fight, "cal"), lost(fight, "bob") > 0) == (0, True)


@pytest.mark.parametrize("other", [{"side": "red"}, {"side": "town", "neutral": True}])
def test_he_holds_back_a_template_that_must_catch_a_friend_or_a_bystander(other):
    ring = {f"cal{n}": other | {"at": at} for n, at in enumerate([(29, 0), (31, 0)])}
    assert not casts(facing(wizard("crows_feast"), apart=30, **ring))


def test_with_no_map_a_template_is_kept_off_a_melee_that_holds_a_friend():
    fight = facing(wizard("crows_feast"), apart=None, cal={"side": "red"})
    assert casts(fight)[0]["targets"] == ["bob"]
    fight.send("end_turn")
    fight.send("move", target="bob")
    fight.send("end_turn")
    assert not casts(fight)


def test_hidden_foes_change_nothing_that_he_does():
    lurker = {"side": "blue", "at": (30, 8), "hidden": True}
    book = wizard("crows_feast", "magic_dart")
    assert bot.choose(facing(book, apart=30, cal=lurker).state) == bot.choose(
        facing(book, apart=30).state
    )
    assert not turn(facing(book, {"hidden": True}, apart=10))


def test_a_touch_spell_is_used_only_on_those_whom_it_can_harm():
    priest = wizard("destroy_undead")
    assert casts(facing(priest, {"kinds": ["undead"]}))[0]["target"] == "bob"
    assert not casts(facing(priest))


def test_a_lasting_spell_is_cast_once_and_then_he_fights():
    fight = facing(wizard("aethyric_armour", "guard_of_steel"), apart=60)
    assert [cast["spell"] for cast in casts(fight)] == ["aethyric_armour"]
    fight.send("end_turn")
    assert "aethyric_armour" in fight.conditions("ann")
    assert not casts(fight)


def test_a_long_casting_is_carried_through():
    fight = facing(wizard("conflagration_of_doom", mag=6), apart=30)
    turn(fight)
    fight.send("end_turn")
    assert "casting" in fight.conditions("ann")
    assert casts(fight)[0]["spell"] == "conflagration_of_doom"
    assert lost(fight, "bob") > 0


def test_he_walks_over_to_heal_a_badly_hurt_ally_and_leaves_a_scratch():
    def healer(by):
        return hurt(
            facing(wizard("cure_wounds"), apart=60, cal={"side": "red", "at": (0, 7)}), "cal", by
        )

    move, cast = turn(healer(9))
    assert (move["target"], cast["spell"], cast["target"]) == ("cal", "cure_wounds", "cal")
    assert not casts(healer(1))


@pytest.mark.parametrize(("by", "drinks"), [(2, False), (7, True), (10, False)])
def test_a_draught_is_drunk_when_it_is_needed_and_would_work(by, drinks):
    fight = hurt(facing({"doses": {"healing_draught": 1, "heartkill": 1}}), "ann", by)
    doses = [command["dose"] for command in turn(fight) if command["type"] == "use_dose"]
    assert doses == ["healing_draught"] * drinks


@pytest.mark.parametrize(("apart", "expected"), [(30, ["heal"]), (2, ["aim", "standard_attack"])])
def test_first_aid_is_given_when_no_foe_is_upon_him(apart, expected):
    fight = facing({"skills": ["heal"]}, apart=apart, cal={"side": "red", "at": (-2, 0)})
    assert types(hurt(fight, "cal", 7)) == expected


def test_a_gms_own_power_is_used_when_it_does_more_than_a_weapon():
    library = BUILT_IN.overlaid(msgspec.convert({"spell": {"vomit": VOMIT}}, Content))
    options = {"dice": "auto", "library": library}
    assert casts(duel({"spells": ["vomit"]}, options=options))[0]["spell"] == "vomit"
    assert not casts(duel({"spells": ["vomit"], "a": 5, "ws": 80}, options=options))


def random_fight(seed):
    random, creatures = Random(seed), BUILT_IN.all(Creature)
    casters = [id for id, creature in creatures.items() if creature.profile.mag]
    lores = sorted({spell.lore for spell in BUILT_IN.all(Spell).values()} & {*BUILT_IN.ids(Talent)})
    fight = Fight(dice="auto", seed=seed)
    for n in range(7):
        id = random.choice(casters if n < 4 else sorted(creatures))
        profile = msgspec.json.decode(msgspec.json.encode(creatures[id].profile))
        if n < 2:
            profile |= {"mag": 4, "talents": [lores[(2 * seed + n) % len(lores)]]}
        at = None if seed % 4 == 0 else (20 * (n % 2) + random.randrange(8), random.randrange(12))
        side = "town" if n == 6 else ("red", "blue")[n % 2]
        fight.send("join", who=f"{id} {n}", side=side, at=at, profile=profile, neutral=n == 6)
    fight.send("start")
    return fight.state


@pytest.mark.parametrize("seed", range(6))
def test_in_a_random_fight_of_casters_every_turn_ends_and_no_template_burns_a_friend(seed):
    state, actions, spells = random_fight(seed), 0, 0
    for seq in range(1, 400):
        if len(sides_left(state)) < 2:
            break
        action = bot.choose(state)
        actor = state.combatants[action.actor]
        events, state = decide(state, action, SeededDice(seed, seq))
        actions = 0 if action.tag == "end_turn" else actions + 1
        assert actions < 8, action
        spells += any(type(event) is SpellCast for event in events)
        if any(type(event) is TemplatePlaced for event in events):
            burnt = [e.who for e in events if type(e) is Damaged and e.cause == action.spell]
            assert all(are_enemies(actor, state.combatants[who]) for who in burnt)
    assert spells
