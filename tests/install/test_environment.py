"""What a server that starts by itself takes over from the terminal that set it up."""

import os
import sys
from unittest import mock

import pytest
from requests.utils import get_environ_proxies

from skimlight.errors import SkimlightError
from skimlight.install import checks
from skimlight.install.autostart import login_command, login_entry
from skimlight.install.environment import environment_path, save_environment, use_saved_environment
from skimlight.install.launcher import launcher_path
from skimlight.runtime.home import is_offline, write_private

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the real registry would be changed")


def process(**variables):
    """Gives a block the variables of a fresh terminal, or of the desktop."""
    kept = {name: os.environ[name] for name in ("HOME", "SKIMLIGHT_HOME")}
    return mock.patch.dict(os.environ, kept | variables, clear=True)


@pytest.fixture
def typed(run):
    def in_a_fresh_terminal(command):
        with process():
            return run(*command.split())

    return in_a_fresh_terminal


def starts_offline():
    with process():
        use_saved_environment()
        return is_offline()


@pytest.mark.parametrize("first", ["setup", "autostart on"])
@pytest.mark.parametrize("second", ["setup", "autostart on"])
def test_offline_lasts_until_the_reader_undoes_it(typed, first, second):
    typed(second)
    assert not starts_offline()
    typed(f"{first} --offline")
    assert starts_offline()
    assert f"`skimlight {second} --online`" in typed(second).stdout
    assert starts_offline()
    assert typed(f"{second} --online --offline").exit_code == 2
    assert "--offline" not in typed(f"{second} --online").stdout
    assert not starts_offline()


def test_an_earlier_releases_offline_autostart_binds_the_launcher_and_the_doctor(typed):
    login_entry().add(login_command(["--offline"]))
    typed("setup")
    assert "--offline" in launcher_path().read_text("utf-8")
    with process(SKIMLIGHT_WIKI="no address", SKIMLIGHT_PARQUET_URL="no address"):
        assert next(checks.check_network()).message.startswith("Not tried")


@pytest.mark.parametrize("text", ['{"format": 2, "variables": {}}', '{"format": 1, "variables": [', "[]"])
def test_a_newer_or_damaged_file_stops_the_server_and_is_rewritten_as_offline(typed, text):
    write_private(environment_path(), text)
    with pytest.raises(SkimlightError, match="skimlight setup"):
        starts_offline()
    typed("setup")
    assert starts_offline()


def test_the_desktops_variables_do_not_lead_round_the_saved_proxy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with process(ALL_PROXY="http://127.0.0.1:1", SSL_CERT_FILE="mine.pem"):
        save_environment()
    monkeypatch.chdir(tmp_path.parent)
    with process(no_proxy="*", https_proxy="http://127.0.0.1:2"):
        use_saved_environment()
        assert get_environ_proxies("https://wiki.invalid") == {"all": "http://127.0.0.1:1"}
        assert os.environ["SSL_CERT_FILE"] == str(tmp_path / "mine.pem")
