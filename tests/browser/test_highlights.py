from harness.browser.steps import switch_on, words
from harness.browser.view import wait_for
from tests.browser import pages


def test_wikipedia_is_highlighted_by_itself_with_no_node_changed(open_wiki, tap):
    tap.held.add("terms")
    tab = open_wiki()
    tab.do("""window.changes = 0;
        new MutationObserver(() => window.changes++)
          .observe(document, { subtree: true, childList: true, attributes: true, characterData: true })""")
    tap.held.clear()
    marks = tab.wait_highlights()

    offered = tap.answer("terms")["highlights"]
    assert set(words(marks)) <= set(words(offered))
    assert 3 <= len(marks) < len(offered)
    assert len({text.lower() for text in words(marks)}) == len(marks)
    assert {mark["within"] for mark in marks} == {"mw-content-text"}
    assert marks[-1]["y"] - marks[0]["y"] > tab.run("$('#mw-content-text').offsetHeight") / 2
    assert len({mark["name"] for mark in marks}) > 1, "stronger terms should look stronger"
    assert tab.run("window.changes") == 0
    assert not tap.asked("sections"), "only the sidebar needs the outline"


def test_other_sites_are_read_only_on_request(browser, open_site, tap):
    tab = open_site()
    popup = browser.open_popup()
    assert not tap.asked("terms")

    popup.click("#highlight")
    popup.see("#count", f"{len(tab.wait_highlights())} terms")
    popup.click("#highlight")
    tab.wait("CSS.highlights.size === 0")


def test_density_acts_at_once_and_only_adds(browser, open_wiki, tap):
    browser.configure(density=1)
    tab = open_wiki()
    few = words(tab.wait_highlights())
    popup = browser.open_popup()
    popup.see("#density:enabled")
    popup.run("$('#density').focus()")
    popup.press("End")

    wait_for(lambda: len(tab.highlights()) > 2 * len(few), "more highlights")
    assert set(few) < set(words(tab.highlights()))
    assert len(tap.asked("terms")) == 1
    assert browser.stored()["settings"]["density"] == 5


def test_wikipedia_can_be_turned_off_and_is_never_read_while_editing(browser, open_wiki, tap):
    open_wiki(pages.wikipedia(body_class="mediawiki ns-0 action-edit"), "Editing")
    browser.open_popup()
    browser.close_popup()
    assert not tap.asked("terms")

    tab = open_wiki()
    tab.wait_highlights()
    browser.open_popup().click("#always")
    tab.wait("CSS.highlights.size === 0")
    browser.close_popup()
    open_wiki()
    browser.open_popup()
    assert len(tap.asked("terms")) == 1


def test_a_chosen_site_is_always_highlighted_until_it_is_removed(browser, open_site):
    scripts = "chrome.scripting.getRegisteredContentScripts().then((scripts) => scripts.length)"
    browser.agree_to_permission("*://site.test/*")
    browser.agree_to_permission("*://www.site.test/*")
    open_site()
    browser.open_popup().click("#always")
    browser.home.wait(scripts)
    browser.close_popup()
    open_site().wait_highlights()

    options = browser.open_own_page("options")
    options.see("#sites li", "site.test")
    options.click("#sites .close")
    wait_for(lambda: not browser.home.run(scripts), "the script to be withdrawn")
    wait_for(lambda: not browser.home.run("chrome.permissions.contains({ origins: ['*://site.test/*'] })"))


def test_shortcuts_toggle_highlights_and_step_through_them(browser, open_wiki):
    tab = open_wiki()
    marks = tab.wait_highlights()
    browser.press_shortcut("next-highlight")
    first = tab.see(".card h2")
    tab.wait("document.activeElement.localName === 'skimlight-card'")
    browser.press_shortcut("next-highlight")
    wait_for(lambda: tab.texts(".card h2") not in ([], [first]), "the next card")
    tab.press("Escape")
    tab.wait("!$('skimlight-card')")

    browser.press_shortcut("toggle-highlights")
    tab.wait("CSS.highlights.size === 0")
    assert words(switch_on(browser, tab)) == words(marks)
