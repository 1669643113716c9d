import re
import subprocess
from importlib.metadata import version

import pytest

from affray.cli import SUBCOMMANDS
from tests.commandline import AFFRAY, affray, running, script
from tests.servers import free_port
from tests.workers.brawl import join, opening, play


def test_version_is_that_of_the_package():
    assert affray("--version", status=0).out == f"affray {version('affray')}\n"


def test_help_lists_every_subcommand():
    commands = affray("--help", status=0).out.partition("Commands:")[2]
    assert set(re.findall(r"^  (\w+)", commands, re.MULTILINE)) == set(SUBCOMMANDS)


def test_a_misspelt_subcommand_is_wrong_usage():
    assert "'replay'" in affray("repaly", status=2).err


def test_list_names_each_fight_with_its_seq(brawl):
    [listed] = affray("list", "--json", status=0).json
    assert (listed["encounter"], listed["seq"]) == ("brawl", 7)
    assert re.search(r"^brawl +7 +\d{4}-\d\d-\d\d \d\d:\d\d$", affray("list").out, re.MULTILINE)


def test_the_store_named_nearest_the_subcommand_wins(brawl, handler):
    empty, full = "sqlite::memory:", handler.store.address
    assert affray("--store", empty, "list", "--json").json == []
    assert affray(f"--store={empty}", "list", "--json", "--store", full).json != []


def test_with_no_store_named_the_choice_is_told_on_stderr_alone():
    done = affray("list", "--json", status=0)
    assert done.out == "[]\n"
    assert done.err.startswith("Store: ")


def test_an_unreachable_store_is_status_3_and_its_password_is_not_shown():
    done = affray("list", "--store", f"redis://:hunter2@127.0.0.1:{free_port()}", status=3)
    assert "127.0.0.1" in done.err
    assert "hunter2" not in done.err
    assert done.err.count("\n") == 1


def test_a_store_that_is_no_address_is_wrong_usage():
    assert "sqlite:PATH" in affray("list", "--store", "fights.db", status=2).err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":', '"format":9', "Upgrade Affray"),
        ('"events"', '"ev', "is damaged"),
        ('"who":"gerda"', '"who":"nobody"', "do not fit together"),
    ],
)
def test_a_log_that_cannot_be_read_gets_one_clear_line(redis_url, redis_client, old, new, message):
    affray("run", "-", "--store", redis_url, "--encounter", "whole", input=script(*opening()))
    for entry, fields in redis_client.xrange("affray:{0}:log:whole"):
        text = fields["commit"].replace(old, new) if entry == "4-0" else fields["commit"]
        redis_client.xadd("affray:{0}:log:torn", {"commit": text}, id=entry)
    done = affray("replay", "torn", "--store", redis_url, status=3)
    assert message in done.err.splitlines()[-1]
    assert done.out == ""


def test_a_closed_pipe_ends_the_command_quietly(handler):
    with running("run", "-", "--json") as process:
        process.stdout.close()
        process.stdin.write(script(*opening()))
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_closed_standard_output_is_no_error(brawl):
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *AFFRAY, "list"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_with_no_locale_names_go_in_and_come_out_as_utf8(handler):
    play(handler, "bród", {"type": "open"}, join("Żółć"))
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Żółć" in affray("replay", "bród", "--as", "Żółć", status=0, **ascii_only).out


def test_a_narrow_encoding_spells_names_out_and_json_stays_utf8(handler):
    play(handler, "ford", {"type": "open"}, join("Łuk"))
    narrow = {"PYTHONIOENCODING": "latin-1"}
    assert r"\u0141uk" in affray("replay", "ford", status=0, **narrow).out
    assert "Łuk" in affray("replay", "ford", "--json", status=0, **narrow).out
