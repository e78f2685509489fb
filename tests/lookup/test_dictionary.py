import sqlite3
import subprocess
import threading
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from scripts.harness import wordnet
from scripts.harness.processes import COMMAND, serving, until
from skimlight import look_up
from skimlight.cli.root import skimlight
from skimlight.dictionary.download import keep_dictionary
from skimlight.dictionary.store import FORMAT, count_senses, dictionary_path
from skimlight.install.checks import check_dictionary
from tests.indexes.dumps import build
from tests.indexes.mirror import Mirror


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Every download is on loopback, and nltk has no data of the user's."""
    with Mirror() as server:
        server.files["/wordnet.zip"] = wordnet.package()
        monkeypatch.setenv("SKIMLIGHT_DICTIONARY_URL", f"{server.url}/wordnet.zip")
        monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"{server.url}/absent.parquet")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SKIMLIGHT_OFFLINE", "0")
        monkeypatch.setenv("HOME", str(tmp_path))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def get(*arguments):
    return subprocess.run([*COMMAND, "dictionary", *arguments], capture_output=True, text=True, check=False)


def texts(term, **fields):
    return [meaning.text for meaning in look_up(term, **fields).dictionary]


def verdicts():
    return [finding.verdict for finding in check_dictionary()]


def test_serve_replaces_a_damaged_dictionary_even_when_it_has_an_index(host, tmp_path):
    build(tmp_path, name="old")
    wordnet.store_dictionary()
    dictionary_path().write_bytes(b"damage" * 1000)
    assert (texts("hooves"), verdicts()) == ([], ["FAIL"])
    with serving(tmp_path) as server:
        [meaning] = until(lambda: server.ask("lookup", {"term": "Hooves,"})["dictionary"])
        until(lambda: "The dictionary is ready: 8 senses" in server.terminal())
    assert (meaning["word"], meaning["part_of_speech"], meaning["source"]) == ("hoof", "noun", "WordNet")
    assert meaning["text"] == "the horny foot of a horse or a cow"
    assert [path for path, _ in host.requests] == ["/wordnet.zip"]
    assert verdicts() == ["ok"]
    assert texts("ice-ages") == ["a long cold period"]
    assert texts("banked") == ["tilt an aircraft as it turns"]
    with closing(sqlite3.connect(dictionary_path())) as stored:
        assert stored.execute("PRAGMA user_version").fetchone() == (FORMAT,)
        assert stored.execute("SELECT licence FROM about").fetchone() == ("Written for Skimlight's tests.",)


@pytest.mark.parametrize(("fault", "cause"), [("portal", "sign in"), (404, "HTTP 404"), ("cut", "reached")])
def test_a_failed_download_names_its_cause_and_stores_nothing(host, fault, cause):
    host.faults.append(fault)
    outcome = get()
    assert outcome.returncode == 1
    assert cause in outcome.stderr
    assert {path.name for path in dictionary_path().parent.iterdir()} <= {"lock"}


def test_a_mirrors_password_is_not_shown(host, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_DICTIONARY_URL", f"{host.url}/absent.zip".replace("//", "//me:sesame@"))
    assert f"from {host.url}/absent.zip: HTTP 404" in get().stderr


def test_a_server_does_not_download_a_wrong_file_again(host, tmp_path):
    zipfile.ZipFile(tmp_path / "other.zip", "w").close()
    host.files["/wordnet.zip"] = (tmp_path / "other.zip").read_bytes()
    assert "cannot be read as WordNet" in get().stderr
    host.files["/wordnet.zip"] = wordnet.package()
    keep_dictionary(print)
    assert len(host.requests) == 1
    assert get().returncode == 0


def test_a_wrong_file_is_refused_and_the_dictionary_is_kept(tmp_path):
    wordnet.store_dictionary()
    (tmp_path / "notes.zip").write_text("Not WordNet.")
    assert "cannot be read as WordNet" in get(tmp_path / "notes.zip").stderr
    assert count_senses(dictionary_path()) == len(wordnet.SENSES)


def test_nltks_own_copy_is_used_offline(tmp_path, monkeypatch):
    (tmp_path / "nltk" / "corpora").mkdir(parents=True)
    (tmp_path / "nltk" / "corpora" / "wordnet.zip").write_bytes(wordnet.package())
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk"))
    assert "8 senses" in get().stdout


def test_lookup_works_without_it(index):
    found = look_up("glacier", knowledge=index)
    assert (found.results[0].title, found.dictionary, found.notices) == ("Glacier", (), ())
    assert verdicts() == ["note"]


def test_only_the_likeliest_sense_fits(favour):
    favour()
    wordnet.store_dictionary()
    senses = look_up("bank", context="The bank lends money to firms.").dictionary
    assert [meaning.fits for meaning in senses] == [True, False, False]


@pytest.mark.parametrize("term", ["\ud800", "'; DROP TABLE senses", "%", "\x00", "s"])
def test_odd_terms_find_nothing(term):
    wordnet.store_dictionary()
    assert texts(term) == []


def test_the_command_prints_the_senses():
    wordnet.store_dictionary()
    printed = CliRunner().invoke(skimlight, ["lookup", "ubiquitous"]).stdout
    assert "* ubiquitous (adjective): found everywhere at once" in printed


@pytest.mark.parametrize(("term", "fits"), [("dos", [True]), ("DOS", [])])
def test_an_acronym_is_not_the_word_that_it_spells(favour, term, fits):
    favour()
    wordnet.store_dictionary([("do", "noun", "a noisy party")])
    senses = look_up(term, context=f"The party liked noisy {term} best.").dictionary
    assert [sense.fits for sense in senses] == fits
