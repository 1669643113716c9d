"""The events of one commit, as players get them: nothing of the unseen, and no gap in the story."""

from collections.abc import Iterator, Sequence

from affray.core.evolve import evolve
from affray.core.state import Combatant, State
from affray.events import outcomes as e
from affray.projections.lines import Shown
from affray.projections.terrain import for_players
from affray.projections.visibility import allowlist
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import AudienceFilter
from affray.projections.visibility.concealment import shown_early, visible_prompt


def filter_commit(before: State, events: Sequence[e.Event], audience: Audience) -> list[Shown]:
    """What players are shown of these events, which follow the state `before`."""
    players = _CommitFilter(before, audience)
    kinds = set(map(type, events))
    if not kinds.isdisjoint(allowlist.NEVER):
        players.learn([event for event in events if isinstance(event, allowlist.NEVER)])
        events = [event for event in events if not isinstance(event, allowlist.NEVER)]
    for event in _reveals_first(events) if e.Revealed in kinds else events:
        players.take(event)
    if not isinstance(events[-1], e.Prompted):
        players.look_ahead()
    shown = players.shown
    return [] if shown and _tells_nothing(shown, events, before, audience) else shown


class _CommitFilter:
    def __init__(self, before: State, audience: Audience) -> None:
        self.shown: list[Shown] = []
        self._state = before.copy()
        self._audience = audience
        self._filter = AudienceFilter(self._state, audience)
        self._early = shown_early(before, audience)
        """The events that players have been shown early."""

    def learn(self, definitions: Sequence[e.Event]) -> None:
        """They come last in a commit, but say how its other events are to be filtered."""
        evolve(self._state, *definitions)

    def take(self, event: e.Event) -> None:
        sees = self._filter.sees
        newcomer = event.who if isinstance(event, e.Revealed) and not sees(event.who) else None
        secret = isinstance(event, e.Moved) and self._engages_only_the_unseen(event)
        public = for_players(event, self._state.terrain)
        evolve(self._state, event)
        if newcomer:
            self._introduce(self._state.combatants[newcomer])
        elif self._early and (early := [each for each in self._early if _same(each, event)]):
            self._early.remove(early[0])
        elif public and not secret:
            turn_in_sight = isinstance(event, e.TurnStarted) and sees(event.who)
            if turn_in_sight or isinstance(event, e.Prompted):
                self.look_ahead()
            self._show(public)

    def look_ahead(self) -> None:
        """Retract events that were shown before their turn came, and show those that are next."""
        state, ahead = self._state, shown_early(self._state, self._audience)
        if not (ahead or self._early):
            return
        if not state.ended:
            for event in reversed(self._early):
                if event not in ahead:
                    self._show(*_retraction(event, state))
        self._show(*(event for event in ahead if event not in self._early))
        self._early = ahead

    def _introduce(self, one: Combatant) -> None:
        self._show(*_arrival(one, self._state), e.Revealed(one.who))
        if self._state.turn == one.who:
            self.look_ahead()
            self._show(e.TurnStarted(one.who, one.halves))

    def _engages_only_the_unseen(self, event: e.Moved) -> bool:
        by_ruling = {shown["type"] for shown in self.shown[:1] + self.shown[-1:]} == {"ruled"}
        if not by_ruling or event.engaged is None:
            return False
        changed = {*event.engaged} ^ {*self._state.combatants[event.who].engaged}
        return bool(changed) and not any(map(self._filter.sees, changed))

    def _show(self, *events: e.Event) -> None:
        self.shown += filter(None, map(self._filter.event, events))


def _reveals_first(events: Sequence[e.Event]) -> Sequence[e.Event]:
    """Someone is introduced before the declaration or the ruling that reveals him."""
    opening = (e.Declared, e.Ruled, e.Revealed)
    end = next((n for n, event in enumerate(events) if not isinstance(event, opening)), len(events))
    return [*sorted(events[:end], key=lambda event: type(event) is not e.Revealed), *events[end:]]


def _same(early: e.Event, event: e.Event) -> bool:
    if isinstance(early, e.TurnStarted) and isinstance(event, e.TurnStarted):
        return early.who == event.who
    return early == event


def _retraction(event: e.Event, state: State) -> Iterator[e.Event]:
    if isinstance(event, e.RoundStarted):
        yield e.RoundStarted(state.round)
    elif isinstance(event, e.ConditionEnded):
        one = state.combatants.get(event.who)
        if one and event.condition in one.conditions:
            yield e.ConditionGained(event.who, event.condition)


def _arrival(one: Combatant, state: State) -> Iterator[e.Event]:
    """The events that would bring him in as he now is."""
    yield e.Joined(
        who=one.who,
        name=one.name,
        side=one.side,
        sheet=one.sheet,
        wounds=one.wounds,
        places=tuple(item.place for item in one.items),
        fortune_points=one.fortune_points,
        at=one.at,
        elevation=one.elevation,
        altitude=one.altitude,
        defence=one.defence,
        rolls=one.rolls,
        fortune=one.fortune,
        player=one.player,
        neutral=one.neutral,
    )
    if one.initiative is not None:
        yield e.InitiativeSet(one.who, one.initiative, state.order.index(one.who))
    if any(not state.combatants[who].hidden for who in one.engaged):
        yield e.Moved(one.who, None, engaged=one.engaged)
    for condition in one.conditions:
        yield e.ConditionGained(one.who, condition)
    if not one.alive:
        yield e.Died(one.who, "unknown")


def _tells_nothing(
    shown: Sequence[Shown], events: Sequence[e.Event], before: State, audience: Audience
) -> bool:
    """A ruling whose effects are all secret, or a question that was already waiting."""
    if shown[-1]["type"] not in ("prompted", "ruled"):
        return False
    last, types = events[-1], [each["type"] for each in shown]
    if isinstance(last, e.Prompted) and types == [last.tag] and before.pending:
        asked = visible_prompt(before.pending.prompt, before, audience)
        return asked is not None and shown[0] == AudienceFilter(before, audience).event(asked)
    return set(types) == {"ruled"} and not all(isinstance(event, e.Ruled) for event in events)
