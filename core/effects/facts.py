"""The facts that a predicate can ask about. A word that is not listed here is a tag."""

from collections.abc import Callable, Container
from typing import NamedTuple

from affray.core.blow import Blow
from affray.core.effects.index import index_of
from affray.core.state import Combatant, State
from affray.events.content.effects import Conditional
from affray.events.content.records import Targeting
from affray.events.values import Condition

HEAVILY_WOUNDED = 3

About = Blow | Container[str]
"""What is going on: a blow, or the tags of a test, a harm or an action."""


class Situation(NamedTuple):
    state: State
    who: Combatant
    about: About = ()
    condition: Condition | None = None
    """The condition that holds the effect, if one does."""

    def meets(self, predicate: Conditional | Targeting) -> bool:
        return (
            all(map(self.holds, getattr(predicate, "when", ())))
            and not any(map(self.holds, predicate.unless))
            and (not predicate.when_any or any(map(self.holds, predicate.when_any)))
        )

    def holds(self, fact: str) -> bool:
        if ask := OF_HIM.get(fact):
            return ask(self)
        prefix, _, name = fact.partition(":")
        if name and (ask_by_name := OF_HIM_BY_NAME.get(prefix)):
            return ask_by_name(self, name)
        if not isinstance(self.about, Blow):
            return fact in self.about
        if ask_blow := OF_A_BLOW.get(fact):
            return ask_blow(self.about)
        if name and (names := OF_A_BLOW_BY_NAME.get(prefix)):
            return name in names(self.about)
        return fact in self.about.tags

    @property
    def foe(self) -> Combatant | None:
        if not isinstance(blow := self.about, Blow):
            return None
        return blow.target if blow.attacker.who == self.who.who else blow.attacker


def is_kind(state: State, who: Combatant | None, kind: str) -> bool:
    return who is not None and (kind in who.sheet.kinds or kind in index_of(state, who).kinds)


def _is_chosen_foe(it: Situation) -> bool:
    return bool(it.condition and it.foe and it.condition.other == it.foe.who)


def _is_chosen_weapon(it: Situation) -> bool:
    chosen = it.condition.detail if it.condition else None
    return isinstance(it.about, Blow) and it.about.weapon.name == chosen


OF_HIM: dict[str, Callable[[Situation], bool]] = {
    "hurt": lambda it: it.who.wounds < it.who.sheet.w,
    "heavily_wounded": lambda it: it.who.wounds <= HEAVILY_WOUNDED,
    "critically_wounded": lambda it: it.who.wounds == 0 and it.who.criticals > 0,
    "armoured": lambda it: any(it.who.armour.values()) or bool(it.who.sheet.armour_weight),
    "airborne": lambda it: it.who.altitude != "ground",
    "tired": lambda it: it.who.first_melee_round not in (None, it.state.round),
    "caster": lambda it: bool(it.condition and it.condition.by == it.who.who),
    "chosen_foe": _is_chosen_foe,
    "chosen_weapon": _is_chosen_weapon,
}
OF_HIM_BY_NAME: dict[str, Callable[[Situation, str], bool]] = {
    "has": lambda it, name: it.who.has(name),
    "is": lambda it, kind: is_kind(it.state, it.who, kind),
    "foe_is": lambda it, kind: is_kind(it.state, it.foe, kind),
    "wields": lambda it, name: any(item.weapon.name == name for item in it.who.held),
    "done": lambda it, deed: deed in it.who.done,
}
OF_A_BLOW: dict[str, Callable[[Blow], bool]] = {
    "blow": lambda blow: True,
    "melee": lambda blow: not blow.ranged,
    "ranged": lambda blow: blow.ranged,
    "thrown": lambda blow: blow.ranged and blow.weapon.plus_sb,
    "unarmed": lambda blow: blow.unarmed,
    "spell": lambda blow: blow.spell,
    "unaware": lambda blow: blow.target_unaware,
    "aimed": lambda blow: blow.aimed,
}
OF_A_BLOW_BY_NAME: dict[str, Callable[[Blow], Container[str | None]]] = {
    "action": lambda blow: (blow.action,),
    "intent": lambda blow: (blow.intent,),
    "weapon": lambda blow: (blow.weapon.name,),
    "quality": lambda blow: blow.weapon.qualities,
    "used_as": lambda blow: (blow.used_as,),
}
