"""What a newcomer meets: the welcome page, its sample page, and each surface with "More" folded."""

import sys

import pytest

from scripts.harness.browser.server import running_server
from scripts.harness.browser.steps import accessibility_faults, indexed, words
from scripts.harness.browser.texts import ENCYCLOPEDIA
from scripts.harness.browser.view import wait_for
from skimlight.install.servers import running_ports

DEFINED_IN_SAMPLE = {"glacier", "ice sheet", "firn", "ice core", "accumulation zone", "ablation", "calving"}
DEFINED_IN_SAMPLE |= {"mass balance", "basal sliding", "crevasse", "fjord", "moraine"}
CONTROLS = """$$("a, button, input, select, summary").filter((control) => control.checkVisibility())
  .filter((control) => !control.closest("#outline")).map((control) => control.id || control.textContent)"""


@pytest.fixture
def browser(browser):
    browser.home.run("chrome.storage.session.clear()")
    return browser


@pytest.fixture(scope="module")
def bare_port(tmp_path_factory):
    """A server with no index and no question model."""
    with running_server(tmp_path_factory.mktemp("bare")) as port:
        yield port


def tab_to(view, selector):
    for _ in range(12):
        view.press("Tab")
        if view.run(f"$({selector!r}).matches(':focus')"):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_the_welcome_pages_checks_tick_themselves(browser, tap):
    download = {"state": "building", "done": 1200, "total": 4800, "unit": "articles", "message": ""}
    tap.edits["status"] = lambda status: {**status, "knowledge": {"kind": "vectors"}, "download": download}
    tap.switch_off()
    welcome = browser.open_own_page("welcome")
    welcome.see("#server", "not running")
    assert len(welcome.texts(".notice")) == 1
    assert not welcome.texts(".met")

    tap.switch_on()
    welcome.see("#server.met")
    welcome.see("#index:not(.met)", "1,200 of 4,800 articles")
    welcome.see("#launcher:not(.met)")
    assert not welcome.texts(".command"), "nobody who can read already is sent to a terminal"
    welcome.click("#launcher summary")
    welcome.see("#launcher .command", "setup")
    assert not accessibility_faults(welcome)

    tap.edits.clear()
    welcome.do("chrome.action.getUserSettings = async () => ({ isOnToolbar: true })")
    welcome.see("#index.met", f"{len(ENCYCLOPEDIA)} articles")
    welcome.see("#pin.met")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real account would be changed")
def test_the_terminal_may_be_closed_in_mid_download_once_the_welcome_page_says_so(browser, tap, home):
    download = {"state": "downloading", "done": 1e6, "total": 9e6, "unit": "bytes", "message": ""}
    tap.edits["status"] = lambda status: {
        **status,
        "languages": [{**language, "download": download} for language in status["languages"]],
    }
    browser.run_skimlight(home, "setup")
    try:
        welcome = browser.open_own_page("welcome")
        welcome.see("#launcher.met", "close the terminal")
        tap.switch_off()
        wait_for(lambda: running_ports() == [tap.port], "the browser to start the server")
        welcome.see("#index:not(.met)")
        welcome.see("#server.met")
    finally:
        browser.close_views()
        browser.run_skimlight(home, "uninstall", "--yes")
        browser.stop_background()


def test_the_welcome_page_leads_to_a_sample_that_needs_no_index_model_or_permission(browser, bare_port):
    browser.configure(port=bare_port)
    welcome = browser.open_own_page("welcome")
    welcome.click("#ask-never")
    welcome.see("[aria-pressed=true]", "No")
    welcome.click("#try")
    sample = browser.find_tab("sample.html")
    marked = {word.lower() for word in words(sample.wait_highlights())}
    assert len(marked & DEFINED_IN_SAMPLE) >= max(5, len(marked) * 0.7), marked

    tab_to(sample, "#card")
    sample.press("Enter")
    assert sample.see(".card .definition blockquote").startswith("A glacier is")
    sample.press("Escape")
    tab_to(sample, "#question")
    sample.press("Enter")
    assert "absorbs red light" in sample.see(".hit")
    sample.press("ArrowDown")
    sample.wait("[...CSS.highlights.get('skimlight-current-passage') ?? []].join().includes('absorbs red')")
    assert not sample.texts(".notice")
    assert not accessibility_faults(sample)
    assert not sample.run("String(getSelection())"), "the popup would ask the question again"

    sample.click("#sidebar")
    sidebar = browser.find_sidebar()
    assert sidebar.see("#title", "glaciers") == "How glaciers work"
    assert sidebar.texts("#outline h2 span[dir]")[1:] == sample.texts("article h2")
    browser.press_shortcut("toggle-highlights")
    wait_for(lambda: not sample.highlights(), "the shortcut to reach the sample page")


