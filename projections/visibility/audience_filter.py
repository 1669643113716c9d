"""The audience filter: each event, state and answer, cut down to what `allowlist` lists."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import to_builtins

from affray.core.order import Among
from affray.core.state import Combatant, State
from affray.events import outcomes as e
from affray.events.content.effects import Trigger
from affray.events.content.records import Poison, Talent
from affray.events.refusal import Error
from affray.events.values import Condition
from affray.projections.lines import CommitView, Shown
from affray.projections.view import health_of, state_view
from affray.projections.visibility import allowlist
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.concealment import apparent_state, visible_prompt

_IN_PLACE_OF_A_NAME = "GM's ruling"
_IN_PLACE_OF_A_TALENT = "the foe"
_FELT_BY_A_FOE = ("to_be_hit", "damage_taken", "foe_dodge", "foe_parry")
_WITH_A_CAUSE = (e.Damaged, e.Died, e.Unaffected)
_PLAIN = (str, int, float)
_SHORTEST_NAME = 3  # A combatant called "a" is not named by "target in a grapple".


def view_for(
    state: State, audience: Audience, *, last_round: int | None = None, only: Among | None = None
) -> Shown:
    """The state as this audience may see it. For `last_round`, see `apparent_state`.

    With `only`, `combatants` holds just those of them that it picks.
    """
    if audience.is_gm:
        whole: Shown = to_builtins(state_view(state, only))
        return whole
    players = AudienceFilter(state, audience)
    view = _only(
        to_builtins(state_view(apparent_state(state, audience, last_round=last_round), only)),
        allowlist.STATE,
    )
    view["terrain"] = state.terrain.public.version if state.terrain else None
    # In turn order, since the order of joining would tell how long an ambusher had waited.
    described = view["combatants"]
    view["combatants"] = {
        w: players.combatant(w, described[w]) for w in view["order"] if w in described
    }
    if prompt := view["prompt"]:
        view["prompt"] = players.question(prompt)
        if also := prompt.get("also"):
            view["prompt"]["also"] = [players.question(other) for other in also]
    return view


def answer_for(audience: Audience, state: State | None, outcome: CommitView | Error) -> Shown:
    """The answer to a command. A player's error must come from `authorize`, or from before it."""
    view = None if state is None else view_for(state, audience)
    if isinstance(outcome, Error):
        return {"ok": False, "error": to_builtins(outcome), "state": view}
    return {"ok": True, "seq": outcome.seq, "events": outcome.events, "state": view}


def _only(record: Shown, fields: Iterable[str]) -> Shown:
    return {name: record[name] for name in fields if name in record}


def _cut(record: Shown, rule: allowlist.Allowed, known: bool) -> Shown:
    return _only(record, (*rule.about, *rule.public, *(rule.own if known else ())))


