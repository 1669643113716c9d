import pytest

from affray.events.store import open_store
from affray.workers.handler import Handler
from tests.workers.brawl import ATTACK, end_turn, opening, play


@pytest.fixture
def handler(tmp_path, monkeypatch):
    """Of the store that the command line finds in AFFRAY_STORE."""
    monkeypatch.setenv("AFFRAY_STORE", f"sqlite:{tmp_path / 'cli.sqlite3'}")
    with open_store() as store:
        yield Handler(store)


@pytest.fixture
def brawl(handler):
    """A stored fight, at seq 7: in round 1, Gerda took 5 of the orc's 12 Wounds."""
    hit = ATTACK | {"dice": {"hit": 23, "damage": 5}}
    play(handler, "brawl", *opening(), hit, end_turn("gerda"), end_turn("orc"))
    return "brawl"
