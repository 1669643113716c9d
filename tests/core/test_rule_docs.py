"""The two pages on the rules stay true to the engine."""

import json
import re
from pathlib import Path

import pytest

from affray.core.content.weapons import WEAPONS
from affray.events.commands.parsing import keyword
from affray.events.refusal import Refusal
from tests.table import Fight

ROOT = Path(__file__).parents[2]
RULES = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
IDS = re.findall(r"\| ([A-Z]{3}-\d+(?:/[^|]+?)?) \|$", RULES, re.MULTILINE)


def found_in(folder, pattern):
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py")]
    return {found for text in texts for found in re.findall(pattern, text)}


def test_every_rule_on_the_page_is_named_by_a_test():
    names = " ".join(f"{name}_" for name in found_in("tests/core", r"def (test_\w+)"))
    assert len(IDS) > 100
    assert [rule for rule in IDS if f"_{keyword(rule)}_" not in names] == []


def test_every_rule_that_the_engine_cites_is_on_the_page():
    cited = found_in("core", r'"([A-Z]{3}-\d+(?:/[A-Z][\w !]+)?)"')
    assert cited - {*IDS, *(rule.partition("/")[0] for rule in IDS)} == set()


def test_no_rule_is_explained_by_the_id_of_another():
    prose = re.sub(r"`.*?`|\|[^|\n]+\|$", "", RULES, flags=re.MULTILINE)
    assert re.findall(r"[A-Z]{3}-\d+", prose) == []


def test_every_weapon_is_on_the_page():
    assert [name for name in WEAPONS if f"`{name}`" not in RULES] == []


def test_the_examples_of_rulings_play_as_one_fight():
    page = (ROOT / "docs/rulings.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```jsonl\n(.*?)```", page, re.DOTALL))
    (_, opening), *steps = re.findall(r"(?:# Refused: (\S+)\n)?(\{.*)", script)
    fight = Fight(**json.loads(opening)["options"])
    for refused_by, line in steps:
        command = json.loads(line)
        if refused_by:
            with pytest.raises(Refusal, match=f"^{refused_by}:"):
                fight.send(command.pop("type"), **command)
        else:
            fight.send(command.pop("type"), **command)
    assert (fight.prompt, fight.state.order) == (None, ("bandit 2", "chief"))
    ilse = fight.state.departed["ilse"]
    assert (ilse.alive, ilse.fate, ilse.fortune_points) == (True, 1, 0)
