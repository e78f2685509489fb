"""The real server, in a process of its own."""

import http.client
import os
import subprocess
import sys
from contextlib import closing, contextmanager

from scripts.harness.browser.processes import end
from scripts.harness.browser.view import wait_for
from scripts.harness.support import free_port

COMMAND = [sys.executable, "-m", "skimlight"]


def environment(home):
    # A developer's own WordNet would become the server's dictionary.
    own = {name: value for name, value in os.environ.items() if name != "NLTK_DATA"}
    return {**own, "SKIMLIGHT_OFFLINE": "1", **({"SKIMLIGHT_HOME": str(home)} if home else {})}


def build_index(home, articles):
    subprocess.run([*COMMAND, "kb", "build", articles], env=environment(home), check=True)


@contextmanager
def running_server(home=None):
    """Yields the port. With no `home`, the server uses the index that the user has."""
    port = free_port()
    command = [*COMMAND, "serve", "--port", str(port), "--offline"]
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: process.poll() is not None or answers(port), "the server to start")
            assert process.poll() is None, "the server stopped as it started"
            yield port
        finally:
            end(process)


def answers(port):
    try:
        return exchange(port, "GET", "/v1/status")[0] == 200
    except OSError:
        return False


def exchange(port, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()
