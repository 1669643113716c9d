"""The examples in the pages on programming, the Python API and the command line."""

import doctest
import json
import re
from pathlib import Path

import pytest

import affray
from tests.commandline import check_session

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def test_the_python_examples_give_what_they_show():
    examples = "\n".join(blocks("python.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted) == (0, examples.count(">>> "))
    assert attempted


def test_the_script_about_prompts_and_rulings_plays_as_one_fight():
    script = "".join(blocks("programming.md", "jsonl"))
    (_, opening), *steps = re.findall(r"(?:# Refused: (\S+)\n)?(\{.*)", script)
    with affray.connect("sqlite::memory:") as fights:
        fight = fights.open(**json.loads(opening)["options"])
        for refused_by, line in steps:
            if refused_by:
                with pytest.raises(affray.Refusal, match=f"^{refused_by}:"):
                    fight.send(line)
            else:
                fight.send(line)
        wounds = [fight.state["combatants"][f"bandit {n}"]["wounds"] for n in (1, 2)]
        assert (fight.state["prompt"], wounds) == (None, [7, 9])


def test_the_command_line_examples_print_what_they_show(tmp_path):
    (tmp_path / "ford.jsonl").write_text(blocks("programming.md", "json")[0], encoding="utf-8")
    session = "".join(blocks("programming.md", "console") + blocks("command-line.md", "console"))
    check_session(session, tmp_path)
