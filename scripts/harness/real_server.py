"""`skimlight serve` in a process of its own, offline, for the tests and for the load and limit scripts."""

import http.client
import json
import os
import sys
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from scripts.harness.processes import until
from scripts.harness.support import free_port

COMMAND = (sys.executable, "-m", "skimlight")
JSON = {"Content-Type": "application/json"}


def not_json(constant):
    raise AssertionError(f"a browser cannot parse {constant}")


@dataclass(frozen=True)
class RealServer:
    process: psutil.Popen
    port: int
    log: Path

    def connect(self, timeout=120):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout))

    def ask(self, route, body=None, headers=None, timeout=120):
        """The status and the parsed answer."""
        with self.connect(timeout) as connection:
            sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request(
                "GET" if body is None else "POST", f"/v1/{route}", sent, JSON | (headers or {})
            )
            response = connection.getresponse()
            return response.status, json.load(response, parse_constant=not_json)

    def is_up(self):
        assert self.process.poll() is None, self.terminal()
        with suppress(OSError):
            return self.ask("status")[0] == 200

    def terminal(self):
        return self.log.read_text("utf-8", "replace")

    def processor_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        """Less, where the system tells them apart, the pages of mapped files, which it can drop at will."""
        memory = self.process.memory_info()
        return (memory.rss - getattr(memory, "shared", 0)) / 2**20


@contextmanager
def real_server(folder, port=None, command=COMMAND, **variables):
    """It runs in `folder`, where its output goes too."""
    port, log = port or free_port(), folder / "terminal.txt"
    arguments = [*command, "serve", "--offline", "--port", str(port)]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with (
        log.open("wb") as output,
        psutil.Popen(arguments, stdout=output, stderr=output, cwd=folder, env=environment) as process,
    ):
        try:
            server = RealServer(process, port, log)
            until(server.is_up)
            yield server
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
