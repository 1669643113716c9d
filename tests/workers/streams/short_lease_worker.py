"""`affray worker` in one role, but with leases that run out sooner. Its arguments: URL ROLE."""

import sys
import threading

from affray.events.store import open_store
from affray.workers.streams.supervisor import Workers

if __name__ == "__main__":
    url, role = sys.argv[1:]
    with Workers(open_store(url), roles=[role], lease_seconds=0.75):
        threading.Event().wait()
