"""The routes, put together."""

from litestar import Litestar
from litestar.datastructures import State
from litestar.di import Provide

from affray.web.api import (
    autoplay,
    commands,
    content,
    events,
    fights,
    health,
    maps,
    odds,
    openapi,
    roster,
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
        ROUTES,
        state=State({"services": services}),
        guards=[access.authenticate],
        middleware=[IdempotentWrites()],
        dependencies={
            "services": Provide(access.provide_services),
            "caller": Provide(access.provide_caller),
            "fight": Provide(access.provide_fight),
        },
        exception_handlers=EXCEPTION_HANDLERS,
        openapi_config=None,
        logging_config=None,
    )
