import pytest

from affray.events.store import open_store
from affray.fights.reading import read_replay
from affray.projections.visibility.audience import Audience
from affray.workers.handler import Handler
from affray.workers.handler.players import view_result
from tests.workers.brawl import ATTACK, join, opening, play


@pytest.fixture
def handler():
    with open_store("sqlite::memory:") as store:
        yield Handler(store)


@pytest.mark.parametrize("audience", ["gm", "table", "gerda"])
def test_a_result_is_seen_as_a_replay_would_show_its_commit(handler, audience):
    blow = ATTACK | {"id": "blow", "dice": {"hit": 5}}
    script = [*opening(), join("lurker", at=[9, 9], hidden=True), blow, {"type": "rewind"}, blow]
    results = [play(handler, "inn", command) for command in script]
    seen = read_replay(handler.store, "inn", audience).seen
    views = [view_result(handler.store, result, Audience.named(audience)) for result in results]
    assert views == [*seen, seen[5]]


def test_a_players_answer_reads_nothing_from_the_log(handler, monkeypatch):
    play(handler, "inn", *opening())
    monkeypatch.setattr(handler.store, "read", None)
    view = view_result(handler.store, play(handler, "inn", ATTACK), Audience.seat("gerda"))
    assert view.events[0]["type"] == "declared"
