"""What a process measures, in Prometheus's format."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from affray.workers.handler.result import CommandResult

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
        self.projector_lag = Gauge(
            "affray_projector_lag_seconds",
            "How long the commits that were published last had waited; 0 when none is waiting.",
            ["partition"],
            registry=registry,
        )
        self.leases = Gauge("affray_leases", "Partitions held.", ["role"], registry=registry)
        self.failures = Counter(
            "affray_worker_failures", "Errors that a worker met.", ["role"], registry=registry
        )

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
