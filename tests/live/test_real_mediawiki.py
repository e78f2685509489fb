"""The protocol, against Debian's MediaWiki on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import requests

from scripts.harness.support import free_port, missing
from scripts.harness.wiki import ARTICLES, paragraphs
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.live import pacer, with_live
from skimlight.knowledge.live.client import Client
from skimlight.knowledge.live.failures import Unavailable
from skimlight.library import find_terms, look_up
from skimlight.runtime.settings import read_settings
from tests.live.waiting import until

MEDIAWIKI = Path("/usr/share/mediawiki")
PAGES = {
    **{article.title: "\n\n".join(article.paragraphs) for article in ARTICLES},
    "Ice river": "#REDIRECT [[Glacier]]",
    "Mercury": "'''Mercury''' may refer to:\n* [[Mercury (planet)]]\n* [[Mercury (element)]]",
    "Névé": "'''Névé''' is young, grainy snow.\n\n== Uses ==\nClimbers like it.",
}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if not (MEDIAWIKI.is_dir() and shutil.which("php")):
        missing("no MediaWiki; install Debian's mediawiki, php-cli and php-sqlite3")
    folder, port = tmp_path_factory.mktemp("mediawiki"), free_port()
    for title, wikitext in PAGES.items():
        (folder / f"{title}.txt").write_text(wikitext, "utf-8")
    origin, configuration = f"http://127.0.0.1:{port}", folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(configuration), "LC_ALL": "C.UTF-8"}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    maintain(
        "install.php",
        *("--dbtype", "sqlite", "--dbpath", folder / "db", "--confpath", folder, "--server", origin),
        *("--scriptpath", "", "--skins", "Vector", "--extensions", "TextExtracts"),
        *("--pass", secrets.token_hex(12), "TestWiki", "Admin"),
    )
    maintain("importTextFiles.php", *sorted(folder.glob("*.txt")))
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: is_listening(port))
            yield f"{origin}/api.php"
        finally:
            server.terminate()


@pytest.fixture(autouse=True)
def connected(address, connect, pace, monkeypatch):
    connect(address)
    # On a busy machine PHP can take over a second, and the pauses would then add up.
    monkeypatch.setattr(pacer, "PAUSE_AFTER_SLOW", 0)
    pace("LOOKUP", timeout=30, patience=60)
    pace("RANKING", timeout=30)


def asked(term, context=""):
    return look_up(term, context=context, live=True, knowledge=KnowledgeBase())


def test_snippets_and_related_articles(live):
    contexts = live().contexts("molten rock")
    assert [context.title for context in contexts] == ["Magma"]
    assert contexts[0].text.startswith("Magma is molten rock beneath the crust.")
    assert live().contexts("rock molten") == []
    related = {found.title: found.paragraphs for found in live().containing("lava", 20)}
    assert related.keys() == {"Magma", "Volcano"}
    assert related["Volcano"] == [PAGES["Volcano"]]


@pytest.mark.parametrize(
    ("term", "title"), [("ICE SHEETS", "Ice sheet"), ("ice river", "Glacier"), ("névé", "Névé")]
)
def test_lookup_gives_a_link_that_opens(term, title):
    found = asked(term)
    assert (found.results[0].title, found.results[0].match, found.notices) == (title, "exact", ())
    assert found.results[0].summary[:30] in PAGES[title].replace("'''", "")
    assert f"<title>{title}" in requests.get(found.results[0].url, timeout=30).text


def test_a_disambiguation_page_gives_way_to_the_sense_meant():
    found = asked("mercury", "The thermometer broke, and the toxic metal spilled.")
    assert [result.title for result in found.results] == ["Mercury (element)", "Mercury (planet)"]


@pytest.mark.parametrize(
    "term", ["zebra", "Special:Version", "Talk:Bread", "a|Bread", "<b>x</b>", "-", "%00"]
)
def test_nothing_is_found_and_nothing_fails(term):
    found = asked(term)
    assert [notice.code for notice in found.notices] == ["not-found"]
    assert all(result.match == "search" for result in found.results)


def test_a_real_error(pace):
    pace("LOOKUP", patience=3)
    with pytest.raises(Unavailable, match=r"Try again in \d s"):
        Client(read_settings(), pacer.LOOKUP).ask({"titles": "Bread", "maxlag": "-2"})


def test_a_ranking_draws_on_it():
    page = paragraphs("Magma rises through the crust, and magma feeds a volcano.")
    found = find_terms(page, explain=True, knowledge=with_live(KnowledgeBase(), background=False))
    magma = next(term for term in found.terms if term.key == "magma")
    assert {passage.title for passage in magma.passages} == {"Magma", "Volcano"}
