"""Whatever happens in a fight, every audience can go on reading, exporting and importing it."""

from random import Random

import pytest

from affray.core.legal import legal_actions
from affray.events.refusal import Refusal
from affray.fights.archive import read_export, write_export
from affray.projections.offers import offers_for
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.projections.brawls import any_legal, any_ruling
from tests.projections.fights import (
    LURKER,
    START,
    UNDO,
    Fight,
    act,
    attack,
    end,
    join,
    lurker,
    orc,
    sven,
)

AUDIENCES = {
    "gm": GM,
    "table": TABLE,
    "sven": Audience.seat("sven"),
    LURKER: Audience.seat(LURKER),
}
DODGER = {"skills": ["dodge_blow"], "fate": 1, "w": 1}


class Readers:
    """Every audience, following one fight."""

    def __init__(self, fight):
        self.fight = fight
        self.replays = {name: Replay(audience) for name, audience in AUDIENCES.items()}

    def read(self):
        for replay in self.replays.values():
            view = replay.extended(self.fight.commits[replay.seq :]).view()
            assert view["turn"] in (*view["order"], None)
            assert replay.recap()
            offers_for(replay.state, replay.audience)

    def read_export_and_import(self):
        """An import checks each commit in turn, so this stands for every shorter log too."""
        self.read()
        commits = self.fight.commits
        for name, replay in self.replays.items():
            assert write_export("Mill", name, replay.seen)
        assert read_export(write_export("Mill", "gm", commits)) == ("Mill", commits, {})
        return self.replays["table"].view()


def test_players_can_read_on_when_an_answer_lets_someone_flee_before_a_hidden_turn():
    fight = Fight(sven(DODGER, defence="ask"), lurker(x=30), orc(), START)
    fight.send(act("flee", "sven", dice={"hit": 5}))
    fight.send({"type": "answer", "choice": "dodge", "dice": {"dodge": 1}})
    view = Readers(fight).read_export_and_import()
    assert (fight.state.turn, view["turn"], view["order"]) == (LURKER, "orc", ("orc",))


def test_players_can_read_on_when_fate_takes_someone_out_during_a_hidden_turn():
    fight = Fight(sven(DODGER, fortune="ask"), lurker(x=30), orc(), START, end("sven"))
    fight.send({"type": "set_wounds", "who": "sven", "wounds": 0, "alive": False})
    fight.send({"type": "answer", "choice": "spend"})
    view = Readers(fight).read_export_and_import()
    assert (fight.state.turn, view["turn"], view["order"]) == (LURKER, "orc", ("orc",))


@pytest.mark.parametrize("seed", range(8))
def test_every_audience_can_read_after_every_command_and_then_export(seed):
    rng = Random(seed)
    fight = Fight(*_frail_cast(rng, mapped=seed % 2 == 0), START)
    readers, opening = Readers(fight), len(fight.commits)
    for _ in range(30):
        try:
            fight.send(_next_command(rng, fight, may_undo=len(fight.commits) > opening))
        except Refusal:
            continue
        readers.read()
    readers.read_export_and_import()
    kinds = {event.tag for commit in fight.commits for event in commit.events}
    assert {"prompted", "removed"} <= kinds


def _frail_cast(rng, *, mapped):
    """Everyone is asked about everything, and someone hidden follows each in the order."""
    for place, who in enumerate(["sven", "orc", "gerda", "troll"]):
        side, x = ["town", "raiders"][place % 2], place if mapped else None
        asked = {"defence": "ask", "fortune": "ask", "player": side == "town"}
        yield join(who, side, x, 80 - 10 * place, DODGER, **asked)
        hidden = f"rat {place}" if place else LURKER
        yield join(hidden, rng.choice(["town", "raiders"]), x, 75 - 10 * place, hidden=True)
    if not mapped:
        yield {"type": "engage", "who": "sven", "others": ["orc", "troll"]}
        yield {"type": "engage", "who": "gerda", "others": ["orc", "troll"]}


def _next_command(rng, fight, *, may_undo):
    state, luck = fight.state, rng.random()
    if state.pending:
        return rng.choice(legal_actions(state)).command
    if state.turn is None or (may_undo and luck < 0.05):
        return UNDO
    if state.combatants[state.turn].hidden and luck < 0.8:
        return end(state.turn)
    if luck < 0.35:
        return act("flee", state.turn, dice={"hit": [5, 5, 5]})
    if luck < 0.65:
        return attack(state.turn, rng.choice(state.order), hit=5, damage=9, critical=1)
    return any_ruling(rng, state) if luck > 0.9 else any_legal(rng, state)
