import json
import subprocess
import sys

import pytest

from scripts.harness.processes import Server, until
from scripts.harness.real_server import real_server
from scripts.harness.support import free_port
from skimlight.install.autostart import login_command
from skimlight.install.environment import save_environment
from skimlight.install.servers import record_path, running_ports, server_log
from skimlight.runtime.home import write_private

BYSTANDER = """
import socket, sys
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
sys.stdin.read()
"""


def test_stop_ends_the_server_and_a_request_cannot(run, tmp_path):
    with real_server(tmp_path) as server:
        assert "skimlight autostart on" in server.terminal()
        assert server.ask("stop", {})[0] == 404
        assert "already running" in run("serve", "--port", server.port).stderr
        assert "No server" in run("stop", "--port", free_port()).stdout
        assert f"Skimlight answers on port {server.port}" in run("doctor").stdout
        assert run("stop").stdout == f"Stopped the server on port {server.port}.\n"
        assert server.process.poll() is not None
    assert not record_path(server.port).exists()
    assert "No server" in run("stop").stdout


@pytest.mark.parametrize("likeness", ["holds the port", "has the name"])
def test_stop_spares_a_process_that_has_inherited_the_number(run, likeness):
    words = ["skimlight", "serve"] if likeness == "has the name" else []
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", BYSTANDER, *words], stdin=pipe, stdout=pipe) as bystander:
        held = int(bystander.stdout.readline())
        port = held if likeness == "holds the port" else free_port()
        write_private(record_path(port), json.dumps({"format": 1, "pid": bystander.pid}))
        assert "No server" in run("stop").stdout
        assert "No server" in run("stop", "--port", port).stdout
        assert bystander.poll() is None


@pytest.mark.parametrize("record", ["", "[]", "{}", '{"pid": "x"}', '{"pid": null}'])
def test_a_damaged_record_names_no_server(record):
    write_private(record_path(free_port()), record)
    assert running_ports() == []


def test_the_login_command_needs_no_variables_and_keeps_a_log(monkeypatch, tmp_path):
    port = free_port()
    monkeypatch.setenv("SKIMLIGHT_WIKI", "http://127.0.0.1/saved/api.php")
    save_environment()
    monkeypatch.delenv("SKIMLIGHT_WIKI")
    command, log = login_command(["--port", str(port), "--offline"]), server_log()
    record = record_path(port)
    monkeypatch.delenv("SKIMLIGHT_HOME")
    with subprocess.Popen(command, cwd=tmp_path) as process:
        try:
            server = Server(process, port, log)
            until(lambda: record.exists() or process.poll() is not None)
            assert until(server.is_up)["wiki"] == "127.0.0.1"
        finally:
            process.terminate()
    assert f"127.0.0.1:{port}" in log.read_text("utf-8")
    assert sys.platform == "win32" or not record.exists()
