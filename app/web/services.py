"""What the routes of one server share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import Gauge

from affray.events.store import Store
from affray.projections.replay import Replay
from affray.projections.visibility.audience import Audience
from affray.web.auth.tokens import Tokens
from affray.web.command_batches import CommandBatches
from affray.web.odds_pool import OddsPool
from affray.web.sse.hub import StreamHub
from affray.workers.handler import Handler
from affray.workers.handler.aggregate import Aggregate
from affray.workers.handler.request import unknown_encounter
from affray.workers.metrics import Metrics
from affray.workers.repository import Repository

_REPLAYED_COMMITS = 15_000
"""How many commits the cached replays may hold between them."""


class Services:
    """All of it but `commands` and `streams` may wait for the store, so call it from a thread."""

    def __init__(
        self,
        store: Store,
        gm_token: str,
        max_connections: int,
        shared_urls: Callable[[], list[str]],
    ) -> None:
        self.store = store
        self.gm_token = gm_token
        self.max_connections = max_connections
        self.shared_urls = shared_urls
        self.metrics = Metrics()
        self.handler = Handler(store, observe=self.metrics.observe)
        self.commands = CommandBatches(self.handler)
        self.tokens = Tokens(store)
        self._replays = Repository(
            store, lambda key, log: Replay(key.audience, log), _REPLAYED_COMMITS
        )
        self.odds = OddsPool()
        self.streams = StreamHub(store, self.tokens, max_connections)
        streams = Gauge("affray_streams", "Open event streams.", registry=self.metrics.registry)
        streams.set_function(lambda: len(self.streams.subscribers))

    def current(self, encounter: str) -> Aggregate:
        """The fight as its log now stands, or a refusal."""
        if fight := self.handler.current(encounter):
            return fight
        raise unknown_encounter(encounter)

    @contextmanager
    def replay(self, encounter: str, audience: Audience) -> Iterator[Replay]:
        """Caught up with the log, and this thread's alone until the block ends."""
        with self._replays.locked(encounter, audience) as entry:
            if (replay := entry.catch_up()) is None:
                raise unknown_encounter(encounter)
            yield replay
