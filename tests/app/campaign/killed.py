"""Deletes or restores in child processes, each of which is killed with SIGKILL one write later.

It forks, so that Affray is imported once. For each line of input, the number of a write, it prints
the child's exit status.
"""

import os
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

from affray.campaign.deleting import delete
from affray.campaign.restoring import restore
from affray.events.store import open_store
from affray.events.store.redis_connection import RedisConnection

WRITES = ("INSERT", "REPLACE", "DELETE", "COMMIT")


def die_before_write(number):
    writes, connect, run = count(), sqlite3.connect, RedisConnection.run
    previous = [""]

    def tick():
        if next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def trace(sql):
        kind = " ".join(sql.split()[:3])
        if sql.startswith(WRITES) and kind != previous[0]:  # One row of a run stands for all.
            tick()
        previous[0] = kind

    def traced_connect(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(trace)
        return database

    def traced_run(*arguments):
        tick()
        return run(*arguments)

    sqlite3.connect, RedisConnection.run = traced_connect, traced_run


if __name__ == "__main__":
    url, job, target = sys.argv[1:]
    for line in sys.stdin:
        if not (child := os.fork()):
            die_before_write(int(line))
            with open_store(url, notify=lambda _: None) as store:
                delete(store, target) if job == "delete" else restore(
                    store, Path(target).read_bytes()
                )
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
