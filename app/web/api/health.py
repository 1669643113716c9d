"""Health and metrics. They need no token, and name no fight."""

import asyncio

from litestar import get
from msgspec import Struct

from affray.events.store import StoreError, StoreUnreachable
from affray.web.auth.access import Injected
from affray.web.services import Services
from affray.workers.metrics import CONTENT_TYPE

_PATIENCE_SECONDS = 3


class Health(Struct):
    """The store answers."""

    ok: bool = True


@get("/healthz")
async def check_health(services: Injected[Services]) -> Health:
    """200 when the store answers, else 503."""
    try:
        await asyncio.wait_for(asyncio.to_thread(services.store.ping), _PATIENCE_SECONDS)
    except (TimeoutError, StoreError) as error:
        raise StoreUnreachable("The store does not answer.") from error
    return Health()


@get("/metrics", media_type=CONTENT_TYPE.removesuffix("; charset=utf-8"))
async def read_metrics(services: Injected[Services]) -> bytes:
    """Commands, refusals, latency, projector lag and open streams, for Prometheus."""
    return services.metrics.render()


ROUTES = (check_health, read_metrics)
