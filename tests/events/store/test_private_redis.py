import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from affray.events.store import StoreFull, StoreUnreachable, open_store
from tests.events.store.notes import note, notes
from tests.servers import RedisServer
from tests.waiting import eventually

USER = """
import sys
from affray.events.store import open_store
store = open_store()
[info] = store.connection.send("", [("INFO",)])
print(info.split(b"process_id:")[1].split()[0].decode(), flush=True)
sys.stdin.read()
"""


def start_user():
    """A process that opens the default store, prints the server's pid, and never closes it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", USER], **pipes)


def server_pid(store):
    return int(store.connection.send("", [("INFO",)])[0].split(b"process_id:")[1].split()[0])


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] in (b"", b"Z")


@pytest.mark.parametrize("folder", ["my 'fights' 100% #1?", "żółć " + "long " * 40])
def test_fights_outlast_the_server_in_a_folder_of_any_name(tmp_path, monkeypatch, folder):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path / folder))
    with open_store() as store:
        store.append("inn", notes(2), None)
        pid = server_pid(store)
    assert is_gone(pid)
    with open_store() as store:
        assert store.read("inn") == notes(2)


def test_the_server_is_durable_and_for_this_user_alone():
    with open_store() as store:
        names = ("appendonly", "appendfsync", "maxmemory-policy", "port", "unixsocket")
        *settings, path = (
            reply[1]
            for reply in store.connection.send("", [("CONFIG", "GET", name) for name in names])
        )
        assert settings == [b"yes", b"always", b"noeviction", b"0"]
        assert Path(path.decode()).stat().st_mode & 0o777 == 0o600


def test_processes_that_start_together_share_one_server_and_the_last_stops_it():
    users = [start_user() for _ in range(3)]
    [pid] = {int(user.stdout.readline()) for user in users}
    for user in users:
        assert not is_gone(pid)
        user.communicate()
    eventually(lambda: is_gone(pid))


def test_the_server_of_a_killed_process_is_adopted_and_stopped_by_the_next():
    with start_user() as user:
        pid = int(user.stdout.readline())
        user.kill()
    with open_store() as store:
        assert server_pid(store) == pid
    eventually(lambda: is_gone(pid))


def test_a_killed_server_is_started_again_with_every_commit():
    with open_store() as store:
        store.append("inn", notes(1), None)
        pid = server_pid(store)
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: is_gone(pid))
        store.append("inn", [note(2)], note(1))
        assert store.read("inn") == notes(2)


@pytest.mark.parametrize(("free", "error"), [(4096, StoreFull), (10**9, StoreUnreachable)])
def test_a_server_that_dies_on_a_full_disk_is_reported_as_that(monkeypatch, free, error):
    with open_store() as store:
        usage = shutil.disk_usage(".")._replace(free=free)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
        with pytest.raises(error):
            store.connection.send("", [("SHUTDOWN", "NOSAVE")])


def test_a_closed_store_does_not_start_the_server_again():
    store = open_store()
    store.close()
    with pytest.raises(StoreUnreachable, match="closed"):
        store.ping()


def test_a_server_that_cannot_start_points_to_its_log(home):
    open_store().close()
    next((home / "redis" / "appendonlydir").glob("*.incr.aof")).write_text("rubbish\n")
    with pytest.raises(StoreUnreachable, match=r"did not start.*redis\.log.*redis-check-aof --fix"):
        open_store()


def base_file(home):
    [base] = (home / "redis" / "appendonlydir").glob("*.base.*")
    return base


def keep_as_a_snapshot(home, *, rewritten=True):
    """Store a fight as Redis does by default, and as Affray once did."""
    with RedisServer(home / "redis") as server, open_store(server.url) as store:
        store.append("inn", notes(3), None)
        if rewritten:
            server.client.bgrewriteaof()
            eventually(lambda: not server.client.info()["aof_rewrite_in_progress"])
    assert base_file(home).read_bytes().startswith((b"REDIS", b"VALKEY"))


def as_if_by_valkey_99(snapshot):
    snapshot.write_bytes(b"VALKEY990\xfa\x0avalkey-ver\x0699.1.0" + snapshot.read_bytes()[9:])


def test_a_snapshot_is_converted_to_commands_that_any_server_reads(home):
    keep_as_a_snapshot(home)
    open_store().close()
    assert base_file(home).read_bytes().startswith(b"*")
    with open_store() as store:
        assert store.read("inn") == notes(3)


def test_an_empty_snapshot_from_another_program_stops_nothing(home):
    keep_as_a_snapshot(home, rewritten=False)
    as_if_by_valkey_99(base_file(home))
    with open_store() as store:
        assert store.read("inn") == notes(3)


@pytest.mark.parametrize("path", [os.environ["PATH"], ""], ids=["another server", "none"])
def test_a_snapshot_that_cannot_be_read_names_its_maker_and_is_left_alone(home, monkeypatch, path):
    keep_as_a_snapshot(home)
    base_file(home).write_bytes(b"VALKEY990\xfa\x0avalkey-ver\x0699.1.0\xfe\x00")
    monkeypatch.setenv("PATH", path)
    with pytest.raises(StoreUnreachable, match=r"by Valkey 99\.1\.0.*'valkey-server>=99\.1'"):
        open_store()
    assert base_file(home).read_bytes().endswith(b"99.1.0\xfe\x00")


def test_the_server_that_passed_the_version_check_is_the_one_started(tmp_path, monkeypatch):
    (tmp_path / "redis-server").write_text("#!/bin/sh\necho Redis server v=6.0.16\n")
    (tmp_path / "redis-server").chmod(0o755)
    real = shlex.quote(shutil.which("redis-server"))
    (tmp_path / "valkey-server").write_text(f'#!/bin/sh\nexec {real} "$@"\n')
    (tmp_path / "valkey-server").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with open_store() as store:
        assert store.address.startswith("unix:")
        store.ping()


@pytest.mark.parametrize("begun", [b"", b"*", b"*1\r\n$5\r\nMULTI\r\n*5\r\n$4\r\nXA"])
def test_zeros_left_by_a_power_cut_are_cut_off_and_a_copy_is_kept(home, begun):
    with open_store() as store:
        store.append("inn", notes(2), None)
    [file] = (home / "redis" / "appendonlydir").glob("*.incr.aof")
    file.write_bytes(damaged := file.read_bytes() + begun + bytes(4096))
    said = []
    with open_store(notify=said.append) as store:
        store.append("inn", [note(3)], note(2))
    [copy] = (home / "redis").glob("*.damaged-*")
    assert (copy.read_bytes(), copy.name in said[0]) == (damaged, True)
    with open_store() as store:
        assert store.read("inn") == notes(3)


def test_a_folder_that_cannot_hold_a_socket_is_served_from_elsewhere(home, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(socket.socket, "bind", refuse)
    with open_store() as store:
        store.ping()
        assert str(home) not in store.address
