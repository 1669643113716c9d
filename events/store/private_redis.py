"""A Redis of the data folder's own, started by its first user and stopped by its last.

Three file locks keep the books, because the kernel frees a lock even after kill -9:
`turn` is held while starting or stopping, `users` is shared by the processes that use the
server, and `server` is held by the server itself for as long as it lives.
"""

import atexit
import fcntl
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote
from zlib import crc32

from affray.events.store.append_only_files import AppendOnlyFiles
from affray.events.store.errors import StoreFull, StoreUnreachable
from affray.events.store.redis_programs import Program, Release, find_server

_LONGEST_SOCKET_PATH = 100
_PATIENCE_SECONDS = 120
_LOG = "redis.log"
_LEAST_ROOM = 1024 * 1024  # Redis takes back a write that did not fit, which frees a little.
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-use-rdb-preamble": "no",  # Or only this program and its successors could read the data.
    "save": "",
    "maxmemory-policy": "noeviction",
}


class PrivateRedis:
    """This process's share in the server of one folder."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder = folder
        self._notify = notify
        self._files = AppendOnlyFiles(folder)
        self._program: Program | None = None
        self._owner = os.getpid()
        self._child: subprocess.Popen[bytes] | None = None
        folder.mkdir(mode=0o700, exist_ok=True)
        with self._turn():
            self._socket = _socket_path(folder)
            self.url = f"unix://{quote(os.fsencode(self._socket))}"
            self._share = self._lock_file("users")
            fcntl.flock(self._share, fcntl.LOCK_SH)
            atexit.register(self.release)
            self._start_if_dead()

    def wait_until_ready(self) -> None:
        """Also starts the server again if it has died."""
        with self._turn():
            if self._share.closed:
                raise StoreUnreachable("This store has been closed. Open it again.")
            deadline, started = time.monotonic() + _PATIENCE_SECONDS, False
            while self._ask(b"PING") != b"+PONG\r\n":
                if time.monotonic() > deadline or (started and not self._is_alive()):
                    raise self.full_disk() or self._did_not_start()
                started = started or self._start_if_dead()
                time.sleep(0.002)
            if self._program and self._files.snapshot():
                self._rewrite_as_commands(deadline)

    def full_disk(self) -> StoreFull | None:
        """The error to give if the server has died for want of space, as far as can be told."""
        with suppress(OSError):
            if "No space left" in self._log() or shutil.disk_usage(self._folder).free < _LEAST_ROOM:
                return StoreFull(f"The disk that holds {self._folder} is full. Free some space.")
        return None

    def release(self) -> None:
        """Give up this share, and stop the server if it was the last."""
        atexit.unregister(self.release)
        if self._share.closed or os.getpid() != self._owner:
            return
        with suppress(OSError), self._turn():
            self._share.close()
            if self._is_free("users"):
                self._stop()
        if not self._folder.exists():  # The folder was deleted, with its locks and its socket.
            self._share.close()
            if self._child:
                self._child.kill()
                self._child.wait()

    def _stop(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._is_alive() and time.monotonic() < deadline:
            self._ask(b"SHUTDOWN NOSAVE")
            time.sleep(0.002)
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(timeout=1)

    def _start_if_dead(self) -> bool:
        with self._lock_file("server") as life:
            if not _try_lock(life):
                return False
            self._mend_files()
            self._program = self._choose_program()
            settings = _SETTINGS | {"unixsocket": str(self._socket)}
            options = [word for name, value in settings.items() for word in (f"--{name}", value)]
            with (self._folder / _LOG).open("wb") as log:
                self._child = subprocess.Popen(
                    [self._program.path, *options],
                    cwd=self._folder,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[life.fileno()],
                    start_new_session=True,  # Ctrl-C in one terminal must not stop it for others.
                )
            return True

    def _mend_files(self) -> None:
        self._files.drop_empty_snapshot()
        if copy := self._files.cut_zeros():
            self._notify(
                "Warning: Redis's file ended in zeros, as after a power cut, and they were cut "
                f"off. The file as it was is kept in {copy}."
            )

    def _choose_program(self) -> Program:
        maker = self._snapshot_maker()
        if program := find_server(preferred=maker):
            return program
        if maker:
            raise self._needs(maker, "no Redis or Valkey of version 7.0 or later is on PATH")
        raise StoreUnreachable(
            f"The fights in {self._folder} are kept by Redis, and no redis-server or valkey-server "
            "of version 7.0 or later is on PATH. Install one, or name another store."
        )

    def _snapshot_maker(self) -> Release | None:
        snapshot = self._files.snapshot()
        return snapshot.maker if snapshot else None

    def _rewrite_as_commands(self, deadline: float) -> None:
        """Redis swaps the files in one step. If it fails they stand, and the next start retries."""
        self._ask(b"BGREWRITEAOF")
        busy = (b"aof_rewrite_in_progress:1", b"aof_rewrite_scheduled:1")
        while time.monotonic() < deadline:
            status = self._ask(b"INFO persistence")
            if not any(sign in status for sign in busy):
                return
            time.sleep(0.01)

    def _ask(self, command: bytes) -> bytes:
        try:
            with socket.socket(socket.AF_UNIX) as line:
                line.settimeout(10)
                line.connect(str(self._socket))
                line.sendall(command + b"\r\n")
                return line.recv(8192)
        except OSError:
            return b""

    def _did_not_start(self) -> StoreUnreachable:
        maker, program = self._snapshot_maker(), self._program
        if maker and program and not program.release.succeeds(maker):
            return self._needs(maker, f"{program.release} ({program.path}) cannot read them")
        last_words = self._log().rpartition("\n")[2].rpartition(" # ")[2]
        problem = f"The private Redis did not start ({last_words}). See {self._folder / _LOG}."
        if "Bad file format" in last_words:
            problem += (
                " Restore a backup. Or copy the folder, and then give up all that follows the "
                f"damage with `redis-check-aof --fix {self._files.manifest}`."
            )
        return StoreUnreachable(problem)

    def _needs(self, maker: Release, trouble: str) -> StoreUnreachable:
        package = f"{maker.product.lower()}-server>={'.'.join(map(str, maker.series))}"
        return StoreUnreachable(
            f"The fights in {self._folder} were saved by {maker} in its own format, and {trouble}. "
            f"Nothing is lost. Put {maker} or a later {maker.product} anywhere on PATH, such as "
            f"from `micromamba install -c conda-forge '{package}'`, and run `affray list` once. "
            "That converts them, and any Redis or Valkey from 7.0 on can open them afterwards."
        )

    def _log(self) -> str:
        return (self._folder / _LOG).read_text(errors="replace").strip()

    def _is_alive(self) -> bool:
        return not self._is_free("server")

    def _is_free(self, lock: str) -> bool:
        with self._lock_file(lock) as file:
            return _try_lock(file)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock_file("turn") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _lock_file(self, name: str) -> IO[bytes]:
        return (self._folder / f"{name}.lock").open("ab")


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _socket_path(folder: Path) -> Path:
    """In the folder, unless that is too long for a socket's address, or cannot hold a socket."""
    path = folder / "redis.sock"
    if len(os.fsencode(path)) <= _LONGEST_SOCKET_PATH and _can_hold_socket(path):
        return path
    # Not TMPDIR: every process that uses the folder must come to the same path.
    short = Path(f"/tmp/affray-{os.getuid()}")
    short.mkdir(mode=0o700, exist_ok=True)
    status = short.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise StoreUnreachable(f"{short} is not yours alone. Remove it, or shorten AFFRAY_HOME.")
    return short / f"{crc32(os.fsencode(folder)):x}-{folder.stat().st_ino:x}.sock"


def _can_hold_socket(path: Path) -> bool:
    """exFAT cannot, and nor can many shared folders."""
    trial = path.with_suffix(".try")
    trial.unlink(missing_ok=True)
    try:
        with socket.socket(socket.AF_UNIX) as line:
            line.bind(str(trial))
    except OSError:
        return path.is_socket()  # On a full disk, a server may be listening there already.
    finally:
        trial.unlink(missing_ok=True)
    return True
