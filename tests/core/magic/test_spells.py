"""What each spell that is resolved in full does, worked out from its published numbers.

Ann casts, with Magic 2. Everyone has the usual test profile, so TB is 3 and a hit with Damage 3
takes as many Wounds as its die shows. A new spell of a known shape needs one row here.
"""

# ruff: noqa: E501 (a spell is one row)
from typing import NamedTuple

import pytest

from affray.core import effects
from affray.core.actions.swift_attack import attacks_of
from affray.core.blow import Blow
from affray.core.content.library import BUILT_IN
from affray.core.content.weapons import WEAPONS
from affray.core.context import Context
from affray.core.rules import attack, damage, flight, travel
from affray.events.commands import Start
from affray.events.content.records import Spell
from affray.events.refusal import Refusal
from affray.events.values import CHARACTERISTICS
from tests.core.magic import test_spells_of_arms, test_spells_of_harm, test_spells_of_the_mind
from tests.core.magic.casting import cast, caster


class Row(NamedTuple):
    aim: str
    """At a `foe`, a `friend`, a `point`, `nobody`, or `self` to look at the caster afterwards."""
    yards: float
    """The spell's range, and where Bob stands."""
    dice: str
    """Each die after the casting roll, in order: `purpose=face`, with `/target` for a test."""
    changes: dict
    """All that is then different about him. A condition has its rounds left."""
    bob: dict = {}
    fields: dict = {}


def hit(die, hits=1):
    return " ".join([f"location=60 damage={die}"] * hits)


TOUCH, FAIL = "hit=1/40", "willpower=39/38"
MAIL = {"armour": {"head": 2, "body": 2}}
HURT = {"carried": {"wounds": 2}}
UNDEAD, DAEMON = {"talents": ["undead"]}, {"kinds": ["daemon"]}
DAZZLED = {"ws": 30, "bs": 35, "ag": 22, "perception": 18}


def every_test(by):
    usual = {"ws": 40, "bs": 45, "s": 34, "t": 36, "ag": 32, "int": 28, "wp": 38, "fel": 26}
    usual |= {"perception": 28, "concealment": 32, "command": 26, "fear": 38}
    return {name: value + by for name, value in usual.items()}


