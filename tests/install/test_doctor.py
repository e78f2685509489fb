import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from scripts.harness.support import free_port
from skimlight.indexes.catalogue import choose_index
from skimlight.knowledge.live.cache import AnswerCache
from skimlight.runtime.home import write_private
from skimlight.runtime.settings import settings_path
from tests.indexes.dumps import build


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        kind, body = self.server.answer
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """It stands in for the wiki, the download's host, or another program on the port."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer = [], ("application/json", '{"query": {"general": {}}}')
        monkeypatch.setenv("SKIMLIGHT_WIKI", f"http://127.0.0.1:{server.server_port}/api.php")
        monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"http://127.0.0.1:{server.server_port}/dump")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def doctor(run):
    """The lines that are not "ok". The exit status must agree with them."""

    def doctor(port=None):
        result = run("doctor", "--port", port or free_port())
        lines = [
            " ".join(line.split()) for line in result.stdout.splitlines() if line[:4] in ("note", "FAIL")
        ]
        assert result.exit_code == any(line.startswith("FAIL") for line in lines)
        return "\n".join(lines)

    return doctor


def test_a_new_install_has_no_failure_and_offline_nothing_is_sent(doctor, site):
    report = doctor()
    assert "FAIL" not in report
    assert "`skimlight kb get`" in report
    assert "`skimlight serve --port" in report
    assert site.asked == []


def test_a_broken_dependency_hides_no_other_finding(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    install, *others = doctor().splitlines()
    assert all(words in install for words in ("FAIL install", "pypdfium2", "Reinstall"))
    assert [line.split()[1] for line in others] == ["index", "dictionary", "model", "port", "launcher"]


def test_damage_that_keeps_a_file_s_size_is_found(doctor, tmp_path):
    build(tmp_path)
    assert "index" not in doctor()
    damaged = choose_index().index.folder / "phrase-keys.bin"
    damaged.write_bytes(damaged.read_bytes()[::-1])
    assert all(words in doctor() for words in ("FAIL index", "phrase-keys.bin", "skimlight kb get"))


def test_damaged_settings_and_cache_are_mended(doctor):
    write_private(settings_path(), "{")
    write_private(AnswerCache().path, "rubbish " * 100)
    report = doctor()
    assert "note settings" in report
    assert "note cache" in report
    assert "damaged" not in doctor()


def test_a_bad_setting_and_an_unusable_data_folder(doctor, monkeypatch, home):
    monkeypatch.setenv("SKIMLIGHT_CONTACT", "nobody")
    home.touch()
    failures = [line for line in doctor().splitlines() if line.startswith("FAIL")]
    assert [line.split()[1] for line in failures] == ["data", "settings"]
    assert all("SKIMLIGHT_" in line for line in failures)


def test_the_port_is_held_by_another_program_or_an_older_server(doctor, site):
    assert "FAIL port Another program" in doctor(site.server_port)
    site.answer = "application/json", json.dumps({"name": "skimlight", "version": "0.0.1"})
    assert "Version 0.0.1 is still running, and `stop` cannot end it" in doctor(site.server_port)


def test_the_network_is_probed_and_a_sign_in_page_is_noticed(doctor, site, monkeypatch, tmp_path):
    monkeypatch.delenv("SKIMLIGHT_OFFLINE")
    assert "network" not in doctor()
    assert site.asked == ["/api.php?action=query&meta=siteinfo&format=json", "/dump"]
    site.answer = "text/html", "<h1>Sign in</h1>"
    assert doctor().count("FAIL network") == 2
    build(tmp_path)
    assert doctor().count("FAIL network") == 1
