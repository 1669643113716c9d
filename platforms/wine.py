"""A Windows machine, as near as Wine comes: cmd.exe, a Windows Python, and its wheels."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

from packaging.requirements import Requirement

from platforms.programs import FOLDER, ROOT, from_conda_forge, from_debian, output_of
from tests.waiting import eventually

PYTHON = "3.12"
_PREFIX = FOLDER / "wine-prefix"
_WHEELS = FOLDER / "windows-wheels"
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """Use it as a context manager. A command line is given as it would be typed in cmd.exe."""

    def __init__(self, folder: Path):
        self.wine = from_debian("wine", "wine", "wine64")
        python = from_conda_forge("windows-python", f"python={PYTHON}", platform="win-64")
        # Wine 8 crashes in these two, and Python has other ways to do their work.
        (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)
        (python / "Lib/sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
        _download_wheels()
        self.folder = folder
        self.env = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(_PREFIX),
            "WINEDEBUG": "-all",
            # No debugger to wait for after a crash, and the real C library, which numpy needs.
            "WINEDLLOVERRIDES": "winedbg.exe=d;ucrtbase=n,b",
            "WINEPATH": f"{on_windows(python)};{on_windows(python / 'Library/bin')}",
            "PIP_NO_INDEX": "1",
            "PIP_NO_COMPILE": "0",  # pip reads this as `compile = 0`, which saves a minute.
            "PIP_FIND_LINKS": _WHEELS.as_uri().replace("file://", "file:///Z:"),
        }

    def __enter__(self):
        _PREFIX.mkdir(exist_ok=True)
        # Wine's own services start here, or they would hold the first command's pipes open.
        quiet = {"env": self.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run([self.wine, "winecfg", "-v", "win10"], check=True, **quiet)
        return self

    def __exit__(self, *_):
        subprocess.run(["wineserver", "--kill"], env=self.env)  # That of our own prefix alone.

    def run(self, line: str, **env: str) -> subprocess.CompletedProcess[str]:
        options = {"input": "", "capture_output": True, "encoding": "utf-8", "errors": "replace"}
        return subprocess.run(self._cmd(line), cwd=self.folder, env=self.env | env, **options)

    def output_of(self, line: str, **env: str) -> str:
        done = self.run(line, **env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def console(self, line: str, **env: str):
        """Run it in a console, which Wine draws on a terminal."""
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(ours, (50, 200))  # Wide enough for the GM's link.
        os.set_blocking(ours, False)
        # Ctrl-C ends Wine's cmd.exe. Were that the terminal's owner, the rest would be hung up on.
        shell = ["sh", "-c", 'trap : INT; "$@"; exec sleep 60', "sh"]
        command = ["setsid", "--ctty", *shell, *self._cmd(line)]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with subprocess.Popen(command, cwd=self.folder, env=self.env | env, **streams) as process:
            try:
                yield Console(ours, process)
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)

    def _cmd(self, line: str) -> list[str]:
        """Wine would put backslashes before the quotes in an argument, so it goes in a file."""
        script = self.folder / f"typed-{abs(hash(line))}.cmd"
        script.write_text(f"@{line}\r\n")  # With no `call`, in which Wine loses the exit status.
        return [self.wine, "cmd", "/c", script.name]


class Console:
    def __init__(self, terminal: int, process: subprocess.Popen):
        self._terminal = terminal
        self._drawn = b""
        self.process = process

    @property
    def text(self) -> str:
        """All that it has shown."""
        while select.select([self._terminal], [], [], 0)[0]:
            with suppress(BlockingIOError):
                self._drawn += os.read(self._terminal, 65536)
        drawn = self._drawn.decode(errors="replace").replace("\x1b[1C", " ")
        return _ESCAPES.sub("", drawn)

    def shows(self, pattern: str) -> re.Match:
        with suppress(AssertionError):
            eventually(lambda: re.search(pattern, self.text) or self.process.poll() is not None)
        found = re.search(pattern, self.text)
        assert found, self.text
        return found

    def press_ctrl_c(self) -> None:
        os.write(self._terminal, b"\x03")


def _download_wheels() -> None:
    """With this machine's pip, so that the one in Wine needs no network settings."""
    lines = (ROOT / "requirements/run.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    there = {"sys_platform": "win32", "python_version": PYTHON}
    wanted = [f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(there)]
    stamp = _WHEELS / "pins.txt"
    if not stamp.exists() or stamp.read_text().split() != wanted:
        for_windows = ("--platform", "win_amd64", "--python-version", PYTHON, "--no-deps")
        output_of(sys.executable, "-m", "pip", "download", *for_windows, "-d", _WHEELS, *wanted)
        stamp.write_text("\n".join(wanted))
