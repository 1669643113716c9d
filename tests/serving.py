"""A real `affray serve` on loopback, and clients of it, for tests and benchmarks."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import httpx

from tests.waiting import eventually

PATIENCE_SECONDS = 60


def route(fight, name):
    return f"/api/encounters/{quote(fight, safe='')}/{name}"


def code(response):
    """The status of a failure, and the code that it names."""
    assert response.json()["ok"] is False
    assert response.json()["error"]["message"]
    return response.status_code, response.json()["error"]["code"]


class Client(httpx.Client):
    """The holder of one token."""

    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(
            base_url=url,
            headers=headers,
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            verify=False,  # There is no TLS here, and certificates are slow to load.
            limits=httpx.Limits(max_keepalive_connections=0),  # The server may be restarted.
        )
        self.token = token
        self.link = f"{url}/#token={token}"
        self.id = None
        # A stream collected during another request would deadlock on the pool's lock.
        self._streams = []

    def send(self, fight, command):
        return self.post(route(fight, "commands"), json=command)

    def play(self, fight, *commands):
        """Send commands that must all be accepted, and return the last answer."""
        for command in commands:
            response = self.send(fight, command)
            assert response.status_code == 200, response.text
        return response.json()

    def read(self, fight, name, **params):
        response = self.get(route(fight, name), params=params)
        assert response.status_code == 200, response.text
        return response.json()

    def follow(self, fight, after=None):
        headers = {} if after is None else {"Last-Event-ID": str(after)}
        request = self.build_request("GET", route(fight, "events"), headers=headers)
        self._streams.append(stream := Stream(super().send(request, stream=True)))
        return stream

    def request(self, method, url, *, auth=None, follow_redirects=None, **options):
        return super().send(self.build_request(method, url, **options))


class Stream:
    """Server-sent events, read one at a time."""

    def __init__(self, response):
        self.response = response
        self._blocks = self._read_blocks()

    def backlog(self):
        """The commits that were there before the stream went live."""
        assert self.response.status_code == 200, self.response.read()
        return [_commit(block) for block in iter(self._blocks.__next__, b": live")]

    def next(self):
        """The next commit, or None when the stream has ended."""
        return next((_commit(block) for block in self._blocks if block[:1] != b":"), None)

    def until(self, seq):
        commits = [self.next()]
        while commits[-1]["seq"] < seq:
            commits.append(self.next())
        return commits

    def close(self):
        self.response.close()

    def _read_blocks(self):
        rest = b""
        for chunk in self.response.iter_bytes():
            *blocks, rest = (rest + chunk).split(b"\n\n")
            yield from blocks


def _commit(block):
    seq, data = re.fullmatch(rb"id: (\d+)\ndata: (.*)", block).groups()
    commit = json.loads(data)
    assert commit["seq"] == int(seq)
    return commit


class Server:
    """It can be stopped and started again on the same port. Use it as a context manager."""

    def __init__(
        self,
        store_url=None,
        *options,
        env=None,
        program=("-m", "affray", "serve"),
        python=sys.executable,
    ):
        self.port = 0
        self._command = [python, *program, *options]
        self._command += ["--store", store_url] if store_url else []
        self._env = os.environ | (env or {})
        self._folder = tempfile.TemporaryDirectory()
        self._out, self._err = (Path(self._folder.name, name) for name in ("out", "err"))
        self._clients = []

    @property
    def stdout(self):
        return self._out.read_text()

    @property
    def stderr(self):
        return self._err.read_text()

    def start(self):
        with self._out.open("w") as out, self._err.open("a") as err:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self._env, stdout=out, stderr=err)
        self.url, port, token = eventually(self._announced).groups()
        self.port = int(port)
        self.token = token or self._env["AFFRAY_TOKEN"]
        self.gm = self.client(self.token)
        self.link = self.gm.link

    def stop(self, by=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(by)
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.stop(signal.SIGKILL)

    def client(self, token=None):
        self._clients.append(Client(self.url, token))
        return self._clients[-1]

    def invite(self, fight, *seats):
        """A client for these seats, or with none for the table."""
        response = self.gm.post("/api/tokens", json={"encounter": fight, "seats": seats})
        assert response.status_code == 201, response.text
        client = self.client(response.json()["token"])
        client.id = response.json()["id"]
        return client

    def metric(self, name):
        found = re.search(rf"^{re.escape(name)} (.+)$", self.gm.get("/metrics").text, re.M)
        return float(found[1]) if found else 0

    def _announced(self):
        assert self.process.poll() is None, self.stderr
        return re.search(r"(http://[\d.]+:(\d+))/(?:#token=(\S+))?\n", self.stdout)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.kill()
            for client in self._clients:
                client.close()
            sys.stderr.write(re.sub(r'.*"level": "info".*\n', "", self.stderr))
            self._folder.cleanup()
