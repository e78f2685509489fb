import zipfile

import pytest

from tests.promises import RELEASED


@pytest.fixture
def stored(home, monkeypatch):
    """The data folder after these commands, the last two against `scripts.harness.mock_wiki`:

    kb build articles.jsonl --name ice; kb build (an article on bread) --name baking; kb use ice;
    settings --contact ... --wiki ...; lookup firn --live; terms (a sentence on moraines) --knowledge live
    """
    for name in ("SKIMLIGHT_CONTACT", "SKIMLIGHT_WIKI"):
        monkeypatch.delenv(name, raising=False)
    with zipfile.ZipFile(RELEASED / "data-folder.zip") as archive:
        archive.extractall(home)
    return home
