"""The tests that lean most on libraries, at both ends of what pyproject.toml allows."""

import re
import sys
import tomllib

from packaging.requirements import Requirement
from packaging.version import Version

from platforms.programs import FOLDER, ROOT, copy_of_the_checkout, installed, output_of

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
TOOLS = re.findall(
    r"^(?:pytest|pytest-timeout|hypothesis|jsonschema)==.*",
    (ROOT / "requirements/test.txt").read_text(),
    re.MULTILINE,
)
TESTS = (
    *("tests/frozen", "tests/events/commands", "tests/events/store/test_contract.py"),
    *("tests/core/geometry", "tests/app/maps", "tests/app/statblocks/test_sheets.py"),
    *("tests/app/cli/test_demo.py", "tests/app/test_library.py"),
    *("tests/app/web/test_schemas.py", "tests/app/web/api/test_commands.py"),
    *("tests/app/web/api/test_health.py", "tests/app/web/dashboard/test_routes.py"),
    *("tests/workers/test_process_pool.py", "tests/workers/streams/test_command_worker.py"),
)


def lowest(declared):
    wanted = Requirement(declared)
    [floor] = [each.version for each in wanted.specifier if each.operator == ">="]
    extras = f"[{','.join(wanted.extras)}]" if wanted.extras else ""
    return f"{wanted.name}{extras}=={floor}"


def passes_the_tests(name, python, libraries, tmp_path):
    """As a wheel installs it, so a file that the package leaves out is missed here.

    Libraries must come as wheels too, since users have no compiler.
    """
    own = FOLDER / name / "bin/python"
    if not own.exists():
        output_of(python, "-m", "venv", FOLDER / name)
    source = copy_of_the_checkout(tmp_path / "source")
    output_of(own, "-m", "pip", "install", "--only-binary", ":all:", *libraries, *TOOLS)
    output_of(own, "-m", "pip", "install", "--no-deps", "--force-reinstall", source)
    output_of(own, "-m", "pip", "check")
    summary = output_of(own, "-m", "pytest", "-q", "--tb=short", *TESTS, cwd=source)
    return f"{output_of(own, '--version').strip()}: {summary.splitlines()[-1]}"


def test_the_lowest_declared_libraries(tmp_path, ran_on):
    libraries = [lowest(declared) for declared in PROJECT["dependencies"]]
    oldest = PROJECT["requires-python"].removeprefix(">=")
    python = sys.executable
    if sys.version_info[:2] != Version(oldest).release:
        python = installed("oldest-python", f"python={oldest}") / "python"
    ran_on(f"the lowest libraries, {passes_the_tests('lowest', python, libraries, tmp_path)}")


def test_the_newest_python_with_the_pinned_libraries(tmp_path, ran_on):
    python = installed("newest-python", "python") / "python"
    pins = ["--requirement", ROOT / "requirements/run.txt"]
    ran_on(passes_the_tests("newest", python, pins, tmp_path))
