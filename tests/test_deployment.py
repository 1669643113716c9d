"""docker-compose.yml and the Dockerfile, as far as they can be tried with no Docker engine."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
import redis
import yaml

from tests.commandline import affray
from tests.servers import free_port
from tests.serving import Client
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, opening
from tests.workers.streams import clients

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def services():
    """As Compose itself reads them, with nothing set."""
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    unset = {name: value for name, value in os.environ.items() if not name.startswith("AFFRAY_")}
    command = [*compose, "--env-file", os.devnull, "config"]
    done = subprocess.run(command, cwd=ROOT, env=unset, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def on_loopback(services, ports):
    """The same services, with nothing changed but their addresses."""
    text = json.dumps(services).replace("//redis:", "//127.0.0.1:").replace("0.0.0.0", "127.0.0.1")
    local = json.loads(re.sub("|".join(ports), lambda found: str(ports[found[0]]), text))
    local["redis"]["command"] += ["--bind", "127.0.0.1"]
    return local


def is_healthy(service):
    kind, *command = service["healthcheck"]["test"]
    return subprocess.run(command, shell=kind == "CMD-SHELL", capture_output=True).returncode == 0


def test_every_port_is_published_on_loopback_alone_and_redis_has_a_volume(services):
    published = [port for service in services.values() for port in service.get("ports", ())]
    assert len(published) == 2
    assert all("127.0.0.1" in str(port) for port in published)
    assert "6380" in str(services["redis"]["ports"])
    assert "/data" in str(services["redis"]["volumes"])


def test_the_compose_files_commands_make_a_working_service(services, tmp_path):
    ports = {port: free_port() for port in ("6379", "8000", "9100")}
    local, processes = on_loopback(services, ports), {}
    with ExitStack() as stack, (tmp_path / "log").open("a") as log:

        def start(name):
            service = local[name]
            assert not is_healthy(service)
            env = os.environ | service.get("environment", {})
            process = processes[name] = stack.enter_context(
                subprocess.Popen(service["command"], cwd=tmp_path, env=env, stdout=log, stderr=log)
            )
            stack.callback(process.kill)
            eventually(lambda: is_healthy(service))

        for name in ("redis", "worker", "api"):
            start(name)
        token = affray("token", "gm", status=0).out.strip()
        gm = stack.enter_context(Client(f"http://127.0.0.1:{ports['8000']}", token))
        bot = stack.enter_context(redis.Redis("127.0.0.1", ports["6379"], decode_responses=True))
        gm.play("inn", *opening())
        clients.send(bot, "inn", "blow", ATTACK)
        assert gm.follow("inn", after=4).next()["id"] == "blow"
        clients.wait_until_published(bot, "inn", 5)

        processes["redis"].kill()
        eventually(lambda: not is_healthy(local["api"]))
        start("redis")
        assert gm.read("inn", "state")["seq"] == 5
        for name in ("api", "worker"):
            processes[name].terminate()
            assert processes[name].wait(60) == 0
    assert token not in (tmp_path / "log").read_text()


def test_the_image_is_given_every_package_and_runs_the_apis_command_as_a_plain_user(services):
    dockerfile = (ROOT / "Dockerfile").read_text()
    copies = re.findall(r"^COPY ([^-].*) \S+$", dockerfile, re.M)
    copied = {source for sources in copies for source in sources.split()}
    let_in = set(re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.M))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert set(project["tool"]["setuptools"]["package-dir"].values()) <= copied == let_in
    assert all((ROOT / source).exists() for source in copied)
    assert re.findall(r"^USER (.*)$", dockerfile, re.M)[-1] not in ("0", "root")
    assert json.loads(re.search(r"^CMD (.*)$", dockerfile, re.M)[1]) == services["api"]["command"]
