"""The docs say what the code does."""

import doctest
import re
from pathlib import Path

import msgspec

from affray.events.catalogue import COMMANDS, EVENTS
from affray.events.commands.parsing import read_command
from affray.events.values import DIE_SIDES
from docs import generate
from docs.generate.messages import examples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *generate.PAGES]


def text_of(page):
    return page.read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_generated_parts_are_up_to_date():
    pages = {page: text_of(page) for page in PAGES if "<!-- generated" in text_of(page)}
    assert pages
    stale = [page.name for page, text in pages.items() if text != generate.regenerated(text)]
    assert stale == [], "run python -m docs.generate"


def test_every_command_and_event_has_a_valid_example():
    commands, events = examples("commands"), examples("events")
    assert {read_command(line).tag for line in commands.values()} == COMMANDS.keys()
    assert events.keys() == EVENTS.keys()
    for tag, line in events.items():
        written_again = msgspec.json.encode(msgspec.json.decode(line, type=EVENTS[tag]))
        assert msgspec.json.decode(written_again) == msgspec.json.decode(line)


def test_every_purpose_of_a_die_is_listed():
    page = text_of(ROOT / "docs/reference/commands.md")
    section = page.partition("## Dice")[2].partition("## Limits")[0]
    assert [purpose for purpose in DIE_SIDES if f"`{purpose}`" not in section] == []


def test_the_rule_that_the_architecture_quotes_is_the_real_one():
    [quoted] = re.findall(r"```python\n(.*?)```", text_of(ROOT / "docs/architecture.md"), re.DOTALL)
    assert quoted in text_of(ROOT / "core/actions/grappling.py")


def test_every_source_file_that_the_docs_name_exists():
    page = "".join(map(text_of, PAGES))
    named = re.findall(r"`((?:app|core|events|projections|workers)/[\w/.]*)`", page)
    assert len(named) > 20
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_fight_in_the_readme_runs_as_shown():
    [fight] = re.findall(r"```pycon\n(.*?)```", text_of(PAGES[0]), re.DOTALL)
    test = doctest.DocTestParser().get_doctest(fight, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
    assert (failed, attempted > 5) == (0, True)


def test_the_readme_lists_every_page():
    readme = text_of(PAGES[0])
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in readme] == []
