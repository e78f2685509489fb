import pytest
from click.testing import CliRunner

from skimlight.cli.root import skimlight


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    """Nothing here touches the real user's start-up files."""
    folder = tmp_path / "a user"
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return folder


@pytest.fixture
def run():
    return lambda *words: CliRunner().invoke(skimlight, list(map(str, words)), catch_exceptions=False)
