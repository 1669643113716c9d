"""What a rule works with: it refuses, rolls named dice, asks questions and emits events."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Unpack

from affray.core import effects, overruling
from affray.core.blow import Hit
from affray.core.content.library import BUILT_IN, Library, R, definition
from affray.core.content.references import references
from affray.core.d100 import (
    LABELS,
    Contest,
    RollResult,
    T,
    TargetNumber,
    Ts,
    degrees_of,
)
from affray.core.dice import Dice, TypedDiceQueue
from affray.core.evolve import evolve
from affray.core.preview import Findings
from affray.core.space import Space, space_of
from affray.core.state import Combatant, State
from affray.events.commands import Command
from affray.events.commands.actions import Action, Overrule
from affray.events.commands.parsing import keyword, not_a_face
from affray.events.content.records import Content, Definitions, Key
from affray.events.outcomes import (
    Chose,
    Defined,
    Event,
    FortuneSpent,
    Opposed,
    Prompted,
    Question,
    Rolled,
)
from affray.events.refusal import Refusal, suggest
from affray.events.values import FULL_NAMES, Characteristic, Condition, Modifier, TypedDice

Source = Literal["typed", "engine"]

_NONE_TYPED = TypedDiceQueue({})


class Waiting(Exception):
    """The action stops here until someone answers."""

    def __init__(self, prompt: Prompted) -> None:
        self.prompt = prompt


class Interrupted(Exception):
    """The action was paid for, and something has happened in its place."""


class Diverged(Exception):
    """A waiting action no longer runs as it was recorded: the rules have changed."""


class Context:
    """One run of one command. Emitting an event changes `state`, so pass a copy.

    An action that waited for an answer runs again from its start. Until it has repeated the
    events in `record`, its dice and choices are read from them.
    """

    def __init__(
        self,
        state: State,
        command: Command,
        dice: Dice,
        *,
        typed: TypedDice | None = None,
        record: Sequence[Event] = (),
        choice: str | None = None,
        undos: int = 0,
        library: Library = BUILT_IN,
    ) -> None:
        self.state = state
        self.options = state.options
        self.command = command
        self.ruling: Overrule | None = command.ruling if isinstance(command, Action) else None
        self.waived: list[str] = []
        self.prepared: list[tuple[Combatant, Condition]] = []
        self.unseated: list[Combatant] = []
        """Riders who have lost their seats in the air, and have yet to come down."""
        self.events: list[Event] = []
        self.findings: Findings | None = None
        """Set by whoever wants a preview of the action."""
        self._dice = dice
        typed = command.dice if typed is None else typed
        self._typed = TypedDiceQueue(typed) if typed else _NONE_TYPED
        self._record = record
        self._choice = choice
        self.undos = undos
        self.library = library
        self._drawn: Definitions = {}
        self.depth = self.chained = 0
        """Of the triggers that are firing."""
        self.braved: dict[tuple[str, str], bool] = {}
        """For an attacker and a warded target: whether he may attack him in this action."""

    @property
    def space(self) -> Space:
        return space_of(self.state)

    @property
    def previewing(self) -> bool:
        return self.findings is not None

    def show(self, **found: Unpack[Findings]) -> None:
        """Note what the action meets on the map, if a preview is wanted."""
        if self.findings is not None:
            self.findings.update(found)

    def combatant(self, who: str) -> Combatant:
        if found := self.state.combatants.get(who):
            return found
        known = [one.who for one in self.state.combatants.values() if not one.hidden]
        way_out = suggest(who, known) or "Add a combatant first."
        raise Refusal("unknown_combatant", f'Nobody called "{who}" is in this fight.', way_out)

    def waives(self, rule: str) -> bool:
        """Whether the GM's ruling on this action names this rule."""
        return self.ruling is not None and overruling.names(self.ruling, rule)

    def allows(self, rule: str) -> bool:
        """Whether the action may go on in spite of this rule."""
        if not self.waives(rule) and not self.waives("all"):
            return False
        if rule not in self.waived:
            self.waived.append(rule)
        return True

    def forbid(
        self, rule: str, code: str, problem: str, way_out: str, *, field: str | None = None
    ) -> None:
        """Refuse the action, unless the GM has waived the rule."""
        if not self.allows(rule):
            raise Refusal(code, problem, way_out, rule=rule, can_overrule=True, field=field)

    def emit(self, event: Event) -> None:
        if self._record and (recorded := self.recorded()) and recorded != event:
            raise Diverged
        evolve(self.state, event)
        self.events.append(event)

    def emit_unless_begun_without(self, event: Event) -> None:
        """For an event that format 1 lacked, so that an action left waiting in it can go on."""
        if self.recorded() in (None, event):
            self.emit(event)

    def define(self, kind: type[R], id: str) -> R | None:
        """An entry as this fight knows it. On first use it is drawn, with all that it names.

        While a waiting action runs again, nothing is drawn: its log has all that it used.
        """
        wanted: list[Key] = [] if self.recorded() else [(kind, id)]
        for key in wanted:  # It grows as entries name others.
            if key not in self.state.definitions and (record := self.library.get(*key)):
                self._drawn[key] = record
                self.state.definitions = self.state.definitions | {key: record}
                wanted += [named for _, named in references(record)]
        return definition(self.state, kind, id)

    def log_definitions(self) -> None:
        """They come last in their commit, and are no part of the record that a rerun follows."""
        if self._drawn:
            self.events.append(Defined(Content.of(self._drawn)))
            self._drawn = {}

    def roll(
        self, purpose: str, by: Combatant, sides: int, *, then: Sequence[Combatant] = ()
    ) -> int:
        """Roll a die that is not a test. Those in `then` roll the same next, and may do so now."""
        value, source = self._face(purpose, by, sides, None, then)
        self.emit(Rolled(purpose=purpose, by=by.who, die=sides, value=value, source=source))
        return value

    def roll_best(self, purpose: str, by: Combatant, sides: int, *, of: int) -> int:
        """Roll several dice, and keep the highest."""
        return max([self.roll(purpose, by, sides) for _ in range(of)])

    def roll_pool(
        self,
        purpose: str,
        by: Combatant,
        of: int,
        reading: Callable[[list[int], *Ts], object],
        *more: *Ts,
    ) -> list[int]:
        """Roll several d10s, of which only the last may be told from the others by its place.

        Exact odds branch on what `reading` makes of them, not on the faces.
        """
        return [self.roll(purpose, by, 10) for _ in range(of)]

    def before_damage(self, hit: Hit) -> None:
        """Exact odds settle all the dice of a hit together here."""

    def look_up(self, purpose: str, by: Combatant, table: Callable[[int, *Ts], T], *more: *Ts) -> T:
        """Roll a d100 on a table. Exact odds branch on what the table says, not on the face."""
        return table(self.roll(purpose, by, 100), *more)

    def target_number(
        self,
        purpose: str,
        by: Combatant,
        characteristic: Characteristic,
        *modifiers: Modifier,
        tags: Sequence[str] = (),
    ) -> TargetNumber:
        """A characteristic with these modifiers, the roller's own, and the GM's.

        `tags` say what the test is against, such as `fear` or `poison`.
        """
        own: list[Modifier] = []
        facts: tuple[str, ...] = ()
        if by.sheet.talents or by.conditions:
            facts = (characteristic, f"roll:{purpose}", f"action:{self.command.tag}", *tags)
            own = effects.test_modifiers(self.state, by, characteristic, facts)
        if characteristic == "ag" and by.sheet.armour_weight in ("medium", "heavy"):
            own.insert(0, Modifier("armour", -10))  # AMR-3
        if by.conditions or self.ruling:
            own += self.ruled(by, purpose, characteristic, *FULL_NAMES[characteristic])
        base = Modifier(LABELS[characteristic], getattr(by.sheet, characteristic))
        return TargetNumber(base, (*modifiers, *own), facts, tags)

    def skill_number(
        self,
        purpose: str,
        by: Combatant,
        characteristic: Characteristic,
        skill: str,
        *more: Modifier,
        tags: Sequence[str] = (),
    ) -> TargetNumber:
        """As `target_number`, with any mastery of a skill."""
        mastery = by.sheet.mastery.get(skill)
        bonus = [Modifier("mastery", mastery)] if mastery else []
        tags = (f"skill:{skill}", *tags)
        return self.target_number(purpose, by, characteristic, *bonus, *more, tags=tags)

    def ruled(self, by: Combatant, *names: str, test: bool = True) -> list[Modifier]:
        """What his conditions and the GM's ruling add to a roll that goes by these names.

        A modifier that names no roll applies to tests alone.
        """
        found = [
            Modifier(condition.name.replace("_", " "), condition.modifier)
            for condition in by.conditions
            if condition.modifier
            and (any(n in condition.applies_to for n in names) if condition.applies_to else test)
        ]
        for modifier in self.ruling.modifiers if self.ruling else ():
            roll, _, who = (modifier.purpose or "").partition(":")
            by_actor = isinstance(self.command, Action) and by.who == self.command.actor
            if (keyword(roll) in names and who in ("", by.who)) if roll else (test and by_actor):
                found.append(Modifier(modifier.name, modifier.value))
        return found

    def test(
        self, purpose: str, by: Combatant, against: Characteristic | TargetNumber
    ) -> RollResult:
        """Every d100 test goes through here (TST-1)."""
        if isinstance(against, str):
            against = self.target_number(purpose, by, against)
        result = self.test_once(purpose, by, against)
        if against.facts and not result.passed:
            for entry in effects.in_play(self.state, by, "reroll", against.facts):
                from affray.core.effects.rerolls import second_chance  # It calls the rules.

                if second := second_chance(self, by, entry, result, purpose, against):
                    return second
        if by.fortune == "ask" and not result.passed and self._buys_reroll(by):
            return self.test_once(purpose, by, against)
        return result

    def opposed(
        self, purpose: str, actor: Combatant, other: Combatant, characteristic: Characteristic
    ) -> Contest:
        """An opposed test (TST-3), from the actor's side. He rolls first."""
        mine = self.test(purpose, actor, characteristic)
        theirs = self.test(purpose, other, characteristic)
        result = mine.against(theirs, self.options.opposed_tests)
        self.emit(Opposed(actor.who, other.who, purpose, result))
        return result

    def ask(
        self, who: Combatant, purpose: str, choices: Sequence[str], targets: Mapping[str, int] = {}
    ) -> str:
        """Have a combatant choose. `targets` tells him what each choice would need."""
        if recorded := self.recorded():
            if not isinstance(recorded, Chose):
                raise Diverged
            choice = recorded.choice
        elif self._choice is not None:
            choice, self._choice = self._choice, None
        else:
            key = self.prompt_key(purpose, who)
            question = Question(key, who.who, purpose, choices=(*choices,), targets={**targets})
            raise Waiting(Prompted(question, kept=self._typed.left))
        self.emit(Chose(who.who, purpose, choice))
        return choice

    def _buys_reroll(self, who: Combatant) -> bool:
        """Offer to reroll a failed test for a Fortune point (FAT-1)."""
        wanted = who.fortune_points > 0 and self.ask(who, "fortune", ("reroll", "keep")) == "reroll"
        if wanted:
            self.emit(FortuneSpent(who.who, "reroll", left=who.fortune_points - 1))
        return wanted

    def test_once(self, purpose: str, by: Combatant, against: TargetNumber) -> RollResult:
        target = against.value
        value, source = self._face(purpose, by, 100, target, against=against)
        self.emit(
            Rolled(
                purpose=purpose,
                by=by.who,
                die=100,
                value=value,
                source=source,
                target=target,
                base=against.base,
                modifiers=against.modifiers,
                passed=value <= target,
                degrees=degrees_of(value, target),
            )
        )
        return RollResult(value, target)

    def _face(
        self,
        purpose: str,
        by: Combatant,
        sides: int,
        target: int | None,
        then: Sequence[Combatant] = (),
        against: TargetNumber | None = None,
    ) -> tuple[int, Source]:
        if recorded := self.recorded():
            if not isinstance(recorded, Rolled):
                raise Diverged
            return recorded.value, recorded.source
        face = self._typed.take(purpose, by.who)
        if isinstance(face, int):
            if face > sides:
                raise not_a_face(purpose, face, sides)
            return face or sides, "typed"
        if face == "roll" or by.rolls == "auto":
            return self._dice.roll(purpose, by.who, sides, target), "engine"
        kept = self._typed.left
        askable = [o for o in then if o.rolls == "typed" and f"{purpose}:{o.who}" not in kept]
        asked, *also = (
            Question(
                key=self.prompt_key(purpose, one),
                who=one.who,
                purpose=purpose,
                die=sides,
                target=target,
                label=against.label if against else None,
            )
            for one in (by, *askable)
        )
        raise Waiting(Prompted(asked, tuple(also), kept))

    def recorded(self) -> Event | None:
        """When a waiting action runs again: the event that came next the first time."""
        done = len(self.events)
        return self._record[done] if done < len(self._record) else None

    def prompt_key(self, purpose: str, who: Combatant) -> str:
        # The seq would betray a hidden combatant's actions. Counting undos keeps keys unique.
        return f"{purpose}:{who.who}:{self.undos}.{who.decisions + 1}"


class WouldEmit(Exception):
    """A rule tried to emit an event during a dry run."""


class DryRun(Context):
    """Runs a rule's checks alone. It cannot emit, so many dry runs can share one state."""

    def emit(self, event: Event) -> None:
        raise WouldEmit

    def define(self, kind: type[R], id: str) -> R | None:
        if (kind, id) in self.state.definitions:
            return definition(self.state, kind, id)
        return self.library.get(kind, id)
