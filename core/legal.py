"""What may be done now, decided by dry runs of the rules themselves.

No rule sees the caller's state, which may be cached: each public function copies it once.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.core.actions.attempt import Allowed
from affray.core.content.library import BUILT_IN, Library
from affray.core.context import DryRun, WouldEmit
from affray.core.d100 import TargetNumber
from affray.core.decide import decide, run
from affray.core.dice import UNSEEN_DICE
from affray.core.magic.preview import SpellPreview, preview_spell
from affray.core.preview import Preview, preview_of
from affray.core.rulebook import RULES, Rule
from affray.core.state import Combatant, Pending, State
from affray.events.commands import Answer, Command, Start
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Cast, Dismount, Mount
from affray.events.refusal import Error, Refusal
from affray.events.values import Modifier

_IN_HIS_TURN = [rule for rule in RULES.values() if rule.offers]
_ANY_TIME = [rule for rule in _IN_HIS_TURN if rule.any_time]
_OUTSIDE_THE_FIGHT = [rule for rule in _IN_HIS_TURN if rule.after_end]
_BEFORE_THE_START = [*_OUTSIDE_THE_FIGHT, RULES[Mount], RULES[Dismount]]
_SAMPLED = ("to", "gap", "height", "text")


class Needs(Struct, frozen=True):
    """The first test of an action, before it is rolled."""

    target: int
    base: Modifier
    modifiers: tuple[Modifier, ...]


class Offer(Struct, frozen=True, omit_defaults=True):
    """A command, and what would come of sending it."""

    command: Command
    allowed: bool
    error: Error | None = None
    cost: int | None = None
    """In half actions."""
    needs: Needs | None = None
    reach: float | None = None
    """The most yards that it can move the actor."""
    range: tuple[float, float | None] | None = None
    """The weapon's short and long range."""
    fill_in: tuple[str, ...] = ()
    """Fields that hold only a sample value, for the sender to replace."""
    spell: SpellPreview | None = None
    """For a cast, whether or not it is allowed."""
    preview: Preview | None = None
    """What it meets on the map. Only `check` gives it."""


def check(
    state: State, command: Command, library: Library = BUILT_IN, *, preview: bool = True
) -> Offer:
    """Whether any command but `rewind` would be accepted now. No die is used up or shown."""
    if not isinstance(command, Action):
        return _play(state, command, library)
    ctx = DryRun(state.copy(), command, UNSEEN_DICE, library=library)
    ctx.findings = {} if preview and state.mapped else None
    offer = _check(ctx)
    return replace(offer, preview=preview_of(ctx.findings)) if ctx.findings else offer


def _play(state: State, command: Command, library: Library) -> Offer:
    """For a command that a dry run cannot settle: `decide` carries it out on its own copy."""
    try:
        decide(state, command, UNSEEN_DICE, library=library)
    except Refusal as refusal:
        return Offer(command, allowed=False, error=refusal.error)
    return Offer(command, allowed=True)


def _check(ctx: DryRun, fill_in: tuple[str, ...] = ()) -> Offer:
    offer, command = _dry_run(ctx, fill_in), ctx.command
    if not isinstance(command, Cast):
        return offer
    return replace(offer, spell=preview_spell(ctx, command, allowed=offer.allowed))


def _dry_run(ctx: DryRun, fill_in: tuple[str, ...] = ()) -> Offer:
    command = ctx.command
    try:
        run(ctx)
    except Refusal as refusal:
        return Offer(command, False, refusal.error, fill_in=fill_in)
    except Allowed as allowed:
        needs = _needs(allowed.test()) if allowed.test else None
        return Offer(
            command=command,
            allowed=True,
            cost=allowed.cost,
            needs=needs,
            reach=allowed.reach,
            range=allowed.range,
            fill_in=fill_in,
        )
    except WouldEmit:
        pass
    return replace(_play(ctx.state, command, ctx.library), fill_in=fill_in)


def offers(state: State) -> list[Offer]:
    """Everything worth showing now: what is allowed, and what is not, with the reason."""
    return _offers_in(state, with_refusals=True)


def legal_actions(state: State) -> list[Offer]:
    """The commands that would be accepted now, as they stand."""
    return [offer for offer in _offers_in(state, with_refusals=False) if offer.allowed]


def _offers_in(state: State, *, with_refusals: bool) -> list[Offer]:
    if state.pending:
        return [Offer(answer, True) for answer in _answers(state.pending)]
    if not state.opened:
        return []
    state = state.copy()
    if state.ended or state.round == 0:
        living = [one for one in state.combatants.values() if one.alive]
        rules = _OUTSIDE_THE_FIGHT if state.ended else _BEFORE_THE_START
        aid = [offer for one in living for offer in _offers(state, one, rules)]
        return aid if state.ended else [check(state, Start()), *aid]
    found: list[Offer] = []
    for actor in state.combatants.values():
        if actor.who == state.turn:
            found[:0] = _offers(state, actor, _IN_HIS_TURN, with_refusals=with_refusals)
        elif actor.alive:
            found += _offers(state, actor, _IN_HIS_TURN if actor.has("delaying") else _ANY_TIME)
    return found


def _offers(
    state: State, actor: Combatant, rules: Sequence[Rule[Any]], *, with_refusals: bool = False
) -> Iterator[Offer]:
    """For each thing that he might try, the first way that is allowed, or else the first."""
    for rule in rules:
        for ways in rule.offers(state, actor) if rule.offers else ():
            refused = None
            for fields in ways:
                samples = fields.pop("fill_in", ()) or tuple(filter(fields.__contains__, _SAMPLED))
                ctx = DryRun(state, rule.kind(actor=actor.who, **fields), UNSEEN_DICE)
                offer = _check(ctx, samples)
                if offer.allowed:
                    yield offer
                    break
                refused = refused or offer
            else:
                if refused and with_refusals:
                    yield refused


def _needs(number: TargetNumber | None) -> Needs | None:
    return Needs(number.value, number.base, number.modifiers) if number else None


def _answers(pending: Pending) -> Iterator[Answer]:
    for question in (pending.prompt.question, *pending.prompt.also):
        for choice in question.choices:
            yield Answer(key=question.key, choice=choice)
        if question.die:
            yield Answer(key=question.key, dice={f"{question.purpose}:{question.who}": ("roll",)})
