"""Naming the outcome of an action, such as `missed` or `wounded`, from its events."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple, TypeVar, cast

from affray.events import outcomes as e
from affray.events.commands.actions import Action, Attack
from affray.events.commands.verbs import UseSkill

E = TypeVar("E", bound=e.Event)


class Ending(NamedTuple):
    """How one run of an action came out."""

    outcome: str
    hit: bool
    wound: bool
    """To another than the actor, as are the critical and the kill."""
    critical: bool
    kill: bool
    hurt: bool
    """The actor lost Wounds."""
    dead: bool
    effect: bool
    """His spell or dose did something to someone."""
    curse: bool
    friendly_fire: bool
    """His spell took Wounds from an ally or a bystander."""


class RunEvents:
    """The events of one run, by type."""

    def __init__(self, actor: str, events: Sequence[e.Event], friends: Container[str] = ()) -> None:
        self.actor = actor
        self._friends = friends
        self._in_order = events
        self._events: dict[type, list[e.Event]] = {}
        for event in events:
            self._events.setdefault(type(event), []).append(event)

    def all(self, kind: type[E]) -> list[E]:
        return cast(list[E], self._events.get(kind, []))

    @property
    def own_tests(self) -> list[tuple[str, bool]]:
        """The purpose of each of the actor's tests, and whether it passed in the end."""
        tests: list[tuple[str, bool]] = []
        for event in self._in_order:
            if type(event) is e.Rolled and event.by == self.actor and event.passed is not None:
                tests.append((event.purpose, event.passed))
            elif type(event) is e.SecondChance and event.who == self.actor:
                purpose, _ = tests.pop()
                tests += [(purpose, True)] if event.reversed else []
        return tests

    @property
    def effect(self) -> bool:
        """Whether anything changed after a spell worked, or a dose was used."""
        begun = False
        for event in self._in_order:
            if begun and _changes_something(event):
                return True
            begun |= type(event) is e.DoseUsed or (type(event) is e.SpellCast and event.worked)
        return False

    @property
    def healing(self) -> int:
        return sum([each.change for each in self.all(e.WoundsSet) if each.cause == "heal"])

    @property
    def hit(self) -> bool:
        """His roll to hit passed, or he hit with none."""
        return (
            ("hit", True) in self.own_tests
            or any(blow.who == self.actor and blow.automatic for blow in self.all(e.Attacked))
            or self.happened_to_other(e.Damaged)
        )

    @property
    def wounds(self) -> int:
        return sum([harm.wounds_lost for harm in self.all(e.Damaged) if harm.who != self.actor])

    def happened_to_other(self, kind: type[e.Damaged | e.CriticalHit | e.Died]) -> bool:
        return any(event.who != self.actor for event in self.all(kind))

    def ending(self, outcome: str) -> Ending:
        return Ending(
            outcome=outcome,
            hit=self.hit,
            wound=self.wounds > 0,
            critical=self.happened_to_other(e.CriticalHit),
            kill=self.happened_to_other(e.Died),
            hurt=any(harm.who == self.actor and harm.wounds_lost for harm in self.all(e.Damaged)),
            dead=any(death.who == self.actor for death in self.all(e.Died)),
            effect=self.effect,
            curse=any(spell.curse for spell in self.all(e.SpellCast)),
            friendly_fire=bool(self.all(e.SpellCast))
            and any(
                harm.wounds_lost and harm.who != self.actor and harm.who in self._friends
                for harm in self.all(e.Damaged)
            ),
        )


def _changes_something(event: e.Event) -> bool:
    match event:
        case e.Damaged():
            return event.wounds_lost > 0
        case e.WoundsSet() | e.InsanityGained():
            return event.change != 0
        case e.ConditionEnded():
            return event.condition.until != "next_action"
        case e.Rolled():  # It counts even if he is under a longer one already.
            return event.purpose == "duration"
    return isinstance(event, e.ConditionGained | e.Died | e.Moved | e.WeaponChanged)


class OutcomeSet(NamedTuple):
    """The usual outcomes of one kind of action, and how to tell which it was."""

    outcomes: tuple[str, ...]
    read: Callable[[RunEvents], str]


def outcomes_of(action: Action) -> OutcomeSet:
    if isinstance(action, Attack):
        return _BLOWS["grapple" if getattr(action, "grapple", False) else action.instead]
    if isinstance(action, UseSkill) and (action.skill or action.characteristic):
        return _A_TEST
    return _OTHERS.get(action.tag, _SURE)


