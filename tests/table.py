"""A fight in memory, for tests of the rules.

    fight = duel(bob={"w": 5})                                   # given
    blow = fight.do("standard_attack", target="bob", hit=37, damage=4)  # when
    assert blow.rolls == ["hit 40", "damage"]                    # then

Dice are scripted by purpose. One that is missing, or is never rolled, fails the test.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec
import pytest

from affray.core.content.library import BUILT_IN
from affray.core.history import advance, is_rewind, state_at
from affray.core.next_commit import next_commit
from affray.core.state import Combatant, State
from affray.events.catalogue import COMMANDS
from affray.events.commands.parsing import read_command
from affray.events.commit import Commit
from affray.events.profile import Profile
from affray.events.refusal import Refusal
from affray.events.values import DIE_SIDES

# SB 3 and TB 3, so a hand weapon takes as many Wounds from the unarmoured as its die shows.
PROFILE = {
    **{"ws": 40, "bs": 45, "s": 34, "t": 36, "ag": 32, "int": 28, "wp": 38, "fel": 26},
    **{"a": 1, "w": 12, "m": 4, "weapons": ["hand_weapon"]},
}


def decide_next(commits, state, command, library=BUILT_IN) -> tuple[Commit, State]:
    """The commit that a command would add to a log in memory, and the state after it."""
    seq = len(commits) + 1
    return next_commit(
        state,
        command,
        seq=seq,
        id=command.id or f"c{seq}",
        time="2026-01-01T00:00:00Z",
        undos=sum(map(is_rewind, commits)),
        history=lambda: commits,
        library=library,
    )


@dataclass
class Outcome:
    """The events of one commit, as they are on the wire."""

    events: list[dict[str, Any]]

    @property
    def types(self) -> list[str]:
        """Leaving out the definitions, which come with whatever first uses them."""
        return [event["type"] for event in self.events if event["type"] != "defined"]

    @property
    def rolls(self) -> list[str]:
        """Each die in order: its purpose, and for a test its target, as in "hit 40"."""
        return [f"{e['purpose']} {e.get('target', '')}".strip() for e in self.all("rolled")]

    @property
    def rollers(self) -> list[str]:
        return [event["by"] for event in self.all("rolled")]

    def all(self, kind: str) -> list[dict[str, Any]]:
        return [event for event in self.events if event["type"] == kind]

    def one(self, kind: str, *fields: str) -> Any:
        """The only event of a type, or these fields of it."""
        (event,) = self.all(kind)
        values = tuple(event.get(field) for field in fields)
        return event if not fields else values[0] if len(fields) == 1 else values


class Fight:
    """An open fight. Its dice are typed, unless the options say otherwise."""

    def __init__(self, **options: Any) -> None:
        self.library = options.pop("library", BUILT_IN)
        self.state = State()
        self.commits: list[Commit] = []
        self.send("open", encounter="test", options={"dice": "typed", "seed": 1} | options)

    def __getitem__(self, who: str) -> Combatant:
        return self.state.combatants[who]

    def conditions(self, who: str) -> set[str]:
        return {condition.name for condition in self[who].conditions}

    @property
    def prompt(self) -> Any:
        """The question that waits, if any."""
        return self.state.pending.prompt.question if self.state.pending else None

    def send(self, type: str, /, **fields: Any) -> Outcome:
        """Send a command, whatever it then rolls or asks.

        The actor is by default whoever's turn it is. A keyword that names a roll, and is not a
        field of the command, is a die.
        """
        command = read_command(self._command(type, fields))
        commit, after = decide_next(self.commits, self.state, command, self.library)
        wire = msgspec.json.encode(commit)
        stored = msgspec.json.decode(wire, type=Commit)
        self.commits.append(stored)
        replayed = state_at(self.commits) if is_rewind(stored) else advance(self.state, stored)
        assert replayed == after, "the stored events do not fold to the live state"
        self.state = after
        return Outcome(msgspec.json.decode(wire)["events"])

    def do(self, type: str, /, **fields: Any) -> Outcome:
        """Send a command that runs to its end on exactly the dice given."""
        given: Counter[str] = Counter()
        for key, faces in self._command(type, fields).get("dice", {}).items():
            given[key.partition(":")[0]] += len(faces) if isinstance(faces, list) else 1
        outcome = self.send(type, **fields)
        assert self.prompt is None, f"after {outcome.rolls}, the fight asks for {self.prompt}"
        rolled = Counter(event["purpose"] for event in outcome.all("rolled"))
        assert rolled == given, f"rolled {outcome.rolls}, but the test gave {dict(given)}"
        return outcome

    def refuses(self, code: str, rule: str | None, type: str, /, **fields: Any) -> Refusal:
        """Send a command that is refused with this code and rule, and changes nothing."""
        before = self.state.copy()
        with pytest.raises(Refusal) as refused:
            self.send(type, **fields)
        assert (refused.value.code, refused.value.rule) == (code, rule), str(refused.value)
        assert self.state == before, "a refusal changed the state"
        return refused.value

    def join(self, who: str, side: str, at: Any = None, **fields: Any) -> Outcome:
        """Join with PROFILE, changed by those `fields` that belong to a profile."""
        profile = {k: fields.pop(k) for k in Profile.__struct_fields__ if k in fields}
        return self.do("join", who=who, side=side, at=at, profile=PROFILE | profile, **fields)

    def attack(self, target: str, **fields: Any) -> Outcome:
        return self.do("standard_attack", target=target, **fields)

    def end_turn(self, times: int = 1, **dice: Any) -> Outcome:
        """End some turns; the dice are for the last."""
        for _ in range(times - 1):
            self.do("end_turn")
        return self.do("end_turn", **dice)

    def _command(self, type: str, fields: dict[str, Any]) -> dict[str, Any]:
        known = COMMANDS[type].__struct_fields__
        dice = {k: v for k, v in fields.items() if k in DIE_SIDES and k not in known}
        command = {"type": type} | {k: v for k, v in fields.items() if k not in dice}
        if dice:
            command["dice"] = dice | fields.get("dice", {})
        if "actor" in known:
            command.setdefault("actor", self.state.turn)
        return command


def given(options: dict[str, Any] | None = None, /, **cast: dict[str, Any]) -> Fight:
    """A fight that has started, with this cast in this order. Each needs a `side`."""
    fight = Fight(**options or {})
    for place, (who, fields) in enumerate(cast.items()):
        fight.join(who, **{"initiative": 90 - 10 * place} | fields)
    fight.do("start")
    return fight


def duel(
    ann: dict[str, Any] | None = None,
    bob: dict[str, Any] | None = None,
    *,
    apart: float | None = 2,
    options: dict[str, Any] | None = None,
    **others: dict[str, Any],
) -> Fight:
    """Ann (red) to act at the origin, and Bob (blue) to the east; with `apart=None`, no map."""
    here, there = (None, None) if apart is None else ((0, 0), (apart, 0))
    return given(
        options,
        ann={"side": "red", "at": here} | (ann or {}),
        bob={"side": "blue", "at": there} | (bob or {}),
        **others,
    )


def flier(altitude: str = "ground", **fields: Any) -> dict[str, Any]:
    """Someone with Flying Movement 6, for `duel` or `given`."""
    return {"fly": 6, "talents": ["flier"], "altitude": altitude} | fields
