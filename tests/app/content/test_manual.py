"""The pages on content: every example runs, and every word is explained."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from affray.core.content.library import BUILT_IN
from affray.core.effects import facts
from affray.events.content.records import Creature
from affray.events.content.vocabulary import Ability, Moment, Selector

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/content.md").read_text("utf-8")


def run_in_a_shell(session):
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        printed = done.stdout + done.stderr
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_examples_give_what_they_show_in_the_order_of_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFRAY_STORE", "sqlite:fights.db")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    file_names, names = iter(re.findall(r"Save this as `(.+?)`", PAGE)), {}
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL):
        if language == "toml":
            Path(next(file_names)).write_text(text, "utf-8")
        elif language == "console":
            run_in_a_shell(text)
        else:
            test = doctest.DocTestParser().get_doctest(text, names, "content.md", None, 0)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False) == (0, text.count(">>> "))
            names = test.globs
    names["fights"].close()
    assert Path("troll.toml").read_bytes() == (ROOT / "examples/troll.toml").read_bytes()


def test_the_page_counts_the_bestiary():
    assert f"comes with {len(BUILT_IN.ids(Creature))} creatures" in PAGE


def test_the_reference_explains_every_word():
    page = (ROOT / "docs/content-reference.md").read_text("utf-8")
    sections = {part.partition("\n")[0]: part for part in page.split("\n## ")}
    words = {
        "Selectors": get_args(Selector),
        "Abilities": get_args(Ability),
        "Moments": get_args(Moment),
        "Facts": [*facts.OF_HIM, *facts.OF_HIM_BY_NAME, *facts.OF_A_BLOW, *facts.OF_A_BLOW_BY_NAME],
    }
    for section, known in words.items():
        assert [w for w in known if not re.search(f"`{w}[`:]", sections[section])] == []
