"""Casting a spell that is sure to work."""

from tests.table import duel

FOE, FRIEND = {"side": "blue"}, {"side": "red"}


def caster(ann=None, bob=None, *, apart=2, **others):
    """Ann, with Magic 2, is to act."""
    return duel({"mag": 2} | (ann or {}), bob, apart=apart, **others)


def cast(fight, spell, dice=None, **fields):
    """Cast it to its end, over as many turns as it takes. `dice` are those after the roll."""
    fields = {"spell": spell, "ingredient": 40, "power": 1} | fields
    actor = fight.state.turn
    while True:
        before = fight.state, list(fight.commits)
        fight.send("cast", **fields)
        if fight.prompt:
            fight.state, fight.commits = before
            return fight.do("cast", dice={"casting": 5} | (dice or {}), **fields)
        fight.end_turn()
        while fight.state.turn != actor:
            fight.end_turn()