# fmt: off
ROWS = {
    "magic_dart": Row("foe", 16, hit(4), {"wounds": 8}),
    "lightning_bolt": Row("foe", 36, hit(4), {"wounds": 6}),
    "fires_of_uzhul": Row("foe", 36, hit(4), {"wounds": 7, "burns": 5}),
    "radiant_gaze": Row("foe", 16, hit(4), {"wounds": 5}),
    "comet_of_sigmar": Row("foe", 24, hit(4), {"wounds": 5}),
    "water_blast": Row("foe", 36, f"{hit(4)} strength=35/34", {"wounds": 7, "prone": None, "to_hit": -10, "melee_on_him": 10}),
    "fire_ball": Row("foe", 48, hit(4, 2), {"wounds": 4, "burns": 8}),
    "fiery_blast": Row("foe", 48, f"amount=3 {hit(1, 3)}", {"wounds": 6, "burns": 6}),
    "silver_arrows_of_arha": Row("foe", 48, hit(4, 2), {"wounds": 8}, MAIL),
    "shadow_knives": Row("foe", 48, hit(4, 2), {"wounds": 4}, MAIL),
    "burning_blood": Row("foe", 24, hit(4, 2), {"wounds": 2}),
    "steal_life": Row("foe", 12, f"{FAIL} amount=5", {"wounds": 7}, MAIL),
    "purify": Row("foe", 48, "amount=5 willpower=38/38", {"wounds": 7}, DAEMON),
    "youths_bane": Row("foe", 12, f"{FAIL} amount=5", {"youths_bane": None, "s": 29, "t": 31, "sb": 2}),
    "curse": Row("foe", 24, "", {"curse": 8640, **every_test(-10)}),
    "curse_of_thorns": Row("foe", 36, "duration=4", {"curse_of_thorns": 4}),
    "vision_of_torment": Row("foe", 24, FAIL, {"vision_of_torment": 1, "stunned": 1, "melee_on_him": 20}),
    "silence": Row("foe", 24, FAIL, {"silence": 2}),
    "drop": Row("foe", 24, FAIL, {"weapon": None}),

    "sleep": Row("foe", 2.9, f"{TOUCH} {FAIL} duration=4", {"sleep": 4, "helpless": 4}),
    "shock": Row("foe", 2.9, f"{TOUCH} {FAIL}", {"shock": 2, "stunned": 2, "melee_on_him": 20}),
    "hand_of_dust": Row("foe", 2.9, f"{TOUCH} amount=5", {"wounds": 7}, MAIL),
    "destroy_undead": Row("foe", 2.9, f"{TOUCH} {hit(4)}", {"wounds": 3}, UNDEAD),
    "ill_fortune": Row("foe", 2.9, TOUCH, {"ill_fortune": 8640, **every_test(-2)}),

    "crows_feast": Row("point", 48, "damage=4", {"wounds": 10}, {"armour": {"head": 2}}),
    "lightning_storm": Row("point", 48, hit(4), {"wounds": 6}),
    "wind_of_death": Row("point", 48, "amount=5", {"wounds": 7}, MAIL),
    "ice_storm": Row("point", 48, f"{hit(4)} {FAIL}", {"wounds": 6, "ice_storm": 1, "stunned": 1, "melee_on_him": 20}),
    "geyser": Row("point", 24, f"{hit(4)} toughness=37/36 duration=3", {"wounds": 7, "at": (24, 4), "geyser": 3, "stunned": 3, "prone": None, "to_hit": -10, "melee_on_him": 30}, fields={"toward": (24, 9)}),
    "pillar_of_radiance": Row("point", 48, f"{hit(4)} agility=33/32 duration=3", {"wounds": 7, "pillar_of_radiance": 3, **DAZZLED, "concealment": 22}),
    "dazzling_brightness": Row("point", 36, "duration=3", {"dazzling_brightness": 3, **DAZZLED, "concealment": 22}),
    "blinding_light": Row("point", 48, "agility=33/32 duration=3", {"blinding_light": 3, "ws": 20, "bs": 0, "ag": 16, "m": 2, "concealment": 16, "perception": 0}),
    "armour_of_lead": Row("point", 48, "", {"armour_of_lead": 6, "ws": 30, "bs": 35, "ag": 22, "concealment": 22, "m": 3}),
    "daemonbane": Row("point", 48, FAIL, {"alive": False}, DAEMON),
    "banish_undead": Row("point", 48, hit(4), {"wounds": 6}, UNDEAD),
    "curse_of_the_albatross": Row("point", 48, "", {"curse_of_the_albatross": 6}),
    "sleep_of_death": Row("point", 24, f"{FAIL} duration=4", {"sleep_of_death": 4, "helpless": 4}),
    "thunderclap": Row("point", 48, "toughness=37/36", {"thunderclap": None, "stunned": None, "melee_on_him": 20}),
    "summer_heat": Row("anywhere", 30, "duration=3", {"summer_heat": 3, **every_test(-20)}),
    "breathe_fire": Row("anywhere", 12, f"{FAIL} {hit(4)}", {"wounds": 3, "burns": 9}),
    "word_of_pain": Row("nobody", 4, f"{hit(4)} {FAIL}", {"wounds": 3, "word_of_pain": 1, "helpless": 1}, MAIL),
    "soulfire": Row("nobody", 4, hit(4), {"wounds": 8}, MAIL),

    "cure_wounds": Row("friend", 2.9, "amount=4", {"wounds": 8}, HURT),
    "healing_hand": Row("friend", 2.9, "amount=4", {"wounds": 6}, HURT),
    "healing_of_hysh": Row("friend", 2.9, "", {"wounds": 4}, HURT),
    "blessing_of_healing": Row("friend", 2.9, "", {"wounds": 3, "blessing_of_healing": None}, HURT),
    "blessing_of_speed": Row("friend", 2.9, "", {"blessing_of_speed": 6, "ag": 37, "concealment": 37, "m": 5}),
    "blessing_of_fortitude": Row("friend", 2.9, "", {"blessing_of_fortitude": 6, "t": 41, "tb": 4, "tb_to_fire": 4, "wp": 43, "fear": 43}),
    "blessing_of_might": Row("friend", 2.9, "", {"blessing_of_might": 6, "ws": 45, "s": 39}),
    "bears_paw": Row("friend", 2.9, "", {"bears_paw": 6, "s": 54, "sb": 5}),
    "transmutation_of_the_unstable_mind": Row("friend", 2.9, "channelling=38/38 amount=3", {"insanity": 2}, {"insanity": 5}),

    "acceptance_of_fate": Row("ally", 12, "", {"acceptance_of_fate": 6, "talents": {"fearless"}}),
    "the_beast_unleashed": Row("ally", 12, "", {"the_beast_unleashed": None, "frenzied": None, "ws": 30, "s": 44, "sb": 4, "int": 18, "perception": 18, "wp": 48, "fear": 48}),
    "hearts_of_fire": Row("ally", 30, "", {"hearts_of_fire": 60, "fear": 58}),
    "sign_of_the_raven": Row("ally", 12, "", {"sign_of_the_raven": 2, "damage": 1}),
    "skill_of_combat": Row("ally", 24, "", {"skill_of_combat": 2, "ws": 50}),
    "shield_of_myrmidia": Row("ally", 24, "", {"shield_of_myrmidia": 6, "armour": 3}, MAIL),
    "inspired_leadership": Row("ally", 12, "", {"inspired_leadership": 12}),
    "bountiful_fortune": Row("ally", 24, "", {"bountiful_fortune": 6}),
    "heart_of_the_wolf": Row("ally", 24, "", {"heart_of_the_wolf": 6}),
    "howl_of_the_wolf": Row("ally", 24, "", {"howl_of_the_wolf": None}),
    "ulrics_gift": Row("friend", 2.9, "", {"ulrics_gift": 360, "talents": {"frenzy"}}),
    "martyr": Row("friend", 24, "", {"martyr": 6}),
    "good_fortune": Row("friend", 2.9, "", {"good_fortune": 6}),
    "blessed_weapon": Row("friend", 2.9, "", {"blessed_weapon": 360, "qualities": {"blade", "magical"}}),

    "aethyric_armour": Row("self", 9, "", {"aethyric_armour": 6, "armour": 2}),
    "armour_of_righteousness": Row("self", 9, "", {"armour_of_righteousness": 12, "armour": 1}),
    "guard_of_steel": Row("self", 9, "", {"guard_of_steel": 6, "melee_on_him": -10, "shot_on_him": -10}),
    "winters_chill": Row("self", 9, "", {"winters_chill": 6, "melee_on_him": -10}),
    "shield_of_aqshy": Row("self", 9, "duration=3", {"shield_of_aqshy": 18, "tb_to_fire": 5}),
    "shimmering_cloak": Row("self", 9, "", {"shimmering_cloak": 12, "concealment": 0}),
    "shadowcloak": Row("self", 9, "", {"shadowcloak": 12, "concealment": 52}),
    "stealth_of_ranald": Row("self", 9, "", {"stealth_of_ranald": 12, "concealment": 52}),
    "crown_of_fire": Row("self", 9, "", {"crown_of_fire": 12, "command": 46}),
    "blessing_of_protection": Row("self", 9, "", {"blessing_of_protection": 6}),
    "boon_of_chaos": Row("self", 9, "", {"boon_of_chaos": 6, "t": 46, "tb": 4, "tb_to_fire": 4}, fields={"choice": "t"}),
    "corpse_flesh": Row("self", 9, "", {"corpse_flesh": 6}),
    "dread_aspect": Row("self", 9, "", {"dread_aspect": 6, "talents": {"terrifying"}}),
    "face_of_death": Row("self", 9, "", {"face_of_death": 6, "talents": {"frightening"}}),
    "dismay_foe": Row("self", 9, "", {"dismay_foe": 2}),
    "quick_strike": Row("self", 9, "", {"quick_strike": 6, "a": 2}),
    "battle_fury": Row("self", 9, "", {"battle_fury": 12, "a": 2}),
    "stags_leap": Row("self", 9, "", {"stags_leap": 12, "m": 5}),
    "wings_of_heaven": Row("self", 9, "", {"wings_of_heaven": 12, "flight": 12, "fly": 6}),
    "wings_of_the_falcon": Row("self", 9, "", {"wings_of_the_falcon": 12, "flight": 12, "fly": 4}),
    "earth_gate": Row("self", 9, "", {"at": (0, 48)}, fields={"at": (0, 48)}),
    "hammer_of_sigmar": Row("self", 9, "", {"hammer_of_sigmar": 6, "qualities": {"blade", "impact", "magical"}}),
    "claws_of_fury": Row("self", 9, "", {"claws_of_fury": 12, "a": 2, "ws": 50, "weapon": "SB+0", "qualities": {"fast"}}),
    "reaping_scythe": Row("self", 9, "", {"reaping_scythe": 2, "ws": 50, "weapon": "5", "qualities": {"fast", "magical"}}),
    "flaming_sword_of_rhuin": Row("self", 9, "", {"flaming_sword_of_rhuin": 2, "a": 2, "weapon": "4", "qualities": {"impact", "magical", "flaming"}}),
    "dark_hand_of_destruction": Row("self", 9, "", {"dark_hand_of_destruction": 2, "to_hit": 10, "weapon": "7", "qualities": {"armour_piercing", "magical"}}),
}
# fmt: on


