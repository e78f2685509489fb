import shutil

import pytest

from tests.promises import RELEASED


@pytest.fixture
def release():
    """The release whose data folder is unpacked. A test can parametrize this."""
    return RELEASED


@pytest.fixture
def stored(release, home, monkeypatch):
    """The data folder that a release wrote, with `scripts.harness.mock_wiki` as its wiki.

    0.1.0 and 0.2.0: kb build articles.jsonl --name ice; settings --contact ... --wiki ...;
        lookup firn --live; terms (a sentence on moraines) --knowledge live
    0.1.0: kb build (an article on bread) --name baking; kb use ice
    0.2.0: kb build artikel.jsonl --name eis; lookup Firn --live --language de;
        dictionary (the package of `scripts.harness.wordnet`)
    0.3.0: a notebook, made with every `op` of /v1/notebook/changes; setup --offline, behind a proxy
    """
    for name in ("SKIMLIGHT_CONTACT", "SKIMLIGHT_WIKI"):
        monkeypatch.delenv(name, raising=False)
    shutil.unpack_archive(release / "data-folder.zip", home)
    return home
