"""Health and metrics. They need no token, and name no fight."""

import asyncio
import logging
from collections.abc import Callable

from litestar import get
from msgspec import Struct

from affray.events.store import StoreError, StoreUnreachable
from affray.web.auth.access import Injected
from affray.web.services import Services
from affray.workers.metrics import CONTENT_TYPE

_PATIENCE_SECONDS = 3

_log = logging.getLogger(__name__)


class Health(Struct):
    """The check passed."""

    ok: bool = True


@get("/healthz")
async def check_health(services: Injected[Services]) -> Health:
    """200 when the store answers, else 503."""
    return await _passes(services.store.ping, "The store does not answer.")


@get("/readyz")
async def check_readiness(services: Injected[Services]) -> Health:
    """200 when the store would take a command, else 503."""
    return await _passes(services.store.check_writable, "The store cannot take a command.")


async def _passes(check: Callable[[], None], problem: str) -> Health:
    try:
        await asyncio.wait_for(asyncio.to_thread(check), _PATIENCE_SECONDS)
    except (TimeoutError, StoreError) as error:
        _log.warning("a health check failed", extra={"error": str(error) or "no answer in time"})
        raise StoreUnreachable(problem) from error
    return Health()


@get("/metrics", media_type=CONTENT_TYPE.removesuffix("; charset=utf-8"))
async def read_metrics(services: Injected[Services]) -> bytes:
    """Commands, refusals, latency, projector lag and open streams, for Prometheus."""
    return services.metrics.render()


ROUTES = (check_health, check_readiness, read_metrics)
