"""A test, a hit from nobody and a fall, on the GM's word (GMV-1, GMV-3, GMV-4)."""

from affray.core.context import Context
from affray.core.machines import altitude
from affray.core.pairs import rider_of
from affray.core.rules import falling, skills
from affray.core.rules.damage import hit_from_nobody
from affray.core.rulings.recording import check_alive
from affray.core.state import Combatant
from affray.events.commands.verbs import Damage, Fall, RollTest, Verb
from affray.events.outcomes import Ruled
from affray.events.refusal import INVALID, Refusal
from affray.events.values import each_of


def subjects(ctx: Context, command: Verb, *, even_dead: bool = False) -> list[Combatant]:
    """Everyone is looked up first, so that no die is asked for before a refusal."""
    found = [ctx.combatant(who) for who in each_of(command.who)]
    for one in () if even_dead else found:
        check_alive(one)
    return found


def test(ctx: Context, command: RollTest) -> None:
    tests = [skills.plan_test(ctx, who, command) for who in subjects(ctx, command)]
    for each in tests if command.reason else ():
        ctx.emit(Ruled(command.tag, command.reason, each.who.who))
    skills.roll_tests(ctx, tests)


def damage(ctx: Context, command: Damage) -> None:
    if (command.damage is None) == (command.total is None):
        problem = "A hit has either a Damage to add to a die, or a total."
        raise Refusal(INVALID, problem, "Give one of the two.", rule="GMV-3", field="damage")
    for who in subjects(ctx, command):
        if who.alive:  # He may have died for the one before him, as a martyr.
            ctx.emit(Ruled(command.tag, command.reason, who.who))
            hit_from_nobody(
                ctx,
                who,
                "hazard",
                damage=command.damage or command.total or 0,
                roll=command.total is None,
                location=command.location,
                ignore=command.ignore,
                tags=(command.kind,) if command.kind else (),
            )


def fall(ctx: Context, command: Fall) -> None:
    """Ruling: a flier falls the yards that are given, and not those of his altitude."""
    everyone = subjects(ctx, command)
    thrown = [rider_of(ctx.state, who) for who in everyone]  # They fall with their mounts.
    for who in [one for one in everyone if one not in thrown]:
        if who.alive:
            ctx.emit(Ruled(command.tag, command.reason, who.who))
            if who.altitude != "ground":
                ctx.emit(altitude.transition(who, "come_down"))
            falling.fall(ctx, who, command.yards)
