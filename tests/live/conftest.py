from dataclasses import replace

import pytest

from scripts.harness.mock_wiki import MockWiki
from skimlight.knowledge.live import pacer
from skimlight.knowledge.live.client import Client
from skimlight.knowledge.live.wikipedia import LiveWikipedia
from skimlight.runtime.settings import read_settings


@pytest.fixture
def connect(home, monkeypatch):
    """Lets the client out, but only once it has an address on loopback."""

    def to(address):
        assert address.startswith("http://127.0.0.1:")
        monkeypatch.setenv("SKIMLIGHT_WIKI", address)
        monkeypatch.setenv("SKIMLIGHT_CONTACT", "reader@example.org")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("SKIMLIGHT_OFFLINE", raising=False)

    return to


@pytest.fixture
def pace(monkeypatch):
    """Drops the gaps between requests, and gives a way to change the rest."""

    def change(name, **changes):
        monkeypatch.setattr(pacer, name, replace(getattr(pacer, name), **changes))

    change("LOOKUP", gap=0)
    change("RANKING", gap=0)
    return change


@pytest.fixture
def wiki(connect, pace):
    mock = MockWiki()
    connect(mock.address)
    yield mock
    mock.close()


@pytest.fixture
def live():
    return lambda: LiveWikipedia(Client(read_settings(), pacer.LOOKUP))
