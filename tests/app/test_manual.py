"""The examples in the pages on the Python API and the command line."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["python.md", "maps.md", "odds.md"])
def test_the_python_examples_give_what_they_show(page):
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted) == (0, examples.count(">>> "))
    assert attempted


@pytest.mark.parametrize("page", ["command-line.md", "maps.md"])
def test_the_command_line_examples_print_what_they_show(tmp_path, page):
    (tmp_path / "ford.jsonl").write_text(blocks("command-line.md", "json")[0], encoding="utf-8")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "AFFRAY_STORE": "sqlite:fights.db",
    }
    session = "".join(blocks(page, "console"))
    examples = re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        printed = done.stdout + done.stderr
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
