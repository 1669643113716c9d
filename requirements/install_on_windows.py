"""What run.cmd does first: install Affray into .venv, unless what is there is current."""

import msvcrt
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe"
PINS = ROOT / "requirements" / "run.txt"
PIP = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")

# Each part of the set-up: what to say, its command, and what it is installed again for.
PARTS = {
    "venv": (
        "making .venv",
        (sys.executable, "-m", "venv", "--clear", VENV),
        ascii((sys.base_prefix, sys.version_info[:2])).encode(),
    ),
    "libraries": (
        "installing the libraries into .venv, which takes a minute or two",
        (*PIP, "--requirement", PINS),
        PINS.read_bytes(),
    ),
    # Not the strict tree of links that ./run makes, since Windows lets few users make links.
    "affray": (
        "linking affray into .venv",
        (*PIP, "--no-deps", "--no-build-isolation", "--editable", "."),
        # Of all that is in .venv, only this link has to be made again after a move.
        ascii(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes(),
    ),
}


def say(message: str) -> None:
    print(f"run: {message}", file=sys.stderr, flush=True)


def lock(descriptor: int) -> None:
    """Make a second run.cmd wait. The lock lasts as long as the descriptor, so a kill frees it."""
    while True:
        with suppress(OSError):  # Each try gives up after ten seconds.
            return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)


def install(part: str) -> bool:
    message, command, basis = PARTS[part]
    stamp, fingerprint = VENV / f"{part}.stamp", sha256(basis).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return True
    say(message)
    stamp.unlink(missing_ok=True)
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        return False
    stamp.write_text(fingerprint)
    return True


def main() -> int:
    with Path(__file__).open("rb", buffering=0) as this_file:
        this_file.seek(2**30)  # Far past its end, since nobody can read what is locked.
        lock(this_file.fileno())
        if all(map(install, PARTS)):
            return 0
    say("That failed, for the reason above. If Affray is running, stop it. Then run this again.")
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
