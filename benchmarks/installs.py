"""Affray as it is here, and as it was at another commit."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "d59663b"
_KEPT_IN = ROOT / ".venv" / "against"


class Install(NamedTuple):
    name: str
    python: str


HERE = Install("this checkout", sys.executable)


def install(commit_or_folder: str) -> Install:
    """Each commit is set up by its own `./run`, with its own libraries, and kept for next time."""
    if Path(commit_or_folder, "run").is_file():
        folder = Path(commit_or_folder).resolve()
        name = _short_name("HEAD", folder) or folder.name
    else:
        name = _short_name(commit_or_folder, ROOT)
        if not name:
            raise SystemExit(
                f"There is no commit {commit_or_folder} in this clone. "
                "Fetch it, or give --against another commit or the folder of a checkout."
            )
        if not (folder := _KEPT_IN / name).exists():
            _unpack(name, folder)
    subprocess.run([folder / "run", "--version"], stdout=subprocess.DEVNULL, check=True)
    return Install(name, str(folder / ".venv" / "bin" / "python"))


def _short_name(commit: str, clone: Path) -> str:
    ask = ["git", "rev-parse", "--short", "--verify", "--quiet", f"{commit}^{{commit}}"]
    return subprocess.run(ask, cwd=clone, capture_output=True, text=True).stdout.strip()


def _unpack(commit: str, folder: Path) -> None:
    unfinished = folder.with_suffix(".part")
    unfinished.mkdir(parents=True, exist_ok=True)
    files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", unfinished], input=files, check=True)
    unfinished.rename(folder)
