"""Many writers and sudden deaths lose no acknowledged command, and apply none twice."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from tests.workers.brawl import opening, play
from tests.workers.handler.writer import until_accepted


@pytest.fixture
def start_writers():
    started = []

    def start(url, names, count):
        script = Path(__file__).with_name("writer.py")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        writers = [
            subprocess.Popen([sys.executable, script, url, name, str(count)], **pipes)
            for name in names
        ]
        started.extend(writers)
        assert all(writer.stdout.readline() == "ready\n" for writer in writers)
        for writer in writers:
            writer.stdin.close()
        return writers

    yield start
    for writer in started:
        with writer:
            writer.kill()


def acknowledged(lines):
    return {(id, int(seq)) for id, seq in (line.split() for line in lines if line.endswith("\n"))}


def turns_ended(store):
    """Also checks that every commit was decided on the one before it."""
    commits = store.read("inn", after=4)
    actors = [commit.events[0].actor for commit in commits]
    assert actors == [("gerda", "orc")[number % 2] for number in range(len(commits))]
    return {(commit.id, commit.seq) for commit in commits}


def test_eight_processes_race_on_one_fight(store, store_url, start_writers):
    play(Handler(store), "inn", *opening())
    writers = start_writers(store_url, "abcdefgh", 25)
    told = acknowledged(line for writer in writers for line in writer.stdout)
    assert len(told) == 200
    assert turns_ended(store) == told


def test_threads_that_resend_each_others_commands_apply_each_once(store):
    handlers = [Handler(store), Handler(store)]
    play(handlers[0], "inn", *opening())

    def send(number):
        return f"t{number // 2}", until_accepted(handlers[number % 2], f"t{number // 2}")

    with ThreadPoolExecutor(8) as pool:
        told = set(pool.map(send, range(120)))
    assert len(told) == 60
    assert turns_ended(store) == told


def test_a_killed_writer_leaves_whole_commits_and_can_start_over(store, store_url, start_writers):
    play(Handler(store), "inn", *opening())
    [victim] = start_writers(store_url, "a", 10**6)
    lines = [victim.stdout.readline() for _ in range(20)]
    victim.kill()
    told = acknowledged([*lines, *victim.stdout])

    [again] = start_writers(store_url, "a", len(told) + 5)
    told_again = acknowledged(again.stdout)
    assert told < told_again == turns_ended(store)


def test_a_killed_redis_loses_nothing_that_it_acknowledged(redis_server, start_writers):
    with open_store(redis_server.url) as store:
        play(Handler(store), "inn", *opening())
        writers = start_writers(redis_server.url, "abc", 150)
        lines = []
        for _ in range(3):
            lines += [writers[0].stdout.readline() for _ in range(10)]
            redis_server.kill()
            redis_server.start()
        told = acknowledged([*lines, *(line for writer in writers for line in writer.stdout)])
        assert len(told) == 450
        assert turns_ended(store) == told
