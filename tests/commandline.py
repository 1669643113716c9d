"""The `affray` command, run as a real process."""

import doctest
import json
import os
import pty
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

AFFRAY = [sys.executable, "-m", "affray"]


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


def affray(*args, input="", status=None, **environment) -> Done:
    """Run it to the end. It must never show a traceback, and must exit with `status` if given."""
    done = subprocess.run(
        [*AFFRAY, *map(str, args)],
        input=input.encode() if isinstance(input, str) else input,
        env=os.environ | {"AFFRAY_DEBUG": "1"} | environment,
        capture_output=True,
        timeout=120,
        check=False,
    )
    out, err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in err, err
    assert status in (None, done.returncode), err
    return Done(done.returncode, out, err)


@contextmanager
def running(*args):
    """A process to talk to through its three pipes, as text."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*AFFRAY, *map(str, args)], encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def in_a_terminal(*args) -> str:
    """All that it sends to a colour terminal 80 columns wide."""
    screen, device = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm", "COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen([*AFFRAY, *map(str, args)], stdout=device, env=environment) as process:
        os.close(device)
        shown = b""
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    assert process.returncode == 0
    return shown.decode().replace("\r\n", "\n")


def check_session(session: str, folder: Path) -> None:
    """Run each `$ ` line of a manual's example in a shell. It must print what follows it."""
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "AFFRAY_STORE": "sqlite:fights.db",
    }
    examples = re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
        )
        printed = done.stdout + done.stderr
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def script(*commands) -> str:
    """JSON Lines. Text is taken as a line already."""
    lines = (c if isinstance(c, str) else json.dumps(c, ensure_ascii=False) for c in commands)
    return "".join(f"{line}\n" for line in lines)
