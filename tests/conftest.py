import os
from pathlib import Path

import pytest

from tests.support import ROOT, missing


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
