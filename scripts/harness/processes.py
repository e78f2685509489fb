"""Skimlight in processes of its own."""

import http.client
import json
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

from scripts.harness.support import free_port

COMMAND = [sys.executable, "-m", "skimlight"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return result


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Server:
    def __init__(self, process, port, log):
        self.process, self._port, self._log = process, port, log

    def ask(self, route, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port)) as connection:
            sent = ("POST", f"/v1/{route}", json.dumps(body)) if body else ("GET", f"/v1/{route}", None)
            connection.request(*sent, {"Content-Type": "application/json"})
            response = connection.getresponse()
            assert response.status == 200
            return json.load(response)

    def is_up(self):
        assert self.process.poll() is None, self.terminal()
        with suppress(OSError):
            return self.ask("status")

    def terminal(self):
        return self._log.read_text("utf-8")


@contextmanager
def serving(folder, *options):
    port, log = free_port(), folder / "terminal.txt"
    with (
        log.open("wb") as output,
        running("serve", "--port", port, *options, stdout=output, stderr=output) as p,
    ):
        server = Server(p, port, log)
        until(server.is_up)
        yield server
