import json
import os
import pty
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.commandline import AFFRAY, affray
from tests.waiting import eventually
from tests.workers.brawl import ATTACK


def test_the_odds_of_a_fight_are_the_same_on_any_number_of_cores(brawl):
    asked = ("odds", brawl, "--runs", 100, "--seed", 3, "--json")
    alone, shared = (affray(*asked, "--cores", n, status=0) for n in (1, 3))
    assert (alone.out, shared.err) == (shared.out, "")
    assert (alone.json["runs"], alone.json["seq"]) == (100, 7)
    assert alone.json["wins"]["heroes"] > alone.json["wins"]["raiders"] > 0


def test_the_odds_of_a_fight_are_told_in_tables(brawl):
    told = affray("odds", brawl, "--at", 3, "--runs", 20, "--cores", 1, status=0).out
    assert told.startswith("Played out 20 times from seq 3.")
    rounds = affray("odds", brawl, "--by-round", "--runs", 5, "--cores", 1, status=0).out
    assert [line.split()[:2] for line in rounds.splitlines()] == [
        ["Round", "Seq"],
        ["1", "4"],
        ["2", "7"],
    ]


def test_the_odds_of_a_command_store_nothing(brawl, handler):
    asked = ("odds", brawl, "--command", json.dumps(ATTACK))
    assert affray(*asked, "--json", status=0).json["outcomes"]["missed"] == 0.55
    assert affray(*asked, "--as", "gerda", status=0).out.startswith("Hit 45%.")
    refused = affray(*asked, "--at", 6, "--json", status=1)
    assert refused.json["error"]["code"] == "not_your_turn"
    assert handler.store.length(brawl) == 7


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (("--runs", 10**9), 1, "Ask for 1 to 100,000 runs."),
        (("--runs", 0), 1, "Ask for 1 to 100,000 runs."),
        (("--at", 1), 1, "Nobody is in the fight"),
        (("--command", "{"), 1, "not valid JSON"),
        (("--command", "{}", "--runs", 5), 2, "drop --runs"),
        (("--as", "table"), 2, "--as needs --command"),
    ],
)
def test_a_bad_question_gets_a_clear_refusal(brawl, args, status, says):
    done = affray("odds", brawl, *args, status=status)
    assert (says in done.err, done.out) == (True, "")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_terminal_shows_progress_and_stopping_leaves_no_process_behind(brawl, stop):
    screen, device = pty.openpty()
    command = [*AFFRAY, "odds", brawl, "--runs", "100000", "--cores", "2"]
    environment = os.environ | {"TERM": "xterm"}
    pipes = {"stdout": subprocess.PIPE, "stderr": device}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        os.close(device)
        try:
            shown = b""
            while b"1%" not in shown:
                shown += os.read(screen, 4096)
            # Ctrl-C goes to the whole group.
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
            with suppress(OSError):  # The terminal closes when the last process has gone.
                while chunk := os.read(screen, 4096):
                    shown += chunk
            assert process.stdout.read() == b""
            eventually(lambda: process.poll() is not None)
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert b"Traceback" not in shown


def test_a_branch_is_played_by_the_tactic_and_compared(brawl):
    affray("branch", brawl, "--at", 4, "what\x1bif", "--seed", 1, status=0)
    assert "gerda attacks orc" in affray("autoplay", "what\x1bif", status=0).out
    assert "orc's turn" in affray("autoplay", "what\x1bif", "gerda", status=1).err
    told = affray("compare", brawl, "what\x1bif", status=0).out
    assert told.startswith("They are the same up to seq 4.")
    assert ("7 W" in told, "\x1b" in told) == (True, False)


def test_the_bot_plays_on_until_it_has_a_reason_to_stop(brawl):
    affray("branch", brawl, "--at", 4, "on and on", "--seed", 1, status=0)
    affray("autoplay", "on and on", "gerda", status=0)
    told = affray("autoplay", "on and on", "--until-player", status=0).out.splitlines()
    assert ("orc acts." in told, told[-1]) == (True, "It is gerda's turn.")
    assert "go with" in affray("autoplay", "on and on", "--rounds", 2, status=2).err
