"""kill -9 before any write of a deletion or a restore leaves it done or not done."""

import signal
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from affray.campaign.backup import write_backup
from affray.campaign.restoring import restore
from affray.cli.options import connect
from affray.events.store import Change
from affray.roster.storage import Roster
from tests.app.campaign.campaigns import NOTHING, contents, fill
from tests.servers import redis_cluster
from tests.workers.streams.clients import documented_acls


@pytest.fixture(scope="module")
def cluster_url(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        for node in nodes:
            node.client.execute_command(*documented_acls()[0])
        url = f"redis+cluster://affray:PASSWORD@127.0.0.1:{nodes[0].port}"
        with closing(connect(url)) as store:
            store.partitions.set(4)
        yield url


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:{tmp_path / 'fights.sqlite3'}"
    return request.getfixturevalue(f"{request.param}_url")


def empty(store):
    found = contents(store)
    records = {(table, key): None for table, keys in found["records"].items() for key in keys}
    fights, blobs = dict.fromkeys(found["fights"]), dict.fromkeys(found["blobs"])
    store.apply(Change(deletions=fights, records=records, blobs=blobs))
    Roster().file.unlink(missing_ok=True)


def outcomes(url, job, target, reset):
    """What the next command finds after each kill, and last after a run with none."""
    command = [sys.executable, "-m", "tests.app.campaign.killed", url, job, target]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as killer:
        for write in count():
            reset()
            print(write, file=killer.stdin, flush=True)
            status = int(killer.stdout.readline())
            assert status in (0, -signal.SIGKILL)
            with connect(url) as store:
                yield contents(store)
            if status == 0:
                return


@pytest.mark.parametrize("job", ["delete", "restore"])
def test_it_is_done_or_not_done(url, job, tmp_path):
    with connect(url) as store:
        empty(store)
        fill(store)
        whole, file = contents(store), tmp_path / "all.affray"
        file.write_bytes(write_backup(store, Roster()).data)
        if job == "delete":
            found = list(outcomes(url, job, "inn", lambda: restore(store, file.read_bytes())))
        else:
            found = list(outcomes(url, job, file, lambda: empty(store)))
    *killed, done = found
    if job == "delete":
        assert len(done["fights"]) == 1
        assert list(done["records"]) == ["a later table", "branched", "prepared"]
    else:
        assert done == whole
    not_done = whole if job == "delete" else NOTHING
    assert killed[0] == not_done
    assert [each for each in killed if each not in (not_done, done)] == []
