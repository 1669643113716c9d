import subprocess
import sys
from pathlib import Path

import pytest

from affray.events.store import open_store


@pytest.fixture
def redis_store(redis_url):
    with open_store(redis_url) as store:
        yield store


@pytest.fixture
def start_worker():
    """Start `affray worker` as a process of its own."""
    started = []

    def start(url, *options, **pipes):
        program = Path(sys.executable).with_name("affray")
        started.append(subprocess.Popen([program, "worker", "--store", url, *options], **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
