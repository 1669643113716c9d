import csv
import io

from affray.events.store import open_store
from tests.commandline import affray, script
from tests.workers.brawl import end_turn, join, play

NAMES = ['D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "<b>Ox</b>"]


def test_odd_names_are_targeted_shown_exported_and_read_back(handler, store_url, tmp_path):
    fight, file = " / ".join(NAMES), tmp_path / "fight.json"
    lines = [{"type": "open", "encounter": fight}]
    lines += [join(who, who, at=[n / 2, 0], initiative=9 - n) for n, who in enumerate(NAMES)]
    lines += [{"type": "start"}]
    for actor, target in zip(NAMES, reversed(NAMES), strict=True):
        attack = {"type": "standard_attack", "actor": actor, "target": target}
        lines += [attack | {"dice": {"hit": 11, "damage": 2}}, end_turn(actor)]
    affray("run", "-", input=script(*lines, {"type": "rewind"}), status=0)

    affray("export", fight, "-o", file, status=0)
    affray("import", file, "--store", store_url, status=0)

    with open_store(store_url) as store:
        assert store.read(fight) == handler.store.read(fight)
    told = affray("replay", fight, "--store", store_url, status=0).out
    assert all(f"{name} " in told and "10 of 12" in told for name in NAMES)
    assert affray("export", fight, "-o", "-", "--store", store_url).out == file.read_text("utf-8")


def test_a_taken_name_is_refused_and_another_can_be_given(brawl, handler):
    exported = affray("export", brawl, "-o", "-", status=0).out
    assert "--name NEW" in affray("import", "-", input=exported, status=1).err
    affray("import", "-", "--name", "rematch", input=exported, status=0)
    assert handler.current("rematch").state == handler.current(brawl).state
    assert handler.store.read("rematch")[0].events[0].encounter == "rematch"


def test_an_export_for_the_table_keeps_secrets_and_cannot_be_imported(brawl, handler):
    play(handler, brawl, join("lurker", at=[9, 9], hidden=True))
    assert "lurker" in affray("export", brawl, "-o", "-").out
    for kind in (["--markdown"], ["--csv"], []):
        exported = affray("export", brawl, *kind, "--as", "table", "-o", "-", status=0).out
        assert "gerda" in exported
        assert "lurker" not in exported
        assert "seed" not in exported
    refused = affray("import", "-", "--name", "copy", input=exported, status=2)
    assert "without --as" in refused.err
    assert handler.store.length("copy") == 0


def test_the_suffix_chooses_markdown_or_csv(brawl, tmp_path):
    affray("export", brawl, "-o", tmp_path / "story.md", status=0)
    affray("export", brawl, "-o", tmp_path / "totals.CSV", status=0)
    assert (tmp_path / "story.md").read_text("utf-8").startswith("# brawl")
    rows = list(csv.reader(io.StringIO((tmp_path / "totals.CSV").read_text("utf-8-sig"))))
    assert ["gerda" in row for row in rows] == [False, True, False]


def test_a_place_that_cannot_be_written_is_wrong_usage(brawl, tmp_path):
    assert "Cannot write" in affray("export", brawl, "-o", tmp_path / "no" / "x", status=2).err


def test_copy_moves_a_fight_and_a_repeat_is_harmless(brawl, handler, store, store_url):
    assert "Copied" in affray("copy", brawl, "--to", store_url, status=0).out
    assert "already holds" in affray("copy", brawl, "--to", store_url, status=0).out
    assert store.read(brawl) == handler.store.read(brawl)
