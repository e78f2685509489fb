import os
from pathlib import Path

import pytest

from harness.support import ROOT, missing
from harness.wiki import ARTICLES
from skimlight.indexes.writer import write_index
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's stored data or the network."""
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SKIMLIGHT_OFFLINE", "1")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("SKIMLIGHT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        missing(f"no evaluation data at {folder}; set SKIMLIGHT_DATA")
    return folder


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    """An index of `tests.wiki.ARTICLES`."""
    folder = tmp_path_factory.mktemp("index")
    write_index(ARTICLES, folder, "tiny")
    return LocalIndex(folder)


@pytest.fixture(params=["no index", "index"])
def knowledge(request, index):
    return index if request.param == "index" else KnowledgeBase()
