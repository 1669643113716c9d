"""`affray worker`, `affray rebuild` and `affray partitions`: the Redis streams' upkeep."""

from contextlib import ExitStack
from typing import Annotated, Literal

import typer

from affray.cli.errors import STORE_TROUBLE, WrongUsage
from affray.cli.options import StoreOption, connect
from affray.cli.output import say, warn
from affray.cli.stopping import sleep_until, stop_on_signals
from affray.events.refusal import Refusal
from affray.events.store import open_store


def worker(
    only: Annotated[
        Literal["commands", "projector"] | None,
        typer.Option(help="Do one of the two jobs, not both."),
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve /metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for /metrics.")] = "127.0.0.1",
    store: StoreOption = None,
) -> None:
    """Answer the Redis command stream and publish events, until stopped."""
    import logging

    from prometheus_client import start_http_server

    from affray.workers.handler import Handler
    from affray.workers.json_logging import log_to_stderr
    from affray.workers.metrics import Metrics
    from affray.workers.runtime import tune_for_serving
    from affray.workers.streams.projector_process import ProjectorProcess
    from affray.workers.streams.supervisor import Workers, as_redis

    stop = stop_on_signals()
    log_to_stderr()
    metrics = Metrics()
    notify = logging.getLogger("affray.store").warning
    with open_store(store, notify=notify) as opened, ExitStack() as running:
        handler = Handler(opened, observe=metrics.observe)
        workers = Workers(opened, handler=handler, roles=[only or "commands"])
        if metrics_port:
            try:
                start_http_server(metrics_port, metrics_host, metrics.registry)
            except OSError as error:
                where = f"{metrics_host}:{metrics_port}"
                raise WrongUsage(f"Cannot serve metrics on {where}: {error.strerror}.") from None
        metrics.report(lambda: workers.status)
        if not only:
            projector = ProjectorProcess(as_redis(opened).connection.address, logging.INFO)
            running.enter_context(projector).wait_until_started()
            metrics.report(projector.status)
        tune_for_serving()
        with workers:
            sleep_until(stop)


def rebuild(store: StoreOption = None) -> None:
    """Publish the Redis event streams and state keys again, from the logs."""
    import logging

    from affray.workers.streams import rebuild
    from affray.workers.streams.supervisor import as_redis

    logging.getLogger("affray").addHandler(logging.NullHandler())  # Reported below instead.
    with connect(store) as opened:
        fights, skipped = rebuild.rebuild(as_redis(opened))
    say(f"Published {fights} {'fight' if fights == 1 else 'fights'} again.")
    for name, why in skipped.items():
        warn(f"Skipped {name}: {why}")
    if skipped:
        raise typer.Exit(STORE_TROUBLE)


def partitions(
    count: Annotated[int | None, typer.Argument(help="Leave it out to see the number.")] = None,
    store: StoreOption = None,
) -> None:
    """Show or set how many partitions a Redis store has. The first fight fixes the number."""
    from affray.workers.streams.supervisor import as_redis

    with connect(store) as opened:
        setting = as_redis(opened).partitions
        try:
            accepted = count is None or setting.set(count)
        except ValueError as error:
            raise WrongUsage(str(error)) from None
        if not accepted:
            raise Refusal(
                "partitions_fixed",
                "This store already holds fights, so its number of partitions is fixed.",
                "Set the number on an empty Redis, and move the fights there with `affray copy`.",
            )
        say(str(setting.count()))
