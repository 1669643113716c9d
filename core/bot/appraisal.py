"""What a spell or a dose is worth, read from its record, so that a GM's own is judged as any other.

Worth is a rough number of Wounds. It is positive if it is good for whoever it is done to.
"""

from collections.abc import Iterable
from typing import NamedTuple

from affray.core import effects
from affray.core.content.library import definition
from affray.core.effects.facts import Situation
from affray.core.effects.index import status_of
from affray.core.effects.lasting import would_end
from affray.core.state import Combatant, State
from affray.events.content import effects as fx
from affray.events.content.records import Status, Talent, WeaponEntry
from affray.events.profile import Weapon

_A_LIFE = 6
"""What it takes to kill someone, beyond his Wounds."""
_A_TURN = 3
_ROUNDS_THAT_COUNT = 3
_DEEPEST = 4  # Conditions and talents can give each other in a ring.

_A_POINT = {
    **dict.fromkeys(("ws", "bs", "to_hit", "s", "t", "tests"), 0.06),
    **dict.fromkeys(("ag", "wp", "dodge", "parry"), 0.02),
    **dict.fromkeys(("damage", "armour", "soak", "spare_dice"), 0.5),
    "attacks": 1.5,
    "movement": 0.1,
    "to_be_hit": -0.06,
    "damage_taken": -0.5,
    "critical_taken": -0.2,
}
"""For a round."""
_ABILITIES = {"causes_fear": 1.5, "causes_terror": 2.5, "terrifying_blows": 1, "berserk": -1}
_USUAL_FACTS = ("melee", "blow", "chosen_weapon", "wields", "weapon")


def weapon_damage(state: State, who: Combatant, weapon: Weapon) -> int:
    return (weapon.damage or 0) + (effects.bonus_of(state, who, "s") if weapon.plus_sb else 0)


def mean_wounds(state: State, damage: int, who: Combatant, ignore: Iterable[str] = ()) -> float:
    """What a hit to his body takes."""
    armour = effects.modified(state, who, "armour", base=who.armour["body"])
    soak = 0 if any(each.endswith("armour") for each in ignore) else armour
    soak += 0 if "toughness" in ignore else effects.bonus_of(state, who, "t")
    return sum([max(0, face + damage - soak) for face in range(1, 11)]) / 10


