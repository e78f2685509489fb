import time

from scripts.harness.browser.steps import SUMMARIES, flashed, indexed, keep_flashes, open_card, words
from scripts.harness.browser.view import wait_for
from tests.browser import pages


def test_the_card_defines_a_term_twice(browser, open_wiki, tap):
    browser.configure(density=5)
    tab = open_wiki()
    marks = indexed(tab.wait_highlights())
    defined = {offer["text"] for offer in tap.answer("terms")["highlights"] if offer["definition"]}
    mark = next(mark for mark in marks if mark["text"] in defined)
    open_card(tab, mark)

    tab.see(".definition .label", "Defined")
    assert mark["text"].lower() in tab.see(".definition blockquote").lower()
    assert tab.see(".summary") == SUMMARIES[mark["text"].lower()]
    assert tab.run("$('.article .headline a').href").startswith("https://encyclopedia.test/")
    (lookup,) = tap.asked("lookup")
    assert mark["text"] in lookup.body["context"]
    assert not lookup.body["live"]
    tab.move_pointer(3, 3)
    tab.wait("!$('skimlight-card')")


def test_a_known_term_is_hidden_everywhere_until_that_is_undone(browser, open_wiki):
    tab = open_wiki()
    marks = tab.wait_highlights()
    open_card(tab, marks[0])
    tab.see(".lookup")
    tab.wait_gone(".loading")
    tab.click(".know")
    wait_for(lambda: words(tab.highlights()) == words(marks[1:]), "the term to go, and only it")
    tab.click(".undo")
    wait_for(lambda: words(tab.highlights()) == words(marks), "the term to come back")

    open_card(tab, marks[0])
    tab.wait_gone(".loading")
    tab.click(".know")
    (known,) = wait_for(lambda: browser.stored()["known"]["terms"])
    assert browser.stored()["known"]["version"] == 2
    elsewhere = open_wiki(name="Elsewhere")
    assert words(elsewhere.wait_highlights()) == words(marks[1:])

    options = browser.open_own_page("options")
    options.see("#known li", known["text"])
    options.click("#known button")
    wait_for(lambda: words(elsewhere.highlights()) == words(marks), "the term to come back")


def test_the_cards_arrows_lead_to_the_next_highlight(open_wiki):
    tab = open_wiki()
    marks = tab.wait_highlights()
    open_card(tab, marks[0])
    tab.wait_gone(".loading")
    keep_flashes(tab)
    tab.click(".previous")
    assert wait_for(lambda: flashed(tab))[0] == marks[-1]["text"]
    tab.move_pointer(3, 3)
    time.sleep(0.6)
    assert tab.texts(".card h2"), "a card that was stepped to stays open"


def test_the_card_gives_way_to_wikipedias_previews(open_wiki):
    tab = open_wiki()
    mark = tab.wait_highlights()[0]
    preview = (
        "document.body.append(Object.assign(document.createElement('div'), { className: 'mwe-popups' }))"
    )
    open_card(tab, mark)
    tab.run(preview)
    tab.wait("!$('skimlight-card')")

    tab.move_pointer(3, 3)
    tab.hover(mark)
    time.sleep(0.8)
    assert not tab.run("Boolean($('skimlight-card'))")


def test_a_private_window_stores_nothing(browser, web, tap):
    before = browser.stored()
    with browser.private_tab(web.serve("https://en.wikipedia.org/wiki/Private", pages.wikipedia())) as tab:
        marks = tab.wait_highlights()
        open_card(tab, marks[0])
        tab.wait_gone(".loading")
        tab.click(".know")
        wait_for(lambda: len(tab.highlights()) == len(marks) - 1, "the term to go")
        # What an open sidebar does, to have the outline fetched.
        browser.home.do("""
            const tabs = await chrome.tabs.query({ url: "https://en.wikipedia.org/wiki/Private" });
            window.sidebar = chrome.tabs.connect(tabs[0].id, { name: "sidebar" });
        """)
        wait_for(lambda: tap.asked("sections"))
    assert browser.stored() == before
    flags = {(request.route, request.body.get("private")) for request in tap.requests if request.body}
    assert flags == {("terms", True), ("lookup", True), ("sections", True)}
