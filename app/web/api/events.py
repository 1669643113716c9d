"""Follow a fight's events as they happen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from litestar import get
from litestar.params import FromQuery
from litestar.types import ASGIApp
from msgspec import Struct

from affray.events.commit import Commit
from affray.events.outcomes import Event
from affray.projections.lines import Shown
from affray.projections.projection import Projection
from affray.projections.visibility.audience import Audience
from affray.web.auth.access import FIGHT, Injected, RequestedFight
from affray.web.errors import AnyRequest
from affray.web.services import Services
from affray.web.sse.response import event_stream
from affray.web.sse.start import resumed

if TYPE_CHECKING:
    ShownEvent = Shown
else:
    ShownEvent = Event  # The schema names the events, which the filter has made plain by now.


class LiveCommit(Struct, frozen=True, kw_only=True):
    """The data of one server-sent event: a commit, as the caller may see it."""

    seq: int
    time: str
    id: str
    """The command's."""
    action: int
    """The seq at which its action began."""
    last: bool
    """False while the action waits for an answer."""
    events: list[ShownEvent]
    text: list[str]
    """A sentence for each event, empty for mere bookkeeping."""


class _LiveCommits:
    def __init__(self, audience: Audience, commits: Sequence[Commit]) -> None:
        self._projection = Projection(audience, commits)

    def snapshot(self) -> None:
        """A client fetches the state by itself."""

    def __call__(self, commit: Commit) -> LiveCommit | None:
        seen = self._projection.follow(commit)
        if not seen.lines:
            return None
        return LiveCommit(
            seq=seen.seq,
            time=seen.time,
            id=seen.id,
            action=seen.action,
            last=not seen.waits,
            events=seen.events,
            text=[line.text for line in seen.lines],
        )


@get(f"{FIGHT}/events", media_type="text/event-stream", answer=LiveCommit)
async def follow_events(
    request: AnyRequest,
    services: Injected[Services],
    fight: Injected[RequestedFight],
    time: FromQuery[str | None] = None,
) -> ASGIApp:
    """Server-sent events, one for each commit with its seq as the id.

    They begin at the start, or after the seq in `Last-Event-ID` or `?after=`. Give that event's
    `time` too, and the stream is refused if the log has since been replaced by another.
    """
    return await event_stream(services, fight, _LiveCommits, resumed(request, time))


ROUTES = (follow_events,)
