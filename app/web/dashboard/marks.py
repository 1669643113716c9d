"""The trails that a turn leaves on the battlefield, made from events that the audience saw."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from affray.events.values import ALTITUDES, Altitude, Point
from affray.projections.lines import Shown

Kind = Literal["move", "leap", "forced", "fall", "blow", "shot", "harm", "spell"]

_MOST_MARKS = 24
_ON_FOOT = {"charge": "charges", "run": "runs", "manoeuvre": "shoved"}
_DEFENDED = {"dodge": "dodged", "parry": "parried"}
_UNWILLING: dict[str, tuple[Kind, str]] = {
    "forced_down": ("forced", "forced down"),
    "entangled": ("fall", "falls"),
    "come_down": ("fall", "comes down"),
}


class Place(Struct, frozen=True, array_like=True, omit_defaults=True):
    who: str
    at: Point | None
    altitude: Altitude
    elevation: float = 0


class Mark(Struct, frozen=True, array_like=True, omit_defaults=True):
    kind: Kind
    label: str
    start: Place
    end: Place
    template: Shown | None = None
    """The area that a spell covered."""
    turns: tuple[Point, ...] = ()
    """The corners that a move went round."""


def _arrival(moved: Shown, here: Place) -> Place:
    return replace(here, at=moved["at"], elevation=moved.get("elevation", 0))


class Tracker:
    """Keeps one turn's marks until somebody else does something."""

    def __init__(self) -> None:
        self._marks: list[Mark] = []
        self._before: Mapping[str, Shown] = {}
        self._moved: dict[str, Place] = {}
        self._actor: str | None = None
        self._action = ""
        self._struck = False
        self._leap: str | None = None
        self._open_leg = False

    def follow(self, events: Iterable[Shown], before: Mapping[str, Shown]) -> tuple[Mark, ...]:
        """The marks after one commit. `before` is the combatants as they stood before it."""
        self._before, self._moved = before, {}
        for event in events:
            if event["type"] == "terrain_added" and "picture" in event:
                self._marks.clear()
                break  # Nobody has travelled from the last map to this one.
            self._course(event)
            if here := self._place_of(event.get("who") or event.get("by", "")):
                self._movement(event, here)
                self._violence(event, here)
        # A template comes before its hits, however many they are.
        earlier = [mark for mark in self._marks[:-_MOST_MARKS] if mark.template]
        return (*earlier, *self._marks[-_MOST_MARKS:])

    def _place_of(self, who: str) -> Place | None:
        one = self._before.get(who)
        stood = Place(who, one["at"], one["altitude"], one.get("elevation", 0)) if one else None
        return self._moved.get(who) or stood

    def _course(self, event: Shown) -> None:
        match event:
            case {"type": "declared", "action": action} if action != "end_turn":
                if event["actor"] != self._actor:
                    self._marks.clear()
                self._actor, self._action = event["actor"], action
                self._struck, self._leap, self._open_leg = False, None, False
            case {"type": "turn_ended"}:
                self._actor, self._open_leg = None, False
            case {"type": "ruled"} if event["ruling"] in (self._action, "note"):
                pass  # It belongs to the action under way, or changes nothing.
            case {"type": "round_started", "round": 1}:
                self._marks.clear()  # Where the GM dragged them from is no part of the fight.
            case {"type": "rewound" | "ruled" | "removed" | "encounter_ended"}:
                self._marks.clear()
                self._action, self._struck, self._open_leg = "", False, False

    def _movement(self, event: Shown, here: Place) -> None:
        match event:
            case {"type": "leapt"}:
                self._leap = "leaps" if event["cleared"] else "leaps short"
            case {"type": "moved"} if self._leap:
                self._go("leap", self._leap, here, _arrival(event, here))
                self._leap = None
            case {"type": "moved"}:
                self._travel(here, _arrival(event, here), tuple(event.get("path", ())[1:-1]))
            case {"type": "altitude_changed", "trigger": trigger} if trigger in _UNWILLING:
                self._go(*_UNWILLING[trigger], here, replace(here, altitude=event["to"]))
            case {"type": "altitude_changed"}:
                self._travel(here, replace(here, altitude=event["to"]))
            case {"type": "fell"}:
                label = f"falls {round(event['yards'], 1):g} yd"
                if not self._relabel(("fall",), label, here.who):
                    self._go("fall", label, self._brink(here), here)

    def _violence(self, event: Shown, here: Place) -> None:
        who = here.who
        match event:
            case {"type": "attacked", "target": target} if there := self._place_of(target):
                kind: Kind = "shot" if event.get("ranged") else "blow"
                self._marks.append(Mark(kind, "", here, there))
                self._struck, self._open_leg = self._struck or who == self._actor, False
            case {"type": "template_placed", "spell": spell, "template": area}:
                centre = Place(who, tuple(area["centre"]), here.altitude)
                self._marks.append(Mark("spell", spell.replace("_", " "), here, centre, area))
                self._open_leg = False
            case {"type": "rolled", "purpose": "hit"}:
                self._relabel(("blow", "shot"), "" if event["passed"] else "miss", who)
            case {"type": "defended", "stopped": True}:
                self._relabel(("blow", "shot"), _DEFENDED[event["defence"]], who)
            case {"type": "damaged"}:
                lost = event.get("wounds_lost")
                label = "hit" if lost is None else f"−{lost}" if lost else "unhurt"
                self._marks.append(Mark("harm", label, here, here))

    def _brink(self, landed: Place) -> Place:
        """A leap or a push that ends in a fall is drawn level, and the fall from its end."""
        last = self._marks[-1] if self._marks else None
        if not last or last.end != landed or last.start.elevation <= landed.elevation:
            return landed
        brink = replace(landed, elevation=last.start.elevation)
        self._marks[-1] = replace(last, end=brink)
        return brink

    def _travel(self, start: Place, end: Place, turns: tuple[Point, ...] = ()) -> None:
        """A change of place and of altitude in one movement make one leg."""
        if self._open_leg and self._marks[-1].end.who == start.who:
            leg = self._marks.pop()
            start, turns = leg.start, leg.turns + turns
        self._go("move", self._way_of_going(start, end), start, end)
        self._marks[-1] = replace(self._marks[-1], turns=turns)
        self._open_leg = True

    def _way_of_going(self, start: Place, end: Place) -> str:
        rise = ALTITUDES.index(end.altitude) - ALTITUDES.index(start.altitude)
        if rise:
            return "climbs" if rise > 0 else "lands" if end.altitude == "ground" else "dives"
        if self._struck and start.who == self._actor:
            return "flies by"
        if self._action == "manoeuvre" and start.who == self._actor:
            return "follows"
        return _ON_FOOT.get(self._action, "")

    def _go(self, kind: Kind, label: str, start: Place, end: Place) -> None:
        self._marks.append(Mark(kind, label, start, end))
        self._moved[end.who] = end
        self._open_leg = False

    def _relabel(self, kinds: tuple[Kind, ...], label: str, who: str) -> bool:
        for index, mark in reversed(list(enumerate(self._marks))):
            if mark.kind in kinds and who in (mark.start.who, mark.end.who):
                self._marks[index] = replace(mark, label=label)
                return True
        return False
