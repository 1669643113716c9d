"""Commits that have been decided for a fight, and are not stored yet."""

from affray.events.commit import Commit
from affray.events.store import Append, Conflict, Store
from affray.workers.handler.aggregate import Aggregate
from affray.workers.handler.request import Request, decide_next
from affray.workers.handler.result import CommandResult
from affray.workers.repository import is_same_commit
from affray.workers.stored_content import StoredLibrary


class PendingAppend:
    """It builds on `seen`, which may be out of date. The append finds that out."""

    def __init__(
        self, store: Store, encounter: str, seen: Aggregate | None, opening: bytes | None = None
    ) -> None:
        self.commits: list[Commit] = []
        self.latest = seen
        self.append = Append(encounter, self.commits, seen.last if seen else None, opening)
        self._store = store

    def add(self, request: Request, library: StoredLibrary | None = None) -> CommandResult:
        """Decide one more command. Raises a Refusal or a Conflict, and adds nothing.

        Commands that arrived together may share a `library`, which saves a trip to the store.
        """
        if any(commit.id == request.id for commit in self.commits):
            raise Conflict(request.encounter, self.commits[0].seq - 1, self.commits[-1].seq)
        before = self.latest
        self.latest = after = decide_next(
            request, before, self._history, library or StoredLibrary(self._store)
        )
        self.commits.append(after.last)
        return CommandResult(
            encounter=request.encounter, state=after.state, commit=after.last, before=before
        )

    def _history(self) -> list[Commit]:
        encounter, after = self.append.encounter, self.append.after
        stored = self._store.read(encounter) if after else []
        if after and not (stored and is_same_commit(stored[-1], after)):
            raise Conflict(encounter, after.seq, len(stored))
        return stored + self.commits
