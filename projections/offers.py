"""What an audience may do now, worked out as if those it cannot see were not there."""

from collections.abc import Sequence
from functools import cache, partial

from msgspec.structs import replace

from affray.core.legal import Offer, check, legal_actions, offers
from affray.core.magic.spellbook import may_choose
from affray.core.state import State
from affray.events.commands import Answer, Command
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Cast
from affray.events.refusal import Refusal
from affray.events.values import Modifier
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import AudienceFilter
from affray.projections.visibility.authorization import authorize
from affray.projections.visibility.concealment import apparent_state, has_secrets
from affray.projections.visibility.permissions import first_withheld


def offers_for(state: State, audience: Audience) -> list[Offer]:
    """What is allowed, and what is not with the reason.

    A seat gets its own. The table gets those of the players' characters, though it cannot send.
    """
    return _narrowed(offers(apparent_state(state, audience)), state, audience)


def legal_for(state: State, audience: Audience) -> list[Offer]:
    """The offers that are allowed."""
    return legal_for_each(state, [audience])[0]


def legal_for_each(state: State, audiences: Sequence[Audience]) -> list[list[Offer]]:
    """Trying every action is slow, so audiences from whom nobody is hidden share the work."""
    in_truth = cache(partial(legal_actions, state))
    return [
        _narrowed(
            legal_actions(apparent_state(state, audience))
            if has_secrets(state, audience)
            else in_truth(),
            state,
            audience,
        )
        for audience in audiences
    ]


def check_for(state: State, audience: Audience, command: Command) -> Offer:
    """What would come of this audience's sending a command, which must not be a `rewind`."""
    if audience.is_gm:
        return check(state, command)
    try:
        admitted = authorize(audience, state, command)
    except Refusal as refusal:
        refused = _with_previews(Offer(command, False, refusal.error), state, audience)
        return _veiled(refused, AudienceFilter(state, audience))
    if not isinstance(admitted, Action):
        return Offer(command, True)  # To try an answer would play out the rest of the action.
    return _veiled(
        check(apparent_state(state, audience), admitted), AudienceFilter(state, audience)
    )


def _with_previews(refused: Offer, state: State, audience: Audience) -> Offer:
    """What is in the way of an action, or under its template, if it is this audience's to send."""
    command = refused.command
    ours = isinstance(command, Action) and command.actor in audience.seats_in(state)
    if not ours or first_withheld(command):
        return refused
    apparent = apparent_state(state, audience)
    if isinstance(command, Cast) and not may_choose(
        apparent, apparent.combatants[command.actor], command.spell
    ):
        return refused
    tried = check(apparent, command)
    return replace(refused, preview=tried.preview, spell=tried.spell)


def _narrowed(found: list[Offer], state: State, audience: Audience) -> list[Offer]:
    if audience.is_gm:
        return found
    apparent, shown_to = apparent_state(state, audience), AudienceFilter(state, audience)
    known = {who for who in apparent.combatants if shown_to.knows(who)}
    ours = audience.seats_in(state) if audience.seats else known
    return [_veiled(offer, shown_to) for offer in found if _sender(offer.command, apparent) in ours]


def _sender(command: Command, state: State) -> str | None:
    if isinstance(command, Answer) and state.pending:
        prompt = state.pending.prompt
        return next(q.who for q in (prompt.question, *prompt.also) if q.key == command.key)
    return command.actor if isinstance(command, Action) else None


def _veiled(offer: Offer, shown_to: AudienceFilter) -> Offer:
    def veiled(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        return tuple(Modifier(shown_to.veiled(m.name), m.value) for m in modifiers)

    if needs := offer.needs:
        offer = replace(offer, needs=replace(needs, modifiers=veiled(needs.modifiers)))
    if spell := offer.spell:
        offer = replace(offer, spell=replace(spell, modifiers=veiled(spell.modifiers)))
    return offer
