"""Whose seat a name means, when it comes with no token to say."""

from collections.abc import Sequence

from affray.core.history import state_at
from affray.events.commit import Commit
from affray.events.outcomes import Joined
from affray.projections.visibility.audience import Audience


def seat_in(commits: Sequence[Commit], who: str) -> Audience | None:
    """Of several who have had one name, it is the last player's character, or else the last."""
    bearers = [
        (event.player, commit.seq)
        for commit in commits
        for event in commit.events
        if type(event) is Joined and event.who == who
    ]
    if not bearers:
        return None
    _, seq = max(bearers)
    return Audience.seat(who, identities=[state_at(commits, seq).anyone(who).identity])
