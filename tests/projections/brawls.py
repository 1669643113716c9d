"""Random fights, made of the commands that the rules say are legal."""

from contextlib import suppress
from functools import cache
from random import Random

from msgspec.structs import replace

from affray.core.legal import legal_actions
from affray.events.commands.actions import EndTurn
from affray.events.refusal import Refusal
from affray.events.values import DIE_SIDES
from tests.projections.fights import START, UNDO, Fight, join, lurker, rule

STEPS = 60

_KITS = (
    {"weapons": ["hand_weapon", "shield"], "skills": ["dodge_blow"], "armour": {"body": 1}},
    {"weapons": ["great_weapon"], "a": 2, "talents": ["frenzy", "strike_to_injure"]},
    {"weapons": ["bow", "dagger"], "fate": 2},
    {"weapons": ["spear"], "talents": ["flier", "frightening"], "fly": 6},
    {"weapons": ["pistol", "net"], "mag": 2},
)


def cast(rng, *, mapped):
    """Two players' characters and two enemies, frail enough for critical hits."""
    return [
        join(
            who,
            "town" if player else "raiders",
            2 * place if mapped else None,
            rng.randrange(30, 60),
            rng.choice(_KITS) | {"w": 4},
            player=player,
            defence=rng.choice(["best", "ask"]),
            fortune=rng.choice(["keep", "ask"]),
        )
        for place, (who, player) in enumerate(
            [("sven", True), ("orc", False), ("gerda", True), ("troll", False)]
        )
    ]


def dice(rng):
    """A face for every roll that a command could need, so that no die follows from its seq."""
    faces = {
        purpose: rng.randrange(1, 10 if sides == 10 or purpose == "heal" else 80)
        for purpose, sides in DIE_SIDES.items()
    }
    return {purpose: (face,) * 8 for purpose, face in faces.items()}


def any_legal(rng, state):
    """A legal command with its dice, or None if there is none. Blows are the likeliest."""
    commands = [offer.command for offer in legal_actions(state)]
    if not commands:
        return None
    weights = [
        4 if "attack" in command.tag or isinstance(command, EndTurn) else 1 for command in commands
    ]
    [command] = rng.choices(commands, weights)
    return command if state.pending else replace(command, dice=dice(rng))


def any_ruling(rng, state):
    """Something that upsets the order. It may well be refused."""
    who, initiative = rng.choice(state.order), rng.randrange(20, 70)
    return rng.choice(
        [
            rule("set_turn", who),
            rule("set_initiative", who, initiative=initiative),
            rule("add_condition", who, condition="surprised"),
            rule("reveal", who),
            rule("remove", who) if len(state.order) > 3 else rule("set_wounds", who, wounds=1),
            join("rat", "raiders", 5 if state.mapped else None, initiative, hidden=True, count=1),
        ]
    )


@cache
def brawl(seed, *, ambush=False):
    """A fight with undos, and perhaps an ambusher and a meddling GM. Tests share it, to read."""
    rng, mapped = Random(seed), seed % 2 == 0
    extra = [lurker(x=-2 if mapped else None, initiative=rng.randrange(25, 65))] if ambush else []
    fight = Fight(*cast(rng, mapped=mapped), *extra, START)
    opening = len(fight.commits)
    for _ in range(STEPS):
        if rng.random() < 0.1 and len(fight.commits) > opening:
            fight.send({**UNDO, "to": max(opening, len(fight.commits) - rng.randrange(1, 4))})
        elif ambush and rng.random() < 0.15:
            with suppress(Refusal):
                fight.send(any_ruling(rng, fight.state))
        elif command := any_legal(rng, fight.state):
            fight.send(command)
    return fight
