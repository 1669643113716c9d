"""Whether a player may send a command. The handler asks under the fight's lock."""

from msgspec.structs import replace

from affray.core.answers import check_answer
from affray.core.legal import check
from affray.core.magic.spellbook import may_choose
from affray.core.state import State
from affray.events.commands import Answer, Command
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Cast
from affray.events.commands.verbs import RollTest
from affray.events.outcomes import Prompted, Question
from affray.events.refusal import Refusal
from affray.events.values import TypedDice, each_of
from affray.projections.visibility import permissions
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.concealment import apparent_state

FORBIDDEN = "forbidden"


def authorize(audience: Audience, state: State, command: Command) -> Command:
    """The command to carry out for this audience. Raises a refusal that is fit for a player."""
    if audience.is_gm:
        return command
    if not audience.seats:
        raise Refusal(FORBIDDEN, "The table can only watch.", "Ask the GM for a seat.")
    if withheld := permissions.first_withheld(command):
        raise Refusal(FORBIDDEN, f"Only the GM may send `{withheld}`.", "Ask the GM.")
    if isinstance(command, Answer):
        return _authorize_answer(audience, state, command)
    assert isinstance(command, Action | RollTest), "a seat sends nothing else"
    return _authorize_action(audience, state, command)


def _authorize_action(audience: Audience, state: State, action: Action | RollTest) -> Command:
    actors = each_of(action.actor if isinstance(action, Action) else action.who)
    for actor in actors:
        if not _is_ours(audience, state, actor):
            raise _not_yours(audience, actor)
    dice = _bound(audience, state, action.dice, actors[0])
    if len(actors) == 1:  # In a test of several, every roller is the seat's already.
        action = replace(action, dice=dice)
    apparent = apparent_state(state, audience)
    if apparent.pending:
        problem = f"The fight waits for {apparent.name(apparent.pending.prompt.question.who)}."
        raise Refusal("waiting", problem, "Act when that is answered.")
    caster = apparent.combatants.get(actors[0])
    if isinstance(action, Cast) and caster and not may_choose(apparent, caster, action.spell):
        problem = f'{caster.name} does not know the spell "{action.spell}".'
        raise Refusal("unknown_spell", problem, "Ask the GM.", rule="MAG-6", field="spell")
    if error := check(apparent, action).error:
        # Only the GM can overrule, and the message already begins with its rule.
        raise Refusal(
            error.code,
            error.message.removeprefix(f"{error.rule}: "),
            rule=error.rule,
            field=error.field,
        )
    if apparent is not state and not check(state, action).allowed:
        raise Refusal("waiting", "The fight waits for the GM.", "Try again in a moment.")
    return action


def _authorize_answer(audience: Audience, state: State, answer: Answer) -> Answer:
    apparent = apparent_state(state, audience)
    if apparent.pending is None:
        raise Refusal("nothing_asked", "Nobody is being asked for anything.", "Play on.")
    question = _question_answered(audience, apparent, apparent.pending.prompt, answer)
    answer = replace(
        answer, key=question.key, dice=_bound(audience, state, answer.dice, question.who)
    )
    # Against this question alone, so that a refusal describes nobody else's.
    check_answer(apparent, replace(apparent.pending, prompt=Prompted(question)), answer)
    for key in answer.dice:
        if not apparent.find(who := key.partition(":")[2]):
            raise Refusal(
                "unknown_combatant", f'"{who}" is not in this fight.', "Leave that die out."
            )
    return answer


def _question_answered(
    audience: Audience, state: State, prompt: Prompted, answer: Answer
) -> Question:
    """The seat's question that has the answer's key, or else one that it has sent a die for."""
    asked = (prompt.question, *prompt.also)
    ours = [question for question in asked if question.who in audience.seats_in(state)]
    waits = f"The fight waits for {state.name(prompt.question.who)}."
    if answer.key is not None:
        if keyed := [question for question in ours if question.key == answer.key]:
            return keyed[0]
        # An enemy's key is a secret, so a right guess is answered as a wrong one is.
        known = [q.key for q in asked if audience.knows(state.anyone(q.who))]
        if answer.key not in known:
            raise Refusal("prompt_gone", "That question has been answered or taken back.", waits)
    elif ours:
        return next((q for q in ours if f"{q.purpose}:{q.who}" in answer.dice), ours[0])
    raise Refusal(FORBIDDEN, "That question is not yours to answer.", waits)


def _bound(audience: Audience, state: State, dice: TypedDice, roller: str) -> TypedDice:
    """Give each bare purpose to the seat's roller, or an enemy's roll could take the die."""
    bound: TypedDice = {}
    for key in sorted(dice, key=lambda key: ":" not in key):
        purpose, named, who = key.partition(":")
        if named and not _is_ours(audience, state, who):
            raise _not_yours(audience, who)
        own = f"{purpose}:{who or roller}"
        bound[own] = bound.get(own, ()) + dice[key]
    return bound


def _is_ours(audience: Audience, state: State, who: str) -> bool:
    """A hidden namesake passes, to be refused later just as if he were not there."""
    one = state.find(who)
    return who in audience.seats and (not one or audience.plays(one) or not audience.sees(one))


def _not_yours(audience: Audience, who: str) -> Refusal:
    if who in audience.seats:
        return Refusal(
            FORBIDDEN, f'This seat was for another "{who}".', "Ask the GM for a new link."
        )
    ours = ", ".join(sorted(audience.seats))
    return Refusal(FORBIDDEN, f'"{who}" is not yours to play.', f"This seat plays {ours}.")
