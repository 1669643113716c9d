"""What the routes of one server share."""

from collections.abc import Callable

from prometheus_client import Gauge

from affray.events.store import Store
from affray.web.auth.tokens import Tokens
from affray.web.chronicles import Chronicles
from affray.web.odds_pool import OddsPool
from affray.web.sse.hub import StreamHub
from affray.workers.handler import Handler
from affray.workers.handler.request import unknown_encounter
from affray.workers.metrics import Metrics
from affray.workers.repository import Folded


class Service:
    """All of it but `live` may wait for the store, so call it from a thread."""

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
        self.tokens = Tokens(store)
        self.chronicles = Chronicles(store)
        self.reckoner = OddsPool()
        self.live = StreamHub(store, self.tokens, max_connections)
        streams = Gauge("affray_streams", "Open event streams.", registry=self.metrics.registry)
        streams.set_function(lambda: len(self.live.subscribers))

    def current(self, encounter: str) -> Folded:
        """The fight as its log now stands, or a refusal."""
        if folded := self.handler.current(encounter):
            return folded
        raise unknown_encounter(encounter)
