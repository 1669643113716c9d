"""`affray serve`."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Annotated, cast

import typer

from affray.cli.errors import WrongUsage
from affray.cli.options import StoreOption, connect
from affray.cli.output import say, warn
from affray.cli.stopping import stop_on_signals
from affray.events.store import Store, open_private_redis, open_store
from affray.events.store.factory import folder_sqlite_file

if TYPE_CHECKING:
    from affray.events.store.redis_store import RedisStore
    from affray.web.services import Services
    from affray.workers.streams.projector_process import ProjectorProcess
    from affray.workers.streams.supervisor import Workers

Host = Annotated[
    str, typer.Option(envvar="AFFRAY_HOST", help="0.0.0.0 lets in other devices on your network.")
]
Port = Annotated[
    int, typer.Option(envvar="AFFRAY_PORT", min=0, max=65535, help="0 picks a free one.")
]
AllowHost = Annotated[
    list[str] | None,
    typer.Option(
        envvar="AFFRAY_ALLOW_HOST",
        metavar="NAME",
        help="A public name that this server goes by, as behind a proxy. May be repeated.",
    ),
]
AllowOrigin = Annotated[
    list[str] | None,
    typer.Option(
        envvar="AFFRAY_ALLOW_ORIGIN",
        metavar="URL",
        help="Another site whose pages may use the API, such as an overlay's. May be repeated.",
    ),
]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    redis: Annotated[
        bool, typer.Option("--redis", help="Move from SQLite to a private Redis, for its streams.")
    ] = False,
    allow_host: AllowHost = None,
    allow_origin: AllowOrigin = None,
    max_connections: Annotated[
        int, typer.Option(min=8, max=500_000, help="Half of them may be players' event streams.")
    ] = 4000,
    hide_token: Annotated[
        bool, typer.Option("--hide-token", help="Leave the GM's token out of what is printed.")
    ] = False,
    store: StoreOption = None,
) -> None:
    """Serve the dashboard and the HTTP API, with the workers inside, until stopped."""
    stop = stop_on_signals()
    from affray.web import addresses

    origins = [_origin(given) for given in allow_origin or ()]
    try:
        listener = addresses.listen(host, port)
    except addresses.CannotListen as error:
        raise WrongUsage(str(error)) from None
    with listener, _on_redis(store) if redis else connect(store) as opened, ExitStack() as running:
        projector = _projector_for(opened, running)  # It loads while the web's modules do.
        from affray.web.application import create_app
        from affray.web.auth.tokens import configured_gm_token, kept_gm_token
        from affray.web.middleware import Middleware
        from affray.web.server import Server, connections_possible
        from affray.web.services import Services
        from affray.workers.json_logging import log_to_stderr

        bound = listener.getsockname()[:2]
        token = configured_gm_token() or kept_gm_token()
        shared = partial(addresses.shared_urls, *bound)
        services = Services(opened, token, connections_possible(max_connections), shared)
        app = Middleware(create_app(services), addresses.OwnNames(allow_host or ()), origins)
        greeting = _link(addresses.own_url(*bound), token, hide_token) + _others(shared(), opened)
        log_to_stderr(_log_level())
        if projector:
            running.enter_context(_command_workers(services, projector))
            projector.wait_until_started()
        Server(app, services, stop, partial(say, *greeting)).run([listener])


def _projector_for(store: Store, running: ExitStack) -> "ProjectorProcess | None":
    if _is_sqlite(store):
        return None
    from affray.workers.streams.projector_process import ProjectorProcess

    return running.enter_context(
        ProjectorProcess(cast("RedisStore", store).connection.address, _log_level())
    )


def _command_workers(services: "Services", projector: "ProjectorProcess") -> "Workers":
    from affray.workers.streams.supervisor import Workers

    workers = Workers(services.store, handler=services.handler, roles=["commands"])
    services.metrics.report(lambda: workers.status)
    services.metrics.report(projector.status)
    return workers


def _origin(given: str) -> str:
    from affray.web.addresses import origin_of

    try:
        return origin_of(given)
    except ValueError:
        raise WrongUsage(
            f"--allow-origin: {given!r} is not the address of one site. "
            "Write it like https://overlay.example or http://localhost:5173."
        ) from None


def _log_level() -> int:
    import logging

    return logging.WARNING if sys.stderr.isatty() else logging.INFO


def _is_sqlite(store: Store) -> bool:
    return store.address.startswith("sqlite:")


def _on_redis(url: str | None) -> Store:
    """The Redis that is named, or else the private one, with SQLite's fights copied in."""
    url = (url or os.environ.get("AFFRAY_STORE", "")).strip()
    if not url and folder_sqlite_file().exists():
        url = f"sqlite:{folder_sqlite_file()}"
    if not url:
        return open_private_redis(notify=warn)
    named = connect(url)
    if not _is_sqlite(named):
        return named
    named.close()
    _refuse_if_in_use(named.address.removeprefix("sqlite:"))
    with open_store(url, notify=lambda _: None) as source, ExitStack() as on_failure:
        private = on_failure.enter_context(open_private_redis(notify=warn))
        _copy_fights(source, private)
        on_failure.pop_all()
    return private


def _refuse_if_in_use(sqlite_path: str) -> None:
    from affray.events.store.sqlite_file import is_open_elsewhere

    if is_open_elsewhere(sqlite_path):
        raise WrongUsage(
            f"Another program has {sqlite_path} open, perhaps another `affray serve`. Its fights "
            "would go on there and in Redis, each without the other. Stop it, and run this again."
        )


def _copy_fights(source: Store, target: Store) -> None:
    from affray.campaign.moving import move

    copied, left = move(source, target)
    for name, why in left.items():
        warn(f"Left {name} in {source.address}: {why} Move it with `affray copy`.")
    if copied:
        total = len(source.encounters())
        warn(f"Copied {copied} of the {total} in {source.address}. Play goes on in Redis.")


def _link(url: str, token: str, hide_token: bool) -> list[str]:
    """A browser keeps the fragment to itself, so the token reaches no proxy's log."""
    from affray.web.auth.tokens import configured_gm_token

    if configured_gm_token():
        return [f"Affray is at {url}/", "For the GM's link, add #token= and AFFRAY_TOKEN."]
    if hide_token:
        return [f"Affray is at {url}/", "For the GM's link, add #token= and `affray token gm`."]
    return [f"Affray is at {url}/#token={token}"]


def _others(shared: Sequence[str], store: Store) -> list[str]:
    devices = [f"Other devices reach it at {', '.join(shared)}"] if shared else []
    if _is_sqlite(store):
        option = "--store redis://HOST" if sys.platform == "win32" else "--redis"
        return [*devices, f"For the Redis streams that other programs use, add {option}."]
    return [*devices, f"Other programs can use Redis at {store.address}"]
