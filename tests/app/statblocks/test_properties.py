import json
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from affray.core.content.weapons import WEAPONS
from affray.events.commands.parsing import read_command
from affray.events.profile import Armour, Profile
from affray.events.values import CHARACTERISTICS
from affray.statblocks import read_stat_blocks
from tests.app.statblocks.examples import MAIN, NUMBERS, SECONDARY, SMALL_NUMBERS, with_lines
from tests.app.statblocks.test_nested_json import SHAPES
from tests.app.statblocks.writing import HEADINGS, LAYOUTS

QUICK = settings(max_examples=15, derandomize=True, deadline=None, database=None)
NAMES = [
    "Eel Catcher",
    "Żółty Węgorz",
    "Père Anguille",
    "Großer Aal",
    "Wader, Old",
    "Guard A",
    "Eel 7",
]
SAVED_AS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")]
DEBRIS = st.sampled_from(
    [*'\n\t ,;:|"()[]{}%+-—*#.\\09Aa\0é²', "WS", "Skills:", "Head", "<td>", "&#0;"]
)


def some(*names):
    return st.lists(st.sampled_from(names), unique=True, max_size=3).map(tuple)


small = st.integers(0, 9)
profiles = st.builds(
    Profile,
    name=st.sampled_from(NAMES),
    **dict.fromkeys(CHARACTERISTICS, st.integers(0, 100)),
    **dict.fromkeys(("a", "sb", "tb", "m", "mag", "insanity", "fate"), small),
    w=st.integers(1, 99),
    fly=st.none() | st.integers(1, 20),
    skills=some("row", "swim", "read_write").map(lambda skills: ("dodge_blow", *skills)),
    mastery=st.sampled_from([{}, {"dodge_blow": 10}, {"dodge_blow": 20}]),
    talents=some("flier", "natural_weapons", "resistance_to_magic", "scales_2"),
    armour=st.builds(Armour, small, small, small, small),
    weapons=some(*WEAPONS),
)
casts = st.lists(profiles, min_size=1, max_size=3)
headings = st.sampled_from([text.split() for text in HEADINGS.values()])


@pytest.mark.parametrize("layout", LAYOUTS)
@QUICK
@given(cast=casts, headings=headings, saved_as=st.sampled_from(SAVED_AS))
def test_written_profiles_read_back_the_same(layout, cast, headings, saved_as):
    written = LAYOUTS[layout](cast, headings)
    if isinstance(written, str):
        written = written.replace("\n", saved_as[1]).encode(saved_as[0])
    reading = read_stat_blocks(written)
    # Whether the points include Scales is inferred, not written.
    as_written = [replace(one, armour_includes_scales=False) for one in reading.profiles]
    assert (reading.problems, as_written) == ((), cast)


@pytest.mark.parametrize("layout", ["book", "pdf", "markdown", "notes", "csv", "tsv"])
def test_a_lost_number_never_moves_another_into_its_place(layout):
    cast = [with_lines("Armour Points: Body 6").profile] * 2
    text = LAYOUTS[layout](cast, HEADINGS["English"].split())
    lost = list(re.finditer(r"\b\d\d%?[,\t]?", text))
    assert len(lost) == 18
    for number in lost:
        reading = read_stat_blocks(text[: number.start()] + text[number.end() :])
        assert (list(reading.profiles), bool(reading.problems)) == (cast[:1], True)


@pytest.mark.parametrize("layout", LAYOUTS)
@QUICK
@given(
    cast=casts,
    headings=headings,
    random=st.randoms(use_true_random=False),
    debris=st.lists(DEBRIS, min_size=1),
)
def test_damage_gives_a_message_or_a_profile_that_can_join(layout, cast, headings, random, debris):
    damaged = LAYOUTS[layout](cast, headings)
    for piece in debris:
        at = random.randrange(len(damaged))
        piece = piece if isinstance(damaged, str) else piece.encode()
        damaged = damaged[:at] + piece + damaged[at + random.randrange(4) :]
    reading = read_stat_blocks(damaged)
    assert reading.entries or reading.problems
    for entry in msgspec.json.decode(msgspec.json.encode(reading))["entries"]:
        join = read_command(
            {"type": "join", "who": entry["name"], "side": "fen", "profile": entry["profile"]}
        )
        assert join.profile in reading.profiles


def reported(reading):
    """All that `affray profile --json` prints."""
    entries = [(e.profile, e.derived, e.not_understood) for e in reading.entries]
    return msgspec.json.encode([entries, reading.problems, reading.skipped]).decode().lower()


STRANGER = "Zyxqua"
RICH_BLOCK = f"""# Fen Folk

Old Goblin
Race: Goblin Age: 9
{MAIN}
Starting 21 22 33 34 25 16 27 18
Current {NUMBERS}
{SECONDARY}
{SMALL_NUMBERS}
Skills: Swim (S), Trade (Cook) +10%
Skills: Arcane Lore (Fire), Scales (2)
Spells: Lore of Fire: Magic Dart (CN 6)
Special Rules:
• Regeneration: It mends.
Armour: Light Armour (Leather Jack), Shield
Armour Points: Head 0, Arms 1, Body 1, Legs 0
Weapons: Hand Weapon (Axe) or Spear, Pair of Pistols, Gaff (SB+1 damage, Slow, Range 2/4), Claws
net, a few pennies
Trappings: Rope
"""


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"xlsx", "json"}))
@QUICK
@given(cast=casts, headings=headings, random=st.randoms(use_true_random=False))
def test_a_word_put_anywhere_is_used_or_reported(layout, cast, headings, random):
    text = LAYOUTS[layout](cast, headings)
    at = random.choice([gap.end() for gap in re.finditer(r"[ \n]", text)])
    reading = read_stat_blocks(text[:at] + STRANGER + random.choice(" \n") + text[at:])
    assert reading.problems or STRANGER.lower() in reported(reading)


@pytest.mark.parametrize("after", [" ", ", ", "\n", ": "])
def test_a_word_put_anywhere_in_a_block_of_every_kind_of_line_is_used_or_reported(after):
    assert read_stat_blocks(RICH_BLOCK).problems == ()
    lost = []
    for gap in re.finditer(r"[ \n(]", RICH_BLOCK):
        text = RICH_BLOCK[: gap.end()] + STRANGER + after
        reading = read_stat_blocks(text + RICH_BLOCK[gap.end() :])
        if not reading.problems and STRANGER.lower() not in reported(reading):
            lost.append(text[-40:])
    assert lost == []


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


@pytest.mark.parametrize("shape", SHAPES)
@QUICK
@given(
    random=st.randoms(use_true_random=False),
    label=st.sampled_from(["name", "extra", "weapons", "talents", "armour", "details", "value"]),
    value=st.sampled_from([STRANGER, [STRANGER], {"name": STRANGER}, [{"text": STRANGER}]]),
)
def test_a_value_put_anywhere_in_json_is_used_or_reported(shape, random, label, value):
    document = json.loads(json.dumps(SHAPES[shape]))
    place = random.choice(list(containers(document)))
    if isinstance(place, dict):
        place[label] = value
    else:
        place.append(value)
    reading = read_stat_blocks(json.dumps(document))
    assert reading.problems or STRANGER.lower() in reported(reading)
