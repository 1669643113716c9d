from tests.commandline import affray
from tests.serving import Server
from tests.workers.brawl import opening


def test_fights_are_not_moved_to_redis_while_another_server_plays_them(home):
    home.mkdir()
    with Server(f"sqlite:{home / 'affray.sqlite3'}") as first:
        first.gm.play("inn", *opening())
        assert "Stop it" in affray("serve", "--port", 0, "--redis", status=2).err
        assert not (home / "redis").exists()
    with Server(None, "--redis") as second, Server(None, "--redis") as third:
        assert second.gm.read("inn", "state") == third.gm.read("inn", "state")
