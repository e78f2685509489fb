import io
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import PureWindowsPath

import pytest

from scripts.harness.browser.loopback import LoopbackServer, QuietHandler
from scripts.harness.processes import until
from scripts.harness.real_server import real_server
from scripts.harness.support import ROOT, free_port
from skimlight.install import checks, host
from skimlight.install.browsers import browsers, unpacked_id
from skimlight.install.environment import environment_path
from skimlight.install.launcher import launcher_path, launcher_script
from skimlight.install.servers import record_path, running_ports, server_log, server_on, stop_server
from tests.indexes.dumps import build

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the folders are Linux's")


@pytest.fixture(autouse=True)
def two_browsers(account, monkeypatch):
    monkeypatch.setattr("skimlight.install.browsers.shutil.which", lambda _: None)
    for name in ("google-chrome", "mozilla"):
        (account / ".config" / name).mkdir(parents=True)
    yield
    for port in running_ports():
        stop_server(port)


def manifests(account):
    return [json.loads(path.read_bytes()) for path in sorted(account.rglob("*.json"))]


def launch(*ports, **variables):
    """Runs a host for each port at once, as browsers would: with none of the terminal's variables."""
    pipe, environment = subprocess.PIPE, {"HOME": os.environ["HOME"], **variables}
    command = [launcher_path(), "--knowledge", "live"]
    hosts = [subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) for _ in ports]
    for process, port in zip(hosts, ports, strict=True):
        process.stdin.write(host.framed({"port": port}))
        process.stdin.flush()
    return [json.loads(process.communicate()[0][4:]) for process in hosts]


def verdicts(check):
    return [f"{finding.verdict} {finding.message}" for finding in check()]


def test_setup_admits_only_skimlight_and_names_the_browsers(run, account):
    assert "with Chrome, Firefox." in run("setup").stdout
    chrome, firefox = manifests(account)
    assert chrome["allowed_origins"] == [f"chrome-extension://{unpacked_id(ROOT / 'extension')}/"]
    assert firefox["allowed_extensions"] == ["skimlight@skimlight.invalid"]
    assert chrome["path"] == firefox["path"] == str(launcher_path())
    assert "32 letters" in run("setup", "--extension-id", "*").stderr


def test_a_sandboxed_browser_is_named_and_offered_autostart(run, account):
    (account / ".var" / "app" / "org.mozilla.firefox").mkdir(parents=True)
    assert all(words in run("setup").stdout for words in ("Firefox from Flatpak", "autostart on"))


def test_other_systems_get_their_own_places_and_script():
    assert str(browsers("darwin")[-1].manifest.parent).endswith("Support/Mozilla/NativeMessagingHosts")
    assert browsers("win32")[0].key.startswith(r"Software\Google\Chrome\NativeMessagingHosts")
    assert launcher_script([r"C:\100% é\python.exe", "-P"], "win32").endswith(
        '"C:\\100%% é\\python.exe" "-P"\r\n'.encode()
    )
    assert launcher_script(["D:\\", "--offline"], "win32").endswith(b'"D:\\\\" "--offline"\r\n')
    assert unpacked_id(PureWindowsPath(r"c:\a")) == unpacked_id(PureWindowsPath(r"C:\a"))


@pytest.mark.parametrize(
    "message", [{"port": "7411"}, {"port": True}, {"port": 0}, {"port": 7411, "command": "x"}, [], "x" * 2000]
)
def test_the_host_takes_a_port_and_nothing_else(message):
    for data in (host.framed(message), host.framed(message)[:3]):
        assert host._reply(io.BytesIO(data), [])["error"]["code"] == "refused"


def test_the_launcher_runs_from_a_folder_with_any_name(run, monkeypatch, tmp_path):
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / """Zoë's "données" $HOME `id` 100%"""))
    run("setup")
    launch(port := free_port())
    assert server_on(port)


def test_hosts_at_once_start_one_server_which_gives_way_to_the_readers_own(run, tmp_path):
    run("setup")
    port = free_port()
    assert not [reply for reply in launch(port, port, port) if "error" in reply]
    started = server_on(port)
    assert "--offline" in started.cmdline()
    assert "live" not in started.cmdline()
    assert "Error" not in server_log().read_text("utf-8")
    with real_server_in_place_of(started, tmp_path, port) as own:
        assert "still running" in run("setup").stdout
        assert "error" not in launch(port)[0]
        assert server_on(port).pid == own.process.pid


@contextmanager
def real_server_in_place_of(started, folder, port):
    with real_server(folder, port) as own:
        until(lambda: (now := server_on(port)) and now.pid != started.pid)
        yield own


def test_a_server_that_cannot_start_is_explained(run):
    run("setup")
    with socket.create_server(("127.0.0.1", 0)) as other:
        (reply,) = launch(other.getsockname()[1])
    assert reply["error"]["code"] == "launch-failed"
    assert reply["error"]["message"].startswith("Cannot listen on port")


class Proxy(QuietHandler):
    def do_GET(self):
        asked, release = self.server.owner
        asked.append((self.path, self.headers["Proxy-Authorization"]))
        release.wait(60)
        self.reply(404, b"", {})


def test_the_server_downloads_through_the_terminals_proxy_and_ends_only_afterwards(run, monkeypatch, home):
    asked, release = [], threading.Event()
    with closing(LoopbackServer(Proxy, (asked, release))) as proxy:
        build(home.parent)
        address = f"http://127.0.0.1:{free_port()}/wordnet.zip"
        for name in ("SKIMLIGHT_OFFLINE", *(n for n in os.environ if n.upper().endswith("_PROXY"))):
            monkeypatch.delenv(name)
        monkeypatch.setenv("HTTP_PROXY", f"http://me:sesame@127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("SKIMLIGHT_DICTIONARY_URL", address)
        said = run("setup", "--idle-minutes", 0.02).stdout
        launch(port := free_port(), http_proxy=f"http://127.0.0.1:{free_port()}")
        until(lambda: asked)
        time.sleep(1.5)
        assert server_on(port)
        release.set()
        until(lambda: not record_path(port).exists())
    assert asked == [(address, "Basic bWU6c2VzYW1l")]
    assert ("HTTP_PROXY" in said, "sesame" in said) == (True, False)
    holders = [path for path in home.parent.rglob("*") if path.is_file() and b"sesame" in path.read_bytes()]
    assert holders == [environment_path()]
    assert not environment_path().stat().st_mode & 0o077


def test_the_doctor_finds_a_moved_install_a_new_browser_and_a_changed_proxy(run, account, monkeypatch):
    assert verdicts(checks.check_launcher)[0].startswith("note")
    run("setup")
    assert verdicts(checks.check_launcher) == ["ok It runs, and is registered with Chrome, Firefox."]
    (account / ".config" / "microsoft-edge").mkdir()
    launcher_path().write_bytes(launcher_script(["/moved/python"]))
    fault, unregistered = verdicts(checks.check_launcher)
    assert (fault[:4], "/moved/python" in fault, "Edge" in unregistered) == ("FAIL", True, True)
    monkeypatch.setenv("ALL_PROXY", "http://me:sesame@127.0.0.1:1")
    (note,) = verdicts(checks.check_variables)
    assert ("ALL_PROXY" in note, "sesame" in note) == (True, False)
