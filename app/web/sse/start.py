"""Where in a fight a stream begins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.refusal import Refusal
from affray.web.errors import BAD_REQUEST, AnyRequest
from affray.workers.repository import Checkpoint, is_same_commit


class Start(NamedTuple):
    after: int = 0
    time: str | None = None
    """That of the commit at `after`, as the client got it. A restored log may hold another."""
    recent: int | None = None
    """Begin this many commits before the end, with a snapshot of the rest."""

    @property
    def is_recent(self) -> bool:
        return self.recent is not None

    def seq_in(self, commits: Sequence[Commit]) -> int:
        """The seq after which to send. Refused if what the client has is not part of this log."""
        after, time, recent = self
        if after > len(commits):
            problem = f"There is no seq {after} in this fight."
        elif after and time and not is_same_commit(commits[after - 1], Checkpoint(after, time)):
            problem = f"Seq {after} of this fight is no longer the one that was received."
        else:
            return after if recent is None else max(0, len(commits) - recent)
        raise Refusal("no_such_seq", problem, "Follow it again from the start.")


def resumed(request: AnyRequest, time: str | None) -> Start:
    """After the seq in the request's Last-Event-ID or `?after=`."""
    given = request.headers.get("last-event-id") or request.query_params.get("after") or "0"
    if not re.fullmatch(r"[0-9]{1,16}", given):
        problem = f"A stream cannot resume after {shown(given)}."
        raise Refusal(BAD_REQUEST, problem, "Give the id of the last event received, a seq.")
    return Start(int(given), time)
