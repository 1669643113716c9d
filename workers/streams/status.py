"""How one process's workers are getting on."""

from msgspec import Struct


class WorkerStatus(Struct):
    leases: dict[str, int] = {}
    """How many partitions it holds, in each role."""
    failures: dict[str, int] = {}
    """How many errors have interrupted it, in each role."""
    lag: dict[int, float] = {}
    """For each partition that it publishes: the seconds that the latest commits had waited."""
