"""Networks that block a host, inspect TLS or have a proxy, all played on loopback."""

import os
import ssl
import sys
import threading
from urllib.parse import urlsplit

import pytest
import trustme

from scripts.harness.support import free_port
from skimlight.errors import SkimlightError
from skimlight.indexes.download.connection import Patience
from skimlight.indexes.download.downloader import get_index
from skimlight.indexes.download.first_run import get_first_index
from skimlight.indexes.download.sources import SOURCES
from skimlight.indexes.progress import Progress
from skimlight.install import checks
from skimlight.knowledge.store import open_knowledge
from tests.indexes import dumps
from tests.indexes.mirror import Mirror

pytestmark = pytest.mark.usefixtures("pauses")


def get(report=lambda _: None):
    return get_index("simple", report, patience=Patience(attempts=2))


@pytest.fixture
def proxy(mirror, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda address: monkeypatch.setenv("ALL_PROXY", address)


@pytest.mark.parametrize("block", ["refused", "portal", 451, 503, "wrong file", "no address"])
def test_any_lasting_failure_falls_back(mirror, monkeypatch, home, block):
    mirror.files["/simple.xml.bz2"] = dumps.packed_xml()
    if block == "wrong file":
        mirror.files["/simple.parquet"] = b"PAR1 and no more"
    elif block in ("refused", "no address"):
        monkeypatch.setenv(
            "SKIMLIGHT_PARQUET_URL", f"http://127.0.0.1:{free_port()}" if block == "refused" else "x"
        )
    else:
        mirror.faults.extend([block] * 2)
    get()
    assert (open_knowledge().article("Ice river").title, dumps.litter(home)) == ("Glacier", [])


def test_the_part_of_the_first_file_goes_only_when_the_fallback_has_worked(mirror, home):
    mirror.files["/simple.xml.bz2"] = dumps.packed_xml()
    mirror.faults.extend(["cut", 503, 502, 502])
    with pytest.raises(SkimlightError, match=r"HTTP 503.*fallback failed too.*HTTP 502") as failure:
        get()
    assert (failure.value.code, "simple.parquet" in dumps.litter(home)) == ("unreachable", True)
    mirror.faults.extend([503, 503])
    assert (get().articles, dumps.litter(home)) == (2, [])


def test_two_stuck_sources_are_not_announced_at_every_retry():
    rounds, reports = [1, 2, 3], []

    def attempt(report):
        rounds.pop()
        report(Progress("downloading", "First", 70))
        report(Progress("downloading", "Fallback", 20))
        raise SkimlightError("unreachable", "No.")

    get_first_index(lambda: bool(rounds), reports.append, attempt)
    assert [progress.state for progress in reports] == ["downloading"] * 2 + ["waiting"] * 3


def test_hf_endpoint_replaces_the_host_and_keeps_the_fallback(mirror, monkeypatch):
    path = "/hub" + urlsplit(SOURCES["simple"].url).path
    monkeypatch.setenv("HF_ENDPOINT", f"{mirror.url}/hub/")
    monkeypatch.delenv("SKIMLIGHT_PARQUET_URL")
    mirror.files = {"/simple.xml.bz2": dumps.packed_xml()}
    assert get().articles == 2
    assert [asked for asked, _ in mirror.requests] == [path, "/simple.xml.bz2"]


def test_doctor_knows_that_the_fallback_will_do(mirror):
    mirror.files = {"/simple.xml.bz2": dumps.packed_xml()}
    finding = checks._probe_download()
    assert (finding.verdict, "instead" in finding.message) == ("note", True)


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move the system's store")
def test_a_certificate_is_trusted_once_the_system_trusts_it(mirror, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    with Mirror(tls) as inspected:
        inspected.files = mirror.files
        threading.Thread(target=inspected.serve_forever, args=(0.01,), daemon=True).start()
        try:
            monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"{inspected.url}/simple.parquet")
            with pytest.raises(SkimlightError, match="is not trusted"):
                get()
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
            monkeypatch.setenv(
                "SKIMLIGHT_PARQUET_URL", f"https://localhost:{inspected.server_port}/simple.parquet"
            )
            monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
            with pytest.raises(SkimlightError, match="is not trusted"):
                get()  # the certificate is for another name
            monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"{inspected.url}/simple.parquet")
            assert get().articles == 2
        finally:
            inspected.shutdown()


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [
        ("socks5", "SOCKS proxy"),
        ("socks5h", "SOCKS proxy"),
        ("socks", "SOCKS proxy"),
        ("http", "proxy cannot be reached"),
    ],
)
def test_a_proxy_is_named_as_the_cause_without_its_password(proxy, kb, scheme, cause):
    proxy(f"{scheme}://me:secret@127.0.0.1:{free_port()}")
    for message in (kb("get").stderr, checks._probe_download().message):
        assert (cause in message, "HTTPS_PROXY" in message, "secret" in message) == (True, True, False)


def test_a_proxy_that_does_not_apply_is_not_blamed(proxy, monkeypatch):
    proxy(f"socks5://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert get().articles == 2


def test_live_requests_name_a_socks_proxy_too(proxy, mirror, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_WIKI", f"{mirror.url}/api.php")
    proxy(f"socks5://127.0.0.1:{free_port()}")
    assert "SOCKS proxy" in checks._probe_wiki().message
