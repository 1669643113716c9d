"""The versions that `./run` installs."""

import re
import tomllib
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def pins(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    pairs = [re.fullmatch(r"([\w.-]+)==([\w.]+)(; .+)?", line) for line in lines if line[:1] != "#"]
    assert all(pairs), f"{name} holds something other than name==version"
    return {canonicalize_name(pair[1]): pair[2] for pair in pairs}


def test_the_pins_satisfy_every_declared_dependency():
    pinned = pins("run.txt")
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(text)
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


def test_whatever_a_pinned_package_always_needs_is_pinned_too():
    pinned = pins("run.txt") | pins("test.txt") | pins("bench.txt")
    assert needs_of(pinned, lambda marker: marker is None) <= pinned.keys()


def test_what_only_windows_needs_is_pinned_too():
    pinned = pins("run.txt")
    windows = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "extra": ""}
    assert needs_of(pinned, lambda marker: marker and marker.evaluate(windows)) <= pinned.keys()


def needs_of(pinned, applies):
    installed = [each for each in distributions() if canonicalize_name(each.name) in pinned]
    needs = [Requirement(text) for each in installed for text in each.requires or ()]
    return {canonicalize_name(need.name) for need in needs if applies(need.marker)}