def _not_landed(run: RunEvents) -> str | None:
    if not run.hit:
        return "missed"
    stopped = any(each.stopped and each.who != run.actor for each in run.all(e.Defended))
    return "defended" if stopped else None


def _gained(run: RunEvents, name: str) -> bool:
    gains = run.all(e.ConditionGained)
    return any(gain.condition.name == name and gain.who != run.actor for gain in gains)


def _harm(run: RunEvents) -> str | None:
    """The worst that befell anyone."""
    if run.happened_to_other(e.Died):
        return "killed"
    if run.happened_to_other(e.CriticalHit):
        return "critical"
    if run.wounds:
        return "wounded"
    if _gained(run, "snared"):
        return "snared"
    return "unharmed" if run.happened_to_other(e.Damaged) else None


def _special_blow(success: str, worked: Callable[[RunEvents], object]) -> OutcomeSet:
    return OutcomeSet(
        ("missed", "defended", "resisted", success),
        lambda run: _not_landed(run) or (success if worked(run) else "resisted"),
    )


def _contest(run: RunEvents) -> str | None:
    return next((each.result for each in run.all(e.Opposed) if each.who == run.actor), None)


def _tests(run: RunEvents) -> str:
    own = [passed for purpose, passed in run.own_tests if purpose not in _DEFENCES]
    return "passed" if own and all(own) else "failed"


def _stunned(run: RunEvents) -> bool:
    """Even if he was stunned for longer already."""
    return any(roll.purpose == "duration" and roll.by == run.actor for roll in run.all(e.Rolled))


def _move(run: RunEvents) -> str:
    moves = (*run.all(e.Moved), *run.all(e.AltitudeChanged), *run.all(e.Removed))
    fell = any(each.trigger == "come_down" for each in run.all(e.AltitudeChanged))
    hindered = run.all(e.Attacked) or run.own_tests
    return "stopped" if hindered and (fell or not moves) else "done"


def _climb(run: RunEvents) -> str:
    if run.all(e.Fell):
        return "fell"
    if run.all(e.Moved):
        return "over"
    return "gained" if _tests(run) == "passed" else "stuck"


def _spell(run: RunEvents) -> str:
    return next(("cast" if each.worked else "failed" for each in run.all(e.SpellCast)), "begun")


_DEFENCES = ("dodge", "parry")
_HARMS = ("unharmed", "wounded", "critical", "killed")
_FORCED = {"won": "forced_down", "lost": "resisted", "stalemate": "both_fall"}

_SURE = OutcomeSet(("done",), lambda run: "done")
_A_TEST = OutcomeSet(  # Whoever is immune to what it is against rolls nothing.
    ("passed", "failed"), lambda run: "passed" if run.all(e.Unaffected) else _tests(run)
)
_BLOWS = {
    None: OutcomeSet(
        ("missed", "defended", *_HARMS), lambda run: _harm(run) or _not_landed(run) or "missed"
    ),
    "grapple": _special_blow("grappled", lambda run: run.all(e.GrappleChanged)),
    "disarm": _special_blow("disarmed", lambda run: _contest(run) == "won"),
    "stun": _special_blow("stunned", _stunned),
}
_OTHERS = {
    "break_grapple": OutcomeSet(
        ("free", "held"), lambda run: "free" if run.all(e.GrappleChanged) else "held"
    ),
    "grapple_damage": OutcomeSet(("resisted", *_HARMS), lambda run: _harm(run) or "resisted"),
    "force_down": OutcomeSet(
        ("missed", *_FORCED.values()), lambda run: _FORCED.get(_contest(run) or "", "missed")
    ),
    "leap": OutcomeSet(
        ("cleared", "short"),
        lambda run: "cleared" if any(leap.cleared for leap in run.all(e.Leapt)) else "short",
    ),
    "climb": OutcomeSet(("over", "gained", "stuck", "fell"), _climb),
    "use_dose": OutcomeSet(
        ("worked", "no_effect"), lambda run: "worked" if run.effect else "no_effect"
    ),
    "cast": OutcomeSet(("cast", "failed"), _spell),
    **dict.fromkeys(("move", "run", "flee", "disengage"), OutcomeSet(("done",), _move)),
    **dict.fromkeys(
        ("channel", "escape", "extinguish", "heal", "jump_down"),
        OutcomeSet(("passed", "failed"), _tests),
    ),
    **dict.fromkeys(
        ("contest_delay", "feint", "manoeuvre"),
        OutcomeSet(("won", "lost", "stalemate"), lambda run: _contest(run) or "lost"),
    ),
}
