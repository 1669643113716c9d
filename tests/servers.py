"""Real Redis servers on loopback, for tests and benchmarks."""

import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.waiting import eventually


def free_port() -> int:
    """A port on which nothing listens, and which no test beside this one will be given.

    The side that closes a connection first stays in TIME_WAIT for about a minute. Meanwhile the
    system hands its port to nobody, yet a server that sets SO_REUSEADDR can ask for it by number.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        with socket.create_connection((host, port)):
            listener.accept()[0].close()
    return port


class RedisServer:
    """A durable server that can be killed and started again. Use it as a context manager."""

    def __init__(self, folder: Path, **settings: object) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1", self.port, protocol=2, decode_responses=True, retry=Retry(NoBackoff(), 0)
        )
        self._settings = {"appendonly": "yes", "appendfsync": "always", "save": ""} | settings

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]
        for name, value in self._settings.items():
            command += [f"--{name.replace('_', '-')}", *(str(value).split() or [""])]
        self.process = subprocess.Popen([*command, "--logfile", "log"], cwd=self.folder)
        eventually(self._answers)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def __enter__(self) -> "RedisServer":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()
        self.kill()


@contextmanager
def redis_cluster(folder: Path) -> Iterator[list[RedisServer]]:
    """Three primaries, with a third of the slots each."""
    with ExitStack() as stack:
        nodes: list[RedisServer] = []
        for number in range(3):
            bus = free_port()
            node = RedisServer(folder / str(number), cluster_enabled="yes", cluster_port=bus)
            ask = stack.enter_context(node).client.execute_command
            ask("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            ask("CLUSTER", "ADDSLOTSRANGE", 16384 * number // 3, 16384 * (number + 1) // 3 - 1)
            for other in nodes:
                other.client.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, bus)
            nodes.append(node)
        eventually(lambda: all(n.client.cluster("info")["cluster_state"] == "ok" for n in nodes))
        yield nodes
