"""Rulings on combatants: their order, sides, secrecy and habits."""

from affray.core.actions.attempt import check_started
from affray.core.context import Context
from affray.core.rules import conditions, turns
from affray.core.rulings.recording import no_change, record_ruling
from affray.events.commands.rulings import ChangeSide, Reveal, SetHabits, SetInitiative, SetTurn
from affray.events.outcomes import HabitsSet, Ruled, SideChanged, TurnEnded
from affray.events.values import each_of


def set_initiative(ctx: Context, command: SetInitiative) -> None:
    """Those of a selection who are of one group share a roll."""
    everyone = [ctx.combatant(who) for who in each_of(command.who)]
    for one in everyone:
        ctx.emit(Ruled(command.tag, command.reason, one.who))
        if command.initiative is not None:
            turns.set_initiative(ctx, one, command.initiative)
    if command.initiative is None:
        turns.roll_initiative(ctx, everyone)


def set_turn(ctx: Context, command: SetTurn) -> None:
    """The turn that is cut short skips its end: nobody falls, and no hold lapses."""
    who = record_ruling(ctx, command)
    check_started(ctx.state)
    if ctx.state.turn is not None:
        conditions.start_counting(ctx, ctx.combatant(ctx.state.turn))
        ctx.emit(TurnEnded(ctx.state.turn))
    turns.start_turn(ctx, who)


def change_side(ctx: Context, command: ChangeSide) -> None:
    who = record_ruling(ctx, command)
    if who.side == command.side and not who.neutral:
        raise no_change(f"{who.name} is already on that side.")
    ctx.emit(SideChanged(who.who, command.side))


def reveal(ctx: Context, command: Reveal) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    if not who.hidden:
        raise no_change(f"{who.name} is not hidden.")
    conditions.reveal(ctx, who)


def set_habits(ctx: Context, command: SetHabits) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    defence, rolls = command.defence or who.defence, command.rolls or who.rolls
    ctx.emit(HabitsSet(who.who, defence, rolls, command.fortune or who.fortune))
