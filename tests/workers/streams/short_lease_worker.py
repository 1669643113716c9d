"""`affray worker` in one role, but with leases that run out sooner."""

import logging
import threading
from contextlib import suppress

from affray.events.store import StoreUnreachable, open_store
from affray.workers.streams.supervisor import Workers


def work(url, role):
    logging.disable()  # It would report every kill of Redis.
    # If Redis is down as it starts, it ends, and is started again.
    with suppress(StoreUnreachable), Workers(open_store(url), roles=[role], lease_seconds=0.75):
        threading.Event().wait()
