import pytest

from scripts.harness.corpora import DATA
from scripts.harness.wiki import ARTICLES
from skimlight.indexes.writer import write_index
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's stored data or the network."""
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SKIMLIGHT_OFFLINE", "1")
    monkeypatch.setenv("SKIMLIGHT_DICTIONARY_URL", "no address")
    monkeypatch.delenv("NLTK_DATA", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_data():
    """A clone has no evaluation data, even in CI. Where the folder is there, a missing file fails."""
    if not DATA.is_dir():
        pytest.skip(f"no evaluation data at {DATA}; set SKIMLIGHT_DATA")
    return DATA


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    """An index of `scripts.harness.wiki.ARTICLES`."""
    folder = tmp_path_factory.mktemp("index")
    write_index(ARTICLES, folder, "tiny")
    return LocalIndex(folder)


@pytest.fixture(params=["no index", "index"])
def knowledge(request, index):
    return index if request.param == "index" else KnowledgeBase()
