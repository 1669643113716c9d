"""What an action's events come to, in the words that its odds are given in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, cast

from affray.events import outcomes as e
from affray.events.commands.actions import Action, Attack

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


class Run:
    """The events of one run, by type."""

    def __init__(self, actor: str, events: Sequence[e.Event]) -> None:
        self.actor = actor
        self._events: dict[type, list[e.Event]] = {}
        for event in events:
            self._events.setdefault(type(event), []).append(event)

    def all(self, kind: type[E]) -> list[E]:
        return cast(list[E], self._events.get(kind, []))

    @property
    def hit(self) -> bool:
        """His roll to hit passed, or he hit with none."""
        return (
            any(r.purpose == "hit" and r.by == self.actor and r.passed for r in self.all(e.Rolled))
            or any(blow.who == self.actor and blow.automatic for blow in self.all(e.Attacked))
            or self.befell_another(e.Damaged)
        )

    @property
    def wounds(self) -> int:
        return sum([harm.wounds_lost for harm in self.all(e.Damaged) if harm.who != self.actor])

    def befell_another(self, kind: type[e.Damaged | e.CriticalHit | e.Died]) -> bool:
        return any(event.who != self.actor for event in self.all(kind))

    def ending(self, outcome: str) -> Ending:
        return Ending(
            outcome,
            self.hit,
            self.wounds > 0,
            self.befell_another(e.CriticalHit),
            self.befell_another(e.Died),
            any(harm.who == self.actor and harm.wounds_lost for harm in self.all(e.Damaged)),
            any(death.who == self.actor for death in self.all(e.Died)),
        )


class Scale(NamedTuple):
    """The usual outcomes of one kind of action, and how to tell which it was."""

    outcomes: tuple[str, ...]
    read: Callable[[Run], str]


def scale_of(action: Action) -> Scale:
    if isinstance(action, Attack):
        return _BLOWS["grapple" if getattr(action, "grapple", False) else action.instead]
    return _OTHERS.get(action.tag, _SURE)


def _not_landed(run: Run) -> str | None:
    if not run.hit:
        return "missed"
    stopped = any(each.stopped and each.who != run.actor for each in run.all(e.Defended))
    return "defended" if stopped else None


def _gained(run: Run, name: str) -> bool:
    gains = run.all(e.ConditionGained)
    return any(gain.condition.name == name and gain.who != run.actor for gain in gains)


def _harm(run: Run) -> str | None:
    """The worst that befell anyone."""
    if run.befell_another(e.Died):
        return "killed"
    if run.befell_another(e.CriticalHit):
        return "critical"
    if run.wounds:
        return "wounded"
    if _gained(run, "snared"):
        return "snared"
    return "unharmed" if run.befell_another(e.Damaged) else None


def _special_blow(success: str, worked: Callable[[Run], object]) -> Scale:
    return Scale(
        ("missed", "defended", "resisted", success),
        lambda run: _not_landed(run) or (success if worked(run) else "resisted"),
    )


def _contest(run: Run) -> str | None:
    return next((each.result for each in run.all(e.Opposed) if each.who == run.actor), None)


def _tests(run: Run) -> str:
    own = [r for r in run.all(e.Rolled) if r.by == run.actor and r.purpose not in _DEFENCES]
    return "passed" if own and all(roll.passed for roll in own) else "failed"


def _move(run: Run) -> str:
    moves = (*run.all(e.Moved), *run.all(e.AltitudeChanged), *run.all(e.Removed))
    fell = any(each.trigger == "come_down" for each in run.all(e.AltitudeChanged))
    return "stopped" if run.all(e.Attacked) and (fell or not moves) else "done"


def _spell(run: Run) -> str:
    return next(("cast" if each.worked else "failed" for each in run.all(e.SpellCast)), "begun")


_DEFENCES = ("dodge", "parry")
_HARMS = ("unharmed", "wounded", "critical", "killed")
_FORCED = {"won": "forced_down", "lost": "resisted", "stalemate": "both_fall"}

_SURE = Scale(("done",), lambda run: "done")
_BLOWS = {
    None: Scale(
        ("missed", "defended", *_HARMS), lambda run: _harm(run) or _not_landed(run) or "missed"
    ),
    "grapple": _special_blow("grappled", lambda run: run.all(e.GrappleChanged)),
    "disarm": _special_blow("disarmed", lambda run: _contest(run) == "won"),
    "stun": _special_blow("stunned", lambda run: _gained(run, "stunned")),
}
_OTHERS = {
    "break_grapple": Scale(
        ("free", "held"), lambda run: "free" if run.all(e.GrappleChanged) else "held"
    ),
    "grapple_damage": Scale(("resisted", *_HARMS), lambda run: _harm(run) or "resisted"),
    "force_down": Scale(
        ("missed", *_FORCED.values()), lambda run: _FORCED.get(_contest(run) or "", "missed")
    ),
    "leap": Scale(
        ("cleared", "short"),
        lambda run: "cleared" if any(leap.cleared for leap in run.all(e.Leapt)) else "short",
    ),
    "cast": Scale(("cast", "failed"), _spell),
    **dict.fromkeys(("move", "run", "flee"), Scale(("done",), _move)),
    **dict.fromkeys(
        ("channel", "escape", "extinguish", "heal", "jump_down"),
        Scale(("passed", "failed"), _tests),
    ),
    **dict.fromkeys(
        ("contest_delay", "feint", "manoeuvre"),
        Scale(("won", "lost", "stalemate"), lambda run: _contest(run) or "lost"),
    ),
}
