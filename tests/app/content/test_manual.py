"""The pages on content: every example runs, and every word is explained."""

import re
from pathlib import Path
from typing import get_args

import affray
from affray.core.content.library import BUILT_IN
from affray.core.effects import facts
from affray.events.content.records import Creature
from affray.events.content.vocabulary import Ability, Moment, Selector
from tests.commandline import check_session

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/content.md").read_text("utf-8")


def test_the_examples_give_what_they_show_in_the_order_of_the_page(tmp_path):
    file_names = iter(re.findall(r"Save this as `(.+?)`", PAGE))
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL):
        if language == "toml":
            (tmp_path / next(file_names)).write_text(text, "utf-8")
        else:
            check_session(text, tmp_path)
    assert (tmp_path / "troll.toml").read_bytes() == (ROOT / "examples/troll.toml").read_bytes()


def test_the_examples_do_what_their_summaries_say():
    troll, frost = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    with affray.connect("sqlite::memory:") as fights:
        fights.content.add({"troll.toml": troll, "frost.toml": frost})
        ford = fights.open("ford")
        ford.send("join", bestiary="river troll", who="troll", side="a", at=[0, 0], initiative=40)
        ford.send("join", bestiary="sellsword", who="hunter", side="b", at=[1, 0], initiative=20)
        ford.send(
            "amend", who="hunter", profile={"talents": ["Troll Hunter"], "weapons": ["Rime Axe"]}
        )
        ford.send("start")
        ford.send(
            "cast",
            actor="troll",
            spell="vomit",
            target="hunter",
            dice={"location": 60, "damage": 5},
        )
        ford.send("end_turn", actor="troll")
        ford.send("ready", actor="hunter", weapon="rime_axe")
        dice = {"hit": 10, "damage": 4, "toughness": 90}
        after = ford.send("standard_attack", actor="hunter", target="troll", dice=dice).state[
            "combatants"
        ]
    assert after["hunter"]["wounds"] == 13 - (5 + 4 - 3)
    assert after["troll"]["wounds"] == 26 - (4 + 3 + 1 + 2 - 4)
    assert after["troll"]["conditions"] == ["chilled"]


def test_the_page_counts_the_bestiary():
    assert f"comes with {len(BUILT_IN.ids(Creature))} creatures" in PAGE


def test_the_reference_explains_every_word():
    page = (ROOT / "docs/reference/content.md").read_text("utf-8")
    sections = {part.partition("\n")[0]: part for part in page.split("\n## ")}
    words = {
        "Selectors": get_args(Selector),
        "Abilities": get_args(Ability),
        "Moments": get_args(Moment),
        "Facts": [*facts.OF_HIM, *facts.OF_HIM_BY_NAME, *facts.OF_A_BLOW, *facts.OF_A_BLOW_BY_NAME],
    }
    for section, known in words.items():
        assert [w for w in known if not re.search(f"`{w}[`:]", sections[section])] == []