def numbers(fight, who):
    """What the rules would make of him now."""
    ctx = Context(fight.state.copy(), Start(), dice=None)
    state, one = ctx.state, ctx.combatant(who)
    other = ctx.combatant("ann" if who == "bob" else "bob")
    held = next(iter(one.held), None)
    blow = attack.blow_with(one, other, held, "standard_attack")
    attack.apply_weapon_effects(ctx, blow)

    def test(characteristic, *tags):
        return max(0, ctx.target_number("test", one, characteristic, tags=tags).value)

    def on_him(weapon):
        theirs = Blow(attacker=other, target=one, weapon=WEAPONS[weapon], action="standard_attack")
        return effects.modified(state, one, "to_be_hit", theirs)

    weapon = f"{'SB+' * blow.weapon.plus_sb}{blow.weapon.damage}" if held else None
    return {
        **{name: test(name) for name in CHARACTERISTICS},
        **{"perception": test("int", "skill:perception"), "command": test("fel", "skill:command")},
        **{"concealment": test("ag", "skill:concealment"), "fear": test("wp", "fear")},
        **{
            "sb": effects.bonus_of(state, one, "s"),
            "tb": damage.protection(ctx, one, "body")[0].value,
        },
        "tb_to_fire": damage.protection(ctx, one, "body", ("fire",))[0].value,
        **{"a": attacks_of(state, one), "m": travel.movement(ctx, one)},
        **{"fly": flight.flying_movement(state, one, True), "at": one.at},
        **{"armour": damage.armour_points(ctx, one, "body"), "weapon": weapon},
        "qualities": {*blow.weapon.qualities} - {"conjured", "bodily"} if held else {"blade"},
        **{name: effects.modified(state, one, name, blow) for name in ("to_hit", "damage")},
        **{"melee_on_him": on_him("dagger"), "shot_on_him": on_him("bow")},
        **{"wounds": one.wounds, "burns": one.burns, "insanity": one.insanity, "alive": one.alive},
        "talents": effects.index_of(state, one).talents,
        **{condition.name: condition.rounds for condition in one.conditions},
    }


