import os
import subprocess
import sys

import pytest

from scripts.harness.processes import COMMAND, Server, until
from scripts.harness.support import free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")
TEXT = "A glacier is a mass of ice. It leaves a moraine."
COMMANDS = [("--help",), ("kb", "list"), ("extension",), ("terms", "-")]


def redirected(how, *words):
    return ["sh", "-c", f'exec "$@" {how}', "sh", *COMMAND, *words]


def run(how, *words, stdout=subprocess.PIPE):
    return subprocess.run(
        redirected(how, *words), input=TEXT, stdout=stdout, stderr=subprocess.PIPE, text=True
    )


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
@pytest.mark.parametrize(("how", "cause"), [(">/dev/full", "No space left"), (">&-", "output is closed")])
def test_lost_output_is_a_failure_that_names_its_cause(how, cause, words):
    result = run(how, *words)
    assert (result.returncode, cause in result.stderr.splitlines()[-1]) == (1, True)
    assert "Traceback" not in result.stderr


def test_a_reader_that_has_left_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        result = run("", "kb", "list", stdout=pipe)
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("how", ["2>/dev/full", "2>&-"])
def test_lost_notices_cost_no_result(how):
    result = run(how, "terms", "-")
    assert (result.returncode, "glacier" in result.stdout) == (0, True)


def test_a_closed_input_is_an_empty_one():
    result = run("<&-", "terms", "-")
    assert (result.returncode, result.stderr.startswith("Error: standard input")) == (1, True)


@pytest.mark.parametrize("how", [">/dev/full 2>&1", "<&- >&- 2>&-"])
def test_the_server_needs_no_output(how, tmp_path):
    port, log = free_port(), tmp_path / "nothing"
    log.touch()
    with subprocess.Popen(redirected(how, "serve", "--port", str(port))) as process:
        try:
            server = Server(process, port, log)
            until(server.is_up)
            assert server.ask("terms", {"paragraphs": [TEXT]})["terms"]
        finally:
            process.kill()
