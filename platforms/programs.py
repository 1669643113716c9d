"""Other programs from conda-forge, each installed on first use in a folder of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Read now, because the tests change PATH.
_MICROMAMBA = shutil.which("micromamba")
FOLDER = Path(os.environ.get("AFFRAY_PLATFORMS") or Path(sys.prefix, "platforms")).absolute()


def installed(name: str, *packages: str) -> Path:
    """The folder that holds the programs of these packages."""
    programs = FOLDER / name / "bin"
    if not programs.exists():
        if not _MICROMAMBA:
            pytest.fail(f"Install micromamba, or put {' and '.join(packages)} in {programs}.")
        create = [_MICROMAMBA, "create", "--quiet", "--yes", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", programs.parent, *packages], check=True)
    return programs