def scene(row, yards):
    side = "red" if row.aim in ("friend", "ally") else "blue"
    aimed = {"foe": "target", "friend": "target", "point": "at", "anywhere": "at"}.get(row.aim)
    fields = {aimed: "bob" if aimed == "target" else (yards, 0)} if aimed else {}
    return caster(bob=row.bob | {"side": side}, apart=yards), fields | row.fields


@pytest.mark.parametrize("spell", ROWS)
def test_a_spell_does_what_its_numbers_say_and_nothing_else(spell):
    row = ROWS[spell]
    fight, fields = scene(row, row.yards)
    who, dice, rolls = "ann" if row.aim == "self" else "bob", {}, []
    for purpose, _, rest in (die.partition("=") for die in row.dice.split()):
        face, _, target = rest.partition("/")
        dice.setdefault(purpose, []).append(int(face))
        rolls.append(f"{purpose} {target}".strip())
    before = numbers(fight, who)
    assert cast(fight, spell, dice, **fields).rolls[1:] == rolls
    assert numbers(fight, who) == before | row.changes


@pytest.mark.parametrize(
    "spell", [id for id, row in ROWS.items() if row.aim in ("foe", "friend", "point")]
)
def test_a_spell_reaches_no_further_than_its_range(spell):
    fight, fields = scene(ROWS[spell], ROWS[spell].yards + 0.1)
    with pytest.raises(Refusal, match="out of"):
        fight.send("cast", spell=spell, **fields)


@pytest.mark.parametrize("spell", [id for id, row in ROWS.items() if row.aim == "ally"])
def test_a_spell_on_allies_leaves_out_one_who_is_further_away(spell):
    fight, _ = scene(ROWS[spell], ROWS[spell].yards + 0.1)
    cast(fight, spell)
    assert (spell in fight.conditions("ann"), fight.conditions("bob")) == (True, set())


def test_every_spell_that_is_called_full_has_a_row_or_a_test_of_its_own():
    modules = test_spells_of_arms, test_spells_of_harm, test_spells_of_the_mind
    tests = " ".join(
        f"{name}_" for each in modules for name in vars(each) if name.startswith("test_")
    )
    full = [id for id, spell in BUILT_IN.all(Spell).items() if spell.automation == "full"]
    assert [id for id in full if id not in ROWS and f"_{id}_" not in tests] == []
    assert len(full) > 100
