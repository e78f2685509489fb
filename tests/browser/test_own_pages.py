"""The options and welcome pages, the stored settings, and every surface's accessibility."""

import pytest

from scripts.harness.browser.steps import accessibility_faults, full_sidebar, indexed, open_card
from scripts.harness.browser.texts import ENCYCLOPEDIA
from scripts.harness.browser.view import wait_for


def test_the_welcome_page_checks_the_server_and_shows_the_index_growing(browser, tap):
    download = {"state": "building", "done": 1200, "total": 4800, "unit": "articles", "message": ""}
    tap.edits["status"] = lambda status: {**status, "knowledge": {"kind": "vectors"}, "download": download}
    welcome = browser.open_own_page("welcome")
    welcome.see("#server", "1,200 of 4,800 articles")
    assert welcome.run("$('progress').position") == 0.25
    assert not accessibility_faults(welcome)
    tap.edits.clear()
    welcome.see("#server", f"ready: {len(ENCYCLOPEDIA)} articles")


def test_options_are_checked_and_saved(browser, server_port):
    browser.agree_to_permission("*://notes.test/*")
    browser.agree_to_permission("*://www.notes.test/*")
    options = browser.open_own_page("options")
    options.click("#blue")
    for field, text in (("site", "no site!"), ("port", "70000")):
        options.run(f"$('#{field}').focus() ?? $('#{field}').select()")
        options.type(text)
        options.press("Enter")
        options.see(f"#{field}-message", "not" if field == "site" else "Not saved")
    for field, text in (("site", "https://Notes.test/week/1"), ("port", str(server_port))):
        options.run(f"$('#{field}').focus() ?? $('#{field}').select()")
        options.type(text)
        options.press("Enter")
        options.wait_gone(f"#{field}-message")
    expected = {"version": 1, "colour": "blue", "port": server_port, "sites": ["notes.test"]}
    wait_for(lambda: browser.stored()["settings"] == expected, "the settings to be saved")
    options.see("#server", "is running")


@pytest.mark.parametrize("then", ["wait", "close", "leave"])
def test_a_port_typed_without_enter_is_saved(browser, server_port, then):
    options = browser.open_own_page("options")
    options.wait("$('#port').value")
    options.run("$('#port').focus() ?? $('#port').select()")
    options.type(str(server_port))
    if then == "close":
        options.close()
    elif then == "leave":
        options.go("about:blank")
    wait_for(lambda: browser.stored()["settings"]["port"] == server_port, "the port to be saved")


def test_damaged_and_unknown_settings_cost_nothing_else(browser, tap):
    settings = {"version": 2, "port": tap.port, "colour": "plaid", "sites": 7, "density": 4, "later": "kept"}
    browser.store(settings=settings, known={"version": 1, "terms": [None, {"key": "tide", "text": "Tide"}]})
    options = browser.open_own_page("options")
    options.see("#known li", "Tide")
    options.wait("$('#yellow').checked && $('#density').value === '4'")
    options.click("#pink")
    wait_for(
        lambda: browser.stored()["settings"] == {**settings, "colour": "pink"}, "only the colour to change"
    )


def test_every_surface_passes_axe(browser, open_wiki):
    browser.configure(density=5)
    tab = open_wiki()
    open_card(tab, indexed(tab.wait_highlights())[0])
    tab.see(".summary")
    for scheme in ("light", "dark"):
        tab.run(f"$('.card').style.colorScheme = {scheme!r}")
        assert not accessibility_faults(tab, "$('skimlight-card')")

    popup = browser.open_popup()
    popup.see("#density:enabled")
    popup.type("mercury")
    popup.press("Enter")
    popup.see(".senses")
    popup.type("tid")
    popup.see("#suggestions li")
    assert not faults_in_both_themes(popup)

    sidebar = full_sidebar(browser)
    assert not faults_in_both_themes(sidebar)
    sidebar.click("#terms-tab")
    sidebar.click(".term-name")
    sidebar.wait_gone(".loading")
    assert not faults_in_both_themes(sidebar)

    browser.store(known={"version": 1, "terms": [{"key": "tide", "text": "Tide"}]})
    options = browser.open_own_page("options")
    options.see("#server", "is running")
    assert not faults_in_both_themes(options)


def test_pages_follow_the_system_theme(browser):
    welcome = browser.open_own_page("welcome")
    welcome.prefer("dark")
    wait_for(lambda: max(welcome.image().getpixel((5, 5))) < 50, "a dark page")
    welcome.prefer("light")
    wait_for(lambda: min(welcome.image().getpixel((5, 5))) > 230, "a light page")


BROKEN_WORDS = """$$("main *").flatMap((element) => [...element.childNodes])
  .filter((node) => node instanceof Text && !node.parentElement.closest("code, [title]"))
  .flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1 ? word : [];
  }))"""


def test_narrow_options_break_no_word_and_do_not_scroll_sideways(browser):
    browser.configure(sites=[f"{'long' * 15}.test"])
    options = browser.open_own_page("options")
    options.see("#languages .get-index")
    for width in (420, 320):
        options.do(f"document.body.style.width = '{width}px'")
        assert options.run(BROKEN_WORDS) == []
        assert not options.run(
            "$$('section').filter((s) => s.scrollWidth > s.clientWidth).map((s) => s.innerText)"
        )


def faults_in_both_themes(view):
    faults = []
    for scheme in ("light", "dark"):
        view.run(f"document.documentElement.style.colorScheme = {scheme!r}")
        faults += accessibility_faults(view)
    return faults
