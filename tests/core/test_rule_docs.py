"""The page of rules stays true to the engine."""

import re
from pathlib import Path

from affray.core.content.weapons import WEAPONS
from affray.events.commands.parsing import keyword

ROOT = Path(__file__).parents[2]
RULES = (ROOT / "docs/reference/rules.md").read_text(encoding="utf-8")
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