def test_the_popup_shows_three_things_and_the_keyboard_reaches_the_rest(browser, open_wiki):
    open_wiki().wait_highlights()
    popup = browser.open_popup()
    popup.see("#count", "terms")
    assert popup.run(CONTROLS) == ["term", "highlight", "sidebar", "More"]
    assert not accessibility_faults(popup)
    tab_to(popup, "summary")
    popup.press("Enter")
    for control in ("density", "always", "skim", "keep", "notebook", "open-file", "options"):
        tab_to(popup, f"#{control}")
    assert not accessibility_faults(popup)

    popup = browser.open_popup()
    popup.see("#options")
    popup.wait("document.activeElement.id === 'term'")
    popup.type("mercury")
    popup.press("Enter")
    popup.see(".other-meanings")
    tab_to(popup, ".other-meanings summary")
    popup.press("Enter")
    tab_to(popup, ".sense")
    popup.press("Enter")
    popup.see(".picked")
    assert popup.run("$('.lookup').matches(':focus-within')")
    popup.run("$('#term').focus()")
    popup.type("tid")
    popup.see("#suggestions li")
    assert not accessibility_faults(popup)


def test_long_results_scroll_inside_the_popup(browser, open_wiki, tap):
    tap.edits["ask"] = lambda answer: {**answer, "answers": answer["answers"] * 5}
    open_wiki()
    popup = browser.open_popup()
    popup.type("What causes a tide?")
    popup.press("Enter")
    popup.see(".hit")
    assert popup.run("$('#results').scrollHeight") > 600
    assert popup.run("document.body.scrollHeight") <= 600
    assert popup.run("$('#more').getBoundingClientRect().bottom") <= 600


def test_the_sidebar_shows_three_things_and_the_keyboard_reaches_the_rest(browser, open_wiki):
    open_wiki()
    sidebar = browser.open_sidebar()
    sidebar.wait("!$('#export').hidden")
    assert sidebar.run(CONTROLS) == ["highlight", "term", "More"]
    assert not accessibility_faults(sidebar)
    sidebar.click("#term")
    tab_to(sidebar, "summary")
    sidebar.press("Enter")
    for control in ("open-file", "export-markdown", "export-deck", "export-csv", "outline-tab"):
        tab_to(sidebar, f"#{control}")
    for panel in ("notes", "brief", "terms"):
        sidebar.press("ArrowLeft")
        sidebar.see(f"#{panel}-panel")
        if panel == "terms":
            tab_to(sidebar, ".term-name")
            sidebar.press("Enter")
            sidebar.see(".lookup")
            sidebar.wait_gone(".loading")
        assert not accessibility_faults(sidebar)
    sidebar.click("#more summary")
    sidebar.see("#outline")


def test_a_card_works_by_keyboard_and_folds_what_it_does_not_need(browser, open_wiki, tap):
    def unsure(answer):
        return {**answer, "results": [{**result, "fits": False} for result in answer["results"]]}

    def defined_only(answer):
        offers = [offer for offer in indexed(answer["highlights"]) if offer["definition"]]
        return {**answer, "highlights": offers}

    tap.edits |= {"lookup": unsure, "terms": defined_only}
    browser.configure(density=5)
    tab = open_wiki()
    marks = tab.wait_highlights()
    browser.press_shortcut("next-highlight")
    tab.see(".other-meanings summary", "Possible meanings")
    assert not tab.texts(".sense")
    assert not accessibility_faults(tab, "$('skimlight-card')")
    for control in (".other-meanings summary", ".sense"):
        tab_to(tab, control)
        tab.press("Enter")
        tab.see(".sense, .summary")
        assert not accessibility_faults(tab, "$('skimlight-card')")
    assert tab.see(".origin a") == tap.answer("lookup")["results"][0]["source"], "the term is not repeated"
    tab_to(tab, ".know")
    tab.press("Enter")
    wait_for(lambda: words(tab.highlights()) == words(marks[1:]), "the term to be hidden")
    tab.press("Escape")
    tab.wait_gone(".card")
