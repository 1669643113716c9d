"""Fights to look at, played through the real rules with no store."""

import msgspec

from affray.core.state import State
from affray.events.commands.parsing import read_command
from affray.projections.documents import markdown, totals_csv
from affray.projections.offers import offers_for
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM
from affray.projections.visibility.authorization import authorize
from tests.table import decide_next

PROFILE = {"ws": 45, "bs": 45, "s": 30, "t": 30, "ag": 30, "int": 30, "wp": 30, "fel": 30}
PROFILE |= {"a": 1, "w": 12, "m": 4, "weapons": ["hand_weapon"]}
SECRET = "Zzyzx"


class Fight:
    def __init__(self, *commands, **options):
        self.state, self.commits = State(), []
        self.send({"type": "open", "encounter": "Mill", "options": {"seed": 7, **options}})
        self.send(*commands)

    def send(self, *commands, audience=GM):
        for given in commands:
            command = authorize(audience, self.state, read_command(given))
            commit, self.state = decide_next(self.commits, self.state, command)
            self.commits.append(commit)
        return self

    def replay_for(self, audience=GM):
        return Replay(audience, self.commits)

    def last(self, audience=GM):
        """The lines of the last commit."""
        return self.replay_for(audience).seen[-1].lines

    def told(self, audience=GM):
        return [line.text for line in self.last(audience) if line.text]

    def received(self, audience):
        """All that an audience can get, as bytes, without seqs or where each commit ends."""
        replay = self.replay_for(audience)
        lines = [line for seen in replay.seen for line in seen.lines]
        rounds = replay.rounds()
        return msgspec.json.format(
            msgspec.json.encode(
                [
                    [(x.round, x.text, x.detail, x.tone, x.who, _no_seqs(x.event)) for x in lines],
                    replay.view(),
                    offers_for(self.state, audience),
                    [(r.summary, replay.replay(round=r.number).state) for r in rounds],
                    replay.wounds_by_round(),
                    replay.recap(),
                    markdown("Mill", replay),
                    totals_csv(replay.totals()),
                ]
            )
        ).decode()


def _no_seqs(event):
    return {"cancels": len(event.get("cancels", ()))} if event["type"] == "rewound" else event


def join(who, side, x, initiative, profile=None, **fields):
    where = {} if x is None else {"at": [x, 0]}
    named = {"type": "join", "who": who, "name": who.title(), "side": side, **where}
    return {**named, "initiative": initiative, "profile": PROFILE | (profile or {}), **fields}


def sven(profile=None, *, x=0, initiative=50, **fields):
    return join("sven", "town", x, initiative, profile, player=True, **fields)


def orc(profile=None, *, x=2, initiative=30, **fields):
    return join("orc", "raiders", x, initiative, profile, **fields)


def lurker(profile=None, *, x=-2, initiative=40, **fields):
    return join(SECRET.lower(), "raiders", x, initiative, profile, hidden=True, **fields)


def act(kind, actor, **fields):
    return {"type": kind, "actor": actor, **fields}


def attack(actor, target, **dice):
    return act("standard_attack", actor, target=target, dice=dice)


def end(actor):
    return act("end_turn", actor)


def rule(kind, who, **fields):
    return {"type": kind, "who": who, **fields}


START = {"type": "start"}
UNDO = {"type": "rewind"}
LURKER = SECRET.lower()
