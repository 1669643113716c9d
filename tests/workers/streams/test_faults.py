from tests.workers.streams import faults


def test_every_command_is_answered_and_applied_once_whatever_is_killed(tmp_path):
    report = faults.run(tmp_path, count=600, kills=6, seed=1)
    assert report["killed"] == {"commands": 2, "projector": 2, "redis": 2}
    assert 400 < report["accepted"] < 600
    assert report["by type"].keys() >= {"standard_attack", "cast", "add_terrain", "rewind"}
    assert report["by a seat"] > 20