class Appraisal(NamedTuple):
    """One entry, as one combatant would use it."""

    state: State
    id: str
    user: Combatant
    tags: tuple[str, ...] = ()
    halves: int = 0

    def mean(self, amount: int | fx.Amount) -> float:
        if isinstance(amount, int):
            return amount
        magic = max(1, self.user.sheet.mag)
        parts = 5.5 * amount.dice + amount.magic * magic + amount.halves * self.halves
        value = (parts + amount.rating + amount.plus) * amount.times
        return max(value, magic) if amount.at_least_magic else value

    def worth(self, steps: Iterable[fx.Step], who: Combatant, times: float = 1) -> float:
        """Of these steps, taken so many times. Nobody can lose more than his life."""
        return max(times * self._steps(steps, who, 0), -who.wounds - _A_LIFE)

    def _steps(self, steps: Iterable[fx.Step], who: Combatant, depth: int) -> float:
        situation = Situation(self.state, who, self.tags)
        return sum(
            self._step(step, who, depth)
            for step in steps
            if (step.who == "target" or who is self.user)
            and situation.meets(step)
            and not (step.tags and effects.immunity(self.state, who, step.tags))
        )

    def _step(self, step: fx.Step, who: Combatant, depth: int) -> float:
        match step:
            case fx.Harm():
                return -self._harm(step, who)
            case fx.Restore():
                return self._healing(step, who)
            case fx.Apply():
                return self._lasting(step, who, depth)
            case fx.End():
                return -self._ended(step, who, depth) * _ROUNDS_THAT_COUNT
            case fx.Check():
                skill = getattr(who.sheet, step.of, who.sheet.wp) + step.modifier
                passes = 0.6 if step.opposed else max(0, min(100, skill)) / 100
                passed, failed = (self._steps(s, who, depth) for s in (step.passed, step.failed))
                return passes * passed + (1 - passes) * failed
            case fx.Slay():
                return -who.wounds - _A_LIFE
            case fx.Drop():
                return -_A_TURN / 2 if any(item.place == "main" for item in who.items) else 0
        return 0

    def _harm(self, step: fx.Harm, who: Combatant) -> float:
        if effects.immunity(self.state, who, ("harm", *self.tags, *step.tags)):
            return 0
        if step.wounds is not None:
            return self.mean(step.hits) * self.mean(step.wounds)
        return self.mean(step.hits) * mean_wounds(self.state, step.damage or 0, who, step.ignore)

    def _healing(self, step: fx.Restore, who: Combatant) -> float:
        """A scratch can wait until the fight is over."""
        regained = min(self.mean(step.wounds or 0), who.sheet.w - who.wounds)
        injured = step.treats and any(each.until == "treated" for each in who.conditions)
        return regained * (1.5 if who.wounds <= who.sheet.w / 2 else 0.1) + _A_TURN * injured

    def _lasting(self, step: fx.Apply, who: Combatant, depth: int) -> float:
        if who.has(step.condition or step.name or self.id):
            return 0
        names = [name for name in (step.condition, *step.gives) if name and not who.has(name)]
        a_round = self._effects(step.effects, who, depth) + self._conjured(step.conjures, who)
        for name in names:
            status = definition(self.state, Status, name)
            if status and effects.immunity(self.state, who, status.tags):
                return 0
            a_round += self._status(status, who, depth)
        brief = step.until in ("next_turn", "casters_turn") or step.condition == "prone"
        rounds = self.mean(step.rounds or (1 if brief else _ROUNDS_THAT_COUNT))
        return a_round * min(rounds, _ROUNDS_THAT_COUNT)

    def _ended(self, step: fx.End, who: Combatant, depth: int) -> float:
        found = 0.0
        for condition in who.conditions:
            if would_end(self.state, step, condition):
                found += self._status(status_of(self.state, condition), who, depth)
                found += self._effects(condition.effects, who, depth)
        return found

    def _conjured(self, id: str | None, who: Combatant) -> float:
        entry = definition(self.state, WeaponEntry, id) if id else None
        if not (id and entry):
            return 0
        held = [weapon_damage(self.state, who, item.weapon) for item in who.held]
        gain = weapon_damage(self.state, who, entry.weapon(id)) - max(held, default=0)
        return _A_POINT["damage"] * gain

    def _status(self, status: Status | None, who: Combatant, depth: int) -> float:
        if status is None or depth > _DEEPEST:
            return 0
        given = (definition(self.state, Status, name) for name in status.gives)
        worth = sum(self._status(each, who, depth + 1) for each in given)
        return max(-_A_TURN, worth + self._effects(status.effects, who, depth))

    def _effects(self, all: Iterable[fx.Effect], who: Combatant, depth: int) -> float:
        """For one round. What holds only now and then counts for nothing."""
        return sum(
            self._effect(effect, who, depth + 1)
            for effect in all
            if depth <= _DEEPEST
            and not effect.when_any
            and not any(fact.partition(":")[0] not in _USUAL_FACTS for fact in effect.when)
        )

    def _effect(self, effect: fx.Effect, who: Combatant, depth: int) -> float:
        match effect:
            case fx.Modify():
                by = self.mean(effect.by)
                if effect.down_to is not None:
                    return -0.5 * sum(_A_POINT.get(what, 0) > 0 for what in effect.what)
                return by * sum(_A_POINT.get(what, 0) for what in effect.what)
            case fx.Forbid():
                everything = not {"anything", "action", "attack"}.isdisjoint(effect.what)
                return -_A_TURN if everything or ("cast" in effect.what and who.sheet.mag) else 0
            case fx.Grant():
                talents = (definition(self.state, Talent, id) for id in effect.talents)
                lent = sum(self._effects(each.effects, who, depth) for each in talents if each)
                abilities = sum(_ABILITIES.get(each, 0) for each in effect.abilities)
                return lent + abilities + 0.4 * len(effect.qualities)
            case fx.Trigger() if effect.on in ("turn_start", "expiry"):
                return self._steps(effect.steps, who, depth)
            case fx.Trigger() if effect.on == "attacked":
                return 1
        return 0
