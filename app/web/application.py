"""The routes, put together."""

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide

from affray.web.api import (
    autoplay,
    campaign,
    commands,
    content,
    events,
    fights,
    health,
    maps,
    odds,
    openapi,
    roster,
    roster_edits,
    terrain,
    tidying,
    tokens,
)
from affray.web.auth import access
from affray.web.dashboard import preparation
from affray.web.dashboard import routes as dashboard
from affray.web.errors import EXCEPTION_HANDLERS
from affray.web.idempotency import IdempotentWrites
from affray.web.services import Services

ROUTES = [
    *commands.ROUTES,
    *fights.ROUTES,
    *tidying.ROUTES,
    *terrain.ROUTES,
    *events.ROUTES,
    *tokens.ROUTES,
    *odds.ROUTES,
    *autoplay.ROUTES,
    *roster.ROUTES,
    *roster_edits.ROUTES,
    *campaign.ROUTES,
    *content.ROUTES,
    *maps.ROUTES,
    *openapi.ROUTES,
    *health.ROUTES,
    *dashboard.ROUTES,
    *preparation.ROUTES,
]


def create_app(services: Services | None) -> Litestar:
    """With no services it can only describe itself."""
    return Litestar(
        # One by one, Litestar would register a path's handlers again with each further method,
        # and wrap those that run in a thread once more each time.
        [Router("/", route_handlers=ROUTES)],
        state=State({"services": services}),
        middleware=[access.authenticating, IdempotentWrites()],
        dependencies={
            "services": Provide(access.provide_services),
            "caller": Provide(access.provide_caller),
            "fight": Provide(access.provide_fight),
        },
        exception_handlers=EXCEPTION_HANDLERS,
        openapi_config=None,
        logging_config=None,
    )
