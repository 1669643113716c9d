"""Other programs, each installed on first use: from conda-forge if it has them, else with apt."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Read now, because the tests change PATH.
_MICROMAMBA = shutil.which("micromamba")
FOLDER = Path(os.environ.get("AFFRAY_PLATFORMS") or Path(sys.prefix, "platforms")).absolute()


def installed(name: str, *packages: str) -> Path:
    """The folder that holds the programs of these packages."""
    return from_conda_forge(name, *packages) / "bin"


def from_conda_forge(name: str, *packages: str, platform: str = "") -> Path:
    """The folder that these packages are installed in."""
    prefix = FOLDER / name
    if not prefix.exists():
        if not _MICROMAMBA:
            pytest.fail(f"Install micromamba, or install {' and '.join(packages)} in {prefix}.")
        create = [_MICROMAMBA, "create", "--quiet", "--yes", "--channel", "conda-forge"]
        create += ["--platform", platform] if platform else []
        try:
            subprocess.run([*create, "--prefix", prefix, *packages], check=True)
        except BaseException:
            shutil.rmtree(prefix, ignore_errors=True)
            raise
    return prefix


def from_debian(program: str, *packages: str) -> str:
    """The path of a program that these packages of Debian's hold."""
    if not shutil.which(program) and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "--non-interactive", "apt-get"]
        if shutil.which(apt[0]):
            subprocess.run([*apt, "update", "-qq"])
            subprocess.run([*apt, "install", "-qq", "--no-install-recommends", *packages])
    return shutil.which(program) or pytest.fail(
        f"This needs {program}. On Debian: apt install {' '.join(packages)}"
    )


def output_of(*command, **options) -> str:
    """Of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr[-5000:]
    return done.stdout


def copy_of_the_checkout(folder: Path) -> Path:
    """With changes that are not committed, and without what git ignores."""
    listed = output_of("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
