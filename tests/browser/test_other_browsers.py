"""Browsers that are not at hand, simulated by taking from Chromium what they lack."""

import shutil
from contextlib import closing

import pytest

from scripts.harness.browser.browser import EXTENSION
from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.view import wait_for
from tests.browser import pages
from tests.browser.pdf import pdf_of
from tests.browser.test_faults import BADGES

NO_SIDE_PANEL = {
    "opera": "Object.defineProperty(chrome, 'sidePanel', { value: undefined });",
    "arc": "chrome.sidePanel.open = () => new Promise(() => {});",
}
OLD_FIREFOX = """
if (!globalThis.document) {
  let inHandler = false;
  const open = chrome.action.openPopup.bind(chrome.action);
  chrome.action.openPopup = () => (inHandler ? open() : Promise.reject(new Error("requires a user gesture")));
  chrome.commands.onCommand.addListener(() => {
    inHandler = true;
    queueMicrotask(() => { inHandler = false; });
  });
}
"""


@pytest.fixture
def start(tmp_path, web, server_port):
    def start_with(script):
        """The script runs early in the popup and the background script."""
        opener = shutil.copytree(EXTENSION, tmp_path / "extension") / "shared" / "panels.js"
        opener.write_text(script + opener.read_text("utf-8"), "utf-8")
        browser = Chromium(tmp_path, web.port, tmp_path / "extension")
        browser.configure(port=server_port)
        return closing(browser)

    return start_with


@pytest.mark.parametrize("name", NO_SIDE_PANEL)
def test_with_no_side_panel_the_sidebar_opens_in_a_tab(start, web, name):
    with start(NO_SIDE_PANEL[name]) as browser:
        tab = browser.new_tab(web.serve("https://site.test/page", pages.article()))
        tab_id = browser.home.run("chrome.tabs.query({ active: true })")[0]["id"]
        browser.open_popup().click("#sidebar")
        (target,) = wait_for(lambda: browser.targets(f"/sidebar.html#{tab_id}"), "the sidebar's tab")
        sidebar = ChromiumView(browser.devtools, target)
        sidebar.settle("location.hash")
        sidebar.click("#outline .chip")
        sidebar.see(".quote mark")
        assert tab.run("document.hidden")
        sidebar.click("[data-section='2'] h2 button")
        tab.wait("!document.hidden && scrollY > 500")

        other = browser.new_tab(web.serve("https://en.wikipedia.org/wiki/Volcanoes", pages.volcanoes()))
        browser.open_popup().click("#sidebar")
        sidebar.see("#outline h2", "Eruptions")
        other.close()
        sidebar.see("#prompt", "has been closed")


def test_a_shortcut_on_a_closed_page_is_answered_where_popups_need_a_gesture(start, web):
    paper = pdf_of({"": ["A page."]}, "A Paper")
    with start(OLD_FIREFOX) as browser:
        browser.new_tab(web.serve("https://en.wikipedia.org/paper.pdf", paper, "application/pdf"))
        browser.press_shortcut("toggle-highlights")
        browser.find_view("popup").see("#closed", "PDF")
        browser.close_popup()

        browser.new_tab(web.serve("https://en.wikipedia.org/paper", paper, "application/pdf"))
        browser.press_shortcut("toggle-highlights")
        browser.home.wait(BADGES)
