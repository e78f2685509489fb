"""A full disk while the dictionary is stored."""

import shutil
import sqlite3
from types import SimpleNamespace
from unittest import mock

import nltk
import pytest

from scripts.harness import wordnet
from skimlight.dictionary import download
from skimlight.dictionary.store import dictionary_path
from skimlight.errors import SkimlightError


@pytest.fixture
def host(mirror, monkeypatch):
    dictionary_path().unlink()
    mirror.files["/wordnet.zip"] = wordnet.package()
    monkeypatch.setenv("SKIMLIGHT_DICTIONARY_URL", f"{mirror.url}/wordnet.zip")
    monkeypatch.setattr(nltk.data, "path", [])
    return mirror


def test_nothing_is_downloaded_to_a_full_disk(host, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    with pytest.raises(SkimlightError, match="the disk is full"):
        download.get_dictionary()
    assert host.requests == []


def test_a_disk_that_fills_is_blamed_and_the_download_is_kept(host):
    full = sqlite3.OperationalError("database or disk is full")
    with (
        mock.patch.object(download, "write_dictionary", side_effect=full),
        pytest.raises(SkimlightError, match=r"Cannot store the dictionary.*disk is full"),
    ):
        download.get_dictionary()
    assert (download.get_dictionary(), len(host.requests)) == (len(wordnet.SENSES), 1)
    assert {path.name for path in dictionary_path().parent.iterdir()} <= {"lock", dictionary_path().name}
