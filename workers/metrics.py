"""What a process measures, in Prometheus's format."""

from collections.abc import Callable, Iterator, Sequence

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from affray.workers.handler.result import CommandResult
from affray.workers.streams.status import WorkerStatus

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """One registry, shared by the handler, the workers and the HTTP server of a process."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        commands = Counter("affray_commands", "Commands handled.", ["outcome"], registry=registry)
        self._accepted = commands.labels("accepted")
        self._repeated = commands.labels("repeated")
        self._refused = commands.labels("refused")
        self._refusals = Counter("affray_refusals", "Refusals.", ["code"], registry=registry)
        self._latency = Histogram(
            "affray_command_seconds",
            "Time to decide a command and store it.",
            buckets=_BUCKETS,
            registry=registry,
        )
        self._statuses: list[Callable[[], WorkerStatus]] = []
        registry.register(_Workers(self._statuses))

    def report(self, status: Callable[[], WorkerStatus]) -> None:
        """Add the figures of some workers, whose roles no others here have."""
        self._statuses.append(status)

    def observe(self, result: CommandResult, seconds: float) -> None:
        """Give this to the Handler."""
        self._latency.observe(seconds)
        if result.error:
            self._refused.inc()
            self._refusals.labels(result.error.code).inc()
        else:
            (self._repeated if result.repeat else self._accepted).inc()

    def render(self) -> bytes:
        return generate_latest(self.registry)


class _Workers(Collector):
    def __init__(self, statuses: Sequence[Callable[[], WorkerStatus]]) -> None:
        self._statuses = statuses

    def collect(self) -> Iterator[Metric]:
        lag = GaugeMetricFamily(
            "affray_projector_lag_seconds",
            "How long the commits that were published last had waited; 0 when none is waiting.",
            labels=["partition"],
        )
        leases = GaugeMetricFamily("affray_leases", "Partitions held.", labels=["role"])
        failures = CounterMetricFamily(
            "affray_worker_failures", "Errors that a worker met.", labels=["role"]
        )
        for status in (read() for read in self._statuses):
            figures = ((lag, status.lag), (leases, status.leases), (failures, status.failures))
            for metric, values in figures:
                for label, value in list(values.items()):  # A worker may be changing them.
                    metric.add_metric([str(label)], value)
        yield from (lag, leases, failures)
