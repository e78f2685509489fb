import json
from contextlib import ExitStack, closing

import pytest

from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.firefox import Firefox
from scripts.harness.browser.server import build_index, running_server
from scripts.harness.browser.tap import Tap
from scripts.harness.browser.texts import ENCYCLOPEDIA
from scripts.harness.browser.web import Web
from tests.browser import pages


@pytest.fixture(scope="session")
def server_port(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    records = [
        {
            "title": title,
            "url": f"https://encyclopedia.test/{number}",
            "sections": [{"paragraphs": [summary]}],
        }
        for number, (title, summary) in enumerate(ENCYCLOPEDIA.items())
    ]
    (folder / "articles.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    with ExitStack() as stack:
        # A WordNet that happens to be on this machine would change what the cards say.
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NLTK_DATA", str(folder))
            build_index(folder / "home", folder / "articles.jsonl")
            port = stack.enter_context(running_server(folder / "home"))
        yield port


@pytest.fixture(scope="session")
def web():
    with closing(Web()) as web:
        yield web


@pytest.fixture(scope="session", params=[Chromium, Firefox], ids=lambda kind: kind.name)
def running_browser(request, tmp_path_factory, web):
    with closing(request.param(tmp_path_factory.mktemp("browser"), web.port)) as browser:
        yield browser


@pytest.fixture
def tap(server_port):
    tap = Tap(server_port)
    yield tap
    tap.held.clear()
    tap.switch_off()


@pytest.fixture
def browser(running_browser, tap):
    running_browser.reset(tap.port)
    # As a reader leaves them who uses all of Skimlight. test_newcomer.py starts with them folded.
    running_browser.home.run("chrome.storage.session.set({ 'more:popup': true, 'more:sidebar': true })")
    yield running_browser
    running_browser.close_views()


@pytest.fixture
def open_wiki(browser, web):
    """Opens a page under a Wikipedia address, where the extension starts by itself."""

    def open_page(html=None, name="Tides"):
        return browser.new_tab(web.serve(f"https://en.wikipedia.org/wiki/{name}", html or pages.wikipedia()))

    return open_page


@pytest.fixture
def open_site(browser, web):
    """Opens a page on a site that the extension has no permission for."""

    def open_page(html=None, **options):
        return browser.new_tab(web.serve("https://site.test/page", html or pages.article(), **options))

    return open_page