class AudienceFilter:
    """What one audience of players may see of a state, which may move on between calls."""

    def __init__(self, state: State, audience: Audience) -> None:
        self.state = state
        self.audience = audience

    def sees(self, who: str) -> bool:
        one = self.state.find(who)
        return one is not None and self.audience.sees(one)

    def knows(self, who: str | None) -> bool:
        one = self.state.find(who or "")
        return one is not None and self.audience.knows(one)

    def event(self, event: e.Event) -> Shown | None:
        """An event that has just been folded into the state, or None if all of it is withheld."""
        rule = allowlist.EVENTS.get(type(event))
        if rule is None or (reduced := self._reduced(event)) is None:
            return None
        whole = to_builtins(reduced)
        about = [whole[field] for field in rule.about if field in whole]
        known = bool(about) and self.knows(about[0])
        if not all(map(self.sees, about)) or (rule.only_own and not known):
            return None
        shown = {"type": whole["type"], **_cut(whole, rule, known)}
        if isinstance(event, e.Damaged) and self.knows(event.by or event.who):
            shown |= _only(whole, allowlist.ROLLED_BY_THE_ATTACKER)
        if isinstance(event, _WITH_A_CAUSE) and self._has_a_secret_cause(event):
            shown["cause"] = "unknown"
        if isinstance(event, allowlist.WITH_HEALTH):
            shown["health"] = health_of(self.state.combatants[event.who])
        if isinstance(event, e.InitiativeSet):
            shown["place"] = sum(map(self.sees, self.state.order[: event.place]))
        return self._within(shown, known)

    def combatant(self, who: str, view: Shown) -> Shown:
        known = self.knows(who)
        shown = _cut(view, allowlist.COMBATANT, known)
        effects = [self._condition(c, known) for c in view["effects"] if known or self._noticed(c)]
        shown["effects"] = effects
        if shown.get("riding") and not self.sees(shown["riding"]):
            shown["riding"] = None
        if known:
            shown["sheet"] = _cut(view["sheet"], allowlist.SHEET, known)
        shown["conditions"] = list(dict.fromkeys(effect["name"] for effect in effects))
        return shown

    def question(self, question: Shown) -> Shown:
        # An enemy's real key counts the dice that he has rolled, hidden or not.
        key = f"{question['purpose']}:{question['who']}"
        return {"key": key, **_cut(question, allowlist.QUESTION, self.knows(question["who"]))}

    def names_the_unseen(self, text: str) -> bool:
        """Whether the GM's own words name someone who is hidden, and nobody in sight."""
        unseen = self.audience.unseen(self.state)
        if not unseen:
            return False
        in_sight = [one for one in self.state.combatants.values() if self.audience.sees(one)]
        text = text.casefold()
        return any(
            re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text)
            for name in _names(unseen) - _names(in_sight)
            if len(name) >= _SHORTEST_NAME and name in text
        )

    def veiled(self, name: str) -> str:
        """The name of a modifier or a condition, which the GM may have made up."""
        if name in self._enemies_talents:
            return _IN_PLACE_OF_A_TALENT
        return _IN_PLACE_OF_A_NAME if self.names_the_unseen(name) else name

    @cached_property
    def _enemies_talents(self) -> set[str]:
        """The names under which an enemy's talents would show in a player's own sums."""
        from affray.core.effects.index import index_of  # The GM's replay loads no content.

        return {
            getattr(entry.effect, "label", None) or entry.origin.label
            for one in self.state.combatants.values()
            if (one.sheet.talents or one.conditions) and not self.audience.knows(one)
            for key in _FELT_BY_A_FOE
            for entry in index_of(self.state, one).by_key.get(key, ())
            if entry.origin.kind == "talent"
            or (entry.origin.condition and entry.origin.condition.unnoticed)
        }

    def _has_a_secret_cause(self, event: e.Damaged | e.Died | e.Unaffected) -> bool:
        """A poison or a talent's trigger is named only to those who know whose it is."""
        known = self.state.definitions
        talent = known.get((Talent, event.cause))
        triggers = isinstance(talent, Talent) and any(type(x) is Trigger for x in talent.effects)
        secret = triggers or (Poison, event.cause) in known
        return secret and not self.knows(getattr(event, "by", None))

    def _reduced(self, event: e.Event) -> e.Event | None:
        """Deal with the events that are secret for what they hold, and not for their type."""
        match event:
            case e.Prompted():
                return visible_prompt(event, self.state, self.audience)
            case e.DoseUsed(left=None) if not self.knows(event.who):
                return None  # The GM has dosed an enemy out of sight.
            case e.Noted(public=False):
                return None
            case e.Rolled(purpose="fury") if not self.knows(event.by):
                return None  # It tells that the damage die was a 10, and so the bonus added to it.
            case e.Rolled(purpose="casting") if not self.knows(event.by):
                return None  # To count them would tell his Magic.
            case e.ConditionGained() | e.ConditionTicked() | e.ConditionEnded():
                noticed = self.knows(event.who) or self._noticed(to_builtins(event.condition))
                return event if noticed else None
        return event

    def _within(self, record: Shown, known: bool) -> Shown:
        """Filter, in place, the names and records inside the fields that are allowed."""
        for field, value in list(record.items()):
            if field in allowlist.NAMING and isinstance(value, str):
                if not self.sees(value):
                    del record[field]
            elif not isinstance(value, _PLAIN):
                record[field] = self._value(field, value, known)
        return record

    def _value(self, field: str, value: Any, known: bool) -> Any:
        match field:
            case "engaged" | "causes":
                return [who for who in value if self.sees(who)]
            case "modifiers" | "bonuses" | "soak":
                return [{"name": self.veiled(m["name"]), "value": m["value"]} for m in value]
            case "sheet":
                return _cut(value, allowlist.SHEET, known)
            case "options":
                return _only(value, allowlist.OPTIONS)
            case "condition":
                return self._condition(value, known)
            case "question":
                return self.question(value)
            case "also":
                return [self.question(other) for other in value]
        return value

    def _condition(self, condition: Shown, known: bool) -> Shown:
        shown = self._within(_cut(condition, allowlist.CONDITION, known), known)
        return shown | {f: self.veiled(shown[f]) for f in ("name", "title", "detail") if f in shown}

    def _noticed(self, condition: Shown) -> bool:
        """Whether it can be told by looking at an enemy."""
        from affray.core.effects.index import status_of

        status = status_of(
            self.state, Condition(name=condition["name"], source=condition["source"])
        )
        return not (condition.get("unnoticed") or (status and status.unnoticed))


def _names(combatants: Iterable[Combatant]) -> set[str]:
    return {name.casefold() for one in combatants for name in (one.who, one.name)}
