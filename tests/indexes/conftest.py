import hashlib
import threading
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from tenacity import nap

from scripts.harness.wordnet import store_dictionary
from skimlight.cli.root import skimlight
from tests.indexes import dumps
from tests.indexes.mirror import Mirror


@pytest.fixture
def mirror(monkeypatch):
    """Downloads are allowed, and every source is on loopback. A server finds only its index missing."""
    store_dictionary()
    with Mirror() as server:
        server.files["/simple.parquet"] = content = dumps.parquet()
        monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"{server.url}/simple.parquet")
        monkeypatch.setenv("SKIMLIGHT_PARQUET_SHA256", hashlib.sha256(content).hexdigest())
        monkeypatch.setenv("SKIMLIGHT_XML_URL", f"{server.url}/simple.xml.bz2")
        monkeypatch.setenv("SKIMLIGHT_KIWIX_URL", f"{server.url}/catalog")
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SKIMLIGHT_OFFLINE", "0")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.resume.set()
        server.shutdown()


@pytest.fixture
def kb():
    return lambda *arguments, **options: CliRunner().invoke(
        skimlight, ["kb", *map(str, arguments)], **options
    )


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that retries would have slept."""
    taken = []
    monkeypatch.setattr(nap, "time", SimpleNamespace(sleep=taken.append))
    return taken
