"""Runs the projectors in a child process, so that publishing does not hold up commands.

Threads would share one core. The child is sent its settings on standard input, reports its status
on standard output, and stops when its input closes, as it does even if the parent is killed.
"""

import logging
import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Event, Lock, Thread, Timer
from typing import Self

import msgspec

from affray.events.store.redis_address import RedisAddress
from affray.workers.streams.status import WorkerStatus

_REPORT_SECONDS = 0.1
_RESTART_SECONDS = 1
_GRACE_SECONDS = 5

_log = logging.getLogger(__name__)
_Settings = tuple[RedisAddress, int]


class ProjectorProcess:
    """The child is started again if it dies."""

    def __init__(self, address: RedisAddress, log_level: int) -> None:
        self._settings: _Settings = (address, log_level)  # Not as arguments: it has the password.
        self._reported = WorkerStatus()
        self._earlier_failures = 0
        self._started = Event()
        self._stopping = Event()
        self._lock = Lock()
        self._watcher = Thread(target=self._watch, name="affray-projector", daemon=True)

    def status(self) -> WorkerStatus:
        status = self._reported
        failures = self._earlier_failures + status.failures.get("projector", 0)
        return WorkerStatus(status.leases, {"projector": failures} if failures else {}, status.lag)

    def wait_until_started(self) -> None:
        self._started.wait(_GRACE_SECONDS)

    def __enter__(self) -> Self:
        self._child = self._spawn()
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stopping.set()
            assert self._child.stdin
            self._child.stdin.close()
        self._watcher.join(_GRACE_SECONDS)
        self._child.kill()
        self._watcher.join()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the parent, which stops the child in its turn.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert child.stdin
        with suppress(OSError):  # It has died already, and the watcher will see that.
            child.stdin.write(msgspec.json.encode(self._settings) + b"\n")
        return child

    def _watch(self) -> None:
        while True:
            with self._child as child:
                for line in child.stdout or ():
                    with suppress(msgspec.DecodeError):  # It died in the middle of the line.
                        self._reported = msgspec.json.decode(line, type=WorkerStatus)
                    self._started.set()
            if self._stopping.is_set():
                return
            _log.warning("the projector's process died", extra={"status": child.returncode})
            self._earlier_failures = self.status().failures.get("projector", 0) + 1
            self._reported = WorkerStatus()
            if not self._restart():
                return

    def _restart(self) -> bool:
        """False if it is no longer wanted."""
        while not self._stopping.wait(_RESTART_SECONDS):
            with self._lock, suppress(OSError):  # The machine may be short of memory for a while.
                if not self._stopping.is_set():
                    self._child = self._spawn()
                    return True
        return False


def _run_as_child() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A service manager sends it to both.
    from affray.events.store import StoreError
    from affray.events.store.redis_connection import RedisConnection
    from affray.events.store.redis_store import RedisStore
    from affray.workers.json_logging import log_to_stderr
    from affray.workers.runtime import tune_for_serving
    from affray.workers.streams.supervisor import Workers

    if not (settings := sys.stdin.buffer.readline()):
        return
    address, log_level = msgspec.json.decode(settings, type=_Settings)
    log_to_stderr(log_level)
    tune_for_serving()
    orphaned = Event()
    # On Windows, a read that waits on standard input would hang the loading of numpy's libraries.
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    Thread(target=_wait_for_end_of_input, args=(lifeline, orphaned), daemon=True).start()
    while not orphaned.is_set():
        try:
            store = RedisStore(RedisConnection(address))
        except StoreError:  # The parent meets the same trouble, and logs it.
            orphaned.wait(_RESTART_SECONDS)
            continue
        with store, Workers(store, roles=["projector"]) as workers:
            _report(workers.status, until=orphaned)


def _report(status: WorkerStatus, until: Event) -> None:
    sent = msgspec.json.encode(WorkerStatus())
    while not until.wait(_REPORT_SECONDS):
        if (latest := msgspec.json.encode(status)) != sent:
            with suppress(OSError):  # The parent has gone, and the input is about to close.
                os.write(sys.stdout.fileno(), latest + b"\n")
            sent = latest


def _wait_for_end_of_input(lifeline: int, ended: Event) -> None:
    os.read(lifeline, 1)  # Nothing more is ever sent.
    ended.set()
    deadline = Timer(_GRACE_SECONDS, os._exit, [1])  # Redis may have stopped answering.
    deadline.daemon = True
    deadline.start()


if __name__ == "__main__":
    _run_as_child()
