import json

import pytest
from click.testing import CliRunner

from skimlight.cli.root import skimlight
from skimlight.runtime.settings import (
    VARIABLES,
    Settings,
    change_settings,
    checked_wiki,
    read_settings,
    settings_path,
)


@pytest.fixture(autouse=True)
def no_overrides(monkeypatch):
    for variable in VARIABLES.values():
        monkeypatch.delenv(variable, raising=False)


def run(*arguments):
    return CliRunner().invoke(skimlight, ["settings", *arguments])


def test_reading_writes_nothing(home):
    assert read_settings() == Settings()
    assert not home.exists()


def test_set_override_and_unset(monkeypatch):
    run("--contact", "wikipedia:en; User:Zoë")
    assert read_settings().contact == "wikipedia:en; User:Zoë"
    monkeypatch.setenv("SKIMLIGHT_CONTACT", "b@example.org")
    assert "b@example.org  (from SKIMLIGHT_CONTACT" in run().output
    monkeypatch.delenv("SKIMLIGHT_CONTACT")
    run("--contact", "")
    assert read_settings() == Settings()


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("https://simple.wikipedia.org/wiki/Main_Page", "https://simple.wikipedia.org/w/api.php"),
        ("http://127.0.0.1:8080/", "http://127.0.0.1:8080/api.php"),
        ("https://wiki.example.org/w/api.php", "https://wiki.example.org/w/api.php"),
    ],
)
def test_a_wikis_own_address_will_do(given, address):
    assert checked_wiki(given) == address


@pytest.mark.parametrize(
    "arguments",
    [
        ("--contact", "nobody"),
        ("--contact", "a@example.org\r\nX-Header: 1"),
        ("--wiki", "file:///wiki"),
        ("--wiki", "http://[broken"),
        ("--wiki", "https://name:secret@wiki.example.org"),
    ],
)
def test_a_bad_value_is_refused_and_nothing_is_lost(arguments):
    run("--contact", "a@example.org")
    outcome = run(*arguments)
    assert (outcome.exit_code, "must be" in outcome.output) == (1, True)
    assert read_settings() == Settings(contact="a@example.org")


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[]", b'{"wiki": 3}'])
def test_damage_is_reported_once_and_repaired(home, damage):
    change_settings({"wiki": "https://wiki.example.org/api.php"})
    settings_path().write_bytes(damage)
    assert [notice.code for notice in read_settings().notices] == ["settings-repaired"]
    assert read_settings() == Settings(wiki="https://wiki.example.org/api.php")
    assert (home / "settings.damaged.json").read_bytes() == damage


def test_what_a_later_release_wrote_is_kept():
    change_settings({})
    settings_path().write_text('{"format": 2, "theme": "dark"}', "utf-8")
    change_settings({"contact": "a@example.org"})
    assert json.loads(settings_path().read_bytes()) == {
        "format": 2,
        "theme": "dark",
        "contact": "a@example.org",
    }
