"""Many writers and sudden deaths lose no acknowledged command, and apply none twice."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe

import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from tests.workers.brawl import opening, play
from tests.workers.forking import fork
from tests.workers.handler.writer import until_accepted, write


class Writer:
    def __init__(self, url, name, count):
        self.line, its_end = Pipe()
        self.process = fork(write, url, name, count, its_end)
        its_end.close()

    def acknowledged(self, most=None):
        """The ids and seqs that it reports next, by default until it ends."""
        told = set()
        with suppress(EOFError, ConnectionResetError):
            while len(told) != most:
                told.add(self.line.recv())
        return told


@pytest.fixture
def start_writers():
    started = []

    def start(url, names, count):
        writers = [Writer(url, name, count) for name in names]
        started.extend(writers)
        assert all(writer.line.recv() == "ready" for writer in writers)
        for writer in writers:
            writer.line.send("go")
        return writers

    yield start
    for writer in started:
        writer.process.kill()
        writer.process.join()
        writer.line.close()


def turns_ended(store):
    """Also checks that every commit was decided on the one before it."""
    commits = store.read("inn", after=4)
    actors = [commit.events[0].actor for commit in commits]
    assert actors == [("gerda", "orc")[number % 2] for number in range(len(commits))]
    return {(commit.id, commit.seq) for commit in commits}


def test_eight_processes_race_on_one_fight(store, store_url, start_writers):
    play(Handler(store), "inn", *opening())
    writers = start_writers(store_url, "abcdefgh", 25)
    told = {each for writer in writers for each in writer.acknowledged()}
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
    told = victim.acknowledged(20)
    victim.process.kill()
    told |= victim.acknowledged()

    [again] = start_writers(store_url, "a", len(told) + 5)
    told_again = again.acknowledged()
    assert told < told_again == turns_ended(store)


def test_a_killed_redis_loses_nothing_that_it_acknowledged(redis_server, start_writers):
    with open_store(redis_server.url) as store:
        play(Handler(store), "inn", *opening())
        writers = start_writers(redis_server.url, "abc", 150)
        told = set()
        for _ in range(3):
            told |= writers[0].acknowledged(10)
            redis_server.kill()
            redis_server.start()
        told |= {each for writer in writers for each in writer.acknowledged()}
        assert len(told) == 450
        assert turns_ended(store) == told
