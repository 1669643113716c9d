"""What the page draws of one state: the audience's view, with what the page may not work out."""

from collections.abc import Mapping
from typing import NamedTuple

from affray.core.order import next_turn
from affray.core.state import Combatant, State
from affray.events.outcomes import TurnStarted
from affray.projections.lines import Shown
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import view_for
from affray.projections.visibility.concealment import apparent_state
from affray.web.dashboard.legend import Legend
from affray.web.dashboard.marks import Mark


class Frame(NamedTuple):
    scene: Shown
    cast: Mapping[str, Shown]


BLANK = Frame({}, {})


class Frames:
    """Makes one frame after another, and builds a combatant's view again only if he has changed."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._views: dict[str, tuple[Combatant, Shown]] = {}
        self._legends = Legend(), Legend()

    def of(self, state: State, legend: Legend, marks: tuple[Mark, ...]) -> Frame:
        apparent = apparent_state(state, self._audience)
        scene = view_for(state, self._audience, only=self._is_stale)
        for who, view in scene.pop("combatants").items():
            self._views[who] = apparent.combatants[who], view
        legend = self._with_the_hidden(legend, apparent)
        scene |= {"next": _next(apparent), "sides": legend.sides, "marks": marks}
        if prompt := scene["prompt"]:
            for question in (prompt, *prompt.get("also", ())):
                question["name"] = state.name(question["who"])  # He may have left the fight.
        # For players, the order of joining would tell how long an ambusher had waited.
        everyone = apparent.combatants if self._audience.is_gm else apparent.order
        cast = {who: self._drawn(who, apparent, legend) for who in everyone}
        return Frame(scene, cast)

    def _is_stale(self, one: Combatant) -> bool:
        """What is shown of a condition depends on who else is in sight."""
        known = self._views.get(one.who)
        return known is None or bool(one.conditions) or known[0] != one

    def _with_the_hidden(self, legend: Legend, apparent: State) -> Legend:
        """Those whom this audience alone can see come last, and yield to any who join in sight."""
        public, own = self._legends
        own = own if public is legend else legend
        for who, one in apparent.combatants.items():
            if who not in own.labels:
                own = own.showing(who, one.name, one.side)
        self._legends = legend, own
        return own

    def _drawn(self, who: str, apparent: State, legend: Legend) -> Shown:
        """The state keeps a corpse's conditions and opponents, in case he is brought back."""
        view = self._views[who][1]
        drawn = view | {"letters": legend.labels[who].letters}
        if not view["alive"]:
            return drawn | {"conditions": (), "effects": (), "engaged": ()}
        if view["engaged"]:
            drawn["engaged"] = tuple(w for w in view["engaged"] if apparent.combatants[w].alive)
        return drawn


def _next(apparent: State) -> str | None:
    """Who would have the turn if the present one ended now."""
    events = next_turn(apparent) if apparent.turn else ()
    return next((event.who for event in events if type(event) is TurnStarted), None)
