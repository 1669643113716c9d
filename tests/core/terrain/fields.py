"""Fights among terrain."""

from affray.core.legal import check
from affray.events.commands.parsing import read_command
from tests.table import duel

PICTURE = {"hash": "ab" * 32, "size": [20, 10]}


def among(*features, ann=None, bob=None, apart=90, **others):
    """A duel with Ann to act at the origin, and by default Bob far to the east."""
    fight = duel(ann, bob, apart=apart, **others)
    fight.do("add_terrain", features=list(features))
    return fight


def preview(fight, type, **fields):
    return check(fight.state, read_command({"type": type, "actor": "ann"} | fields)).preview


def overruled(fight, code, rule, type, **fields):
    """It is refused, and accepted once the GM waives the rule that the refusal names."""
    refusal = fight.refuses(code, rule, type, **fields)
    assert refusal.can_overrule
    assert rule in fight.send(type, ruling={"allow": [rule]}, **fields).one("ruled")["waived"]
    return str(refusal)
