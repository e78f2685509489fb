"""Pages in other languages: their cards, their index, their known terms, and text without spaces."""

import pytest

from scripts.harness.browser.steps import accessibility_faults, download_cards, full_sidebar, open_card, words
from scripts.harness.browser.view import wait_for
from tests.browser import pages
from tests.readers.unspaced_paper import TEXTS

GEZEITEN = {
    "": [
        "Die Gezeiten sind das regelmäßige Steigen und Fallen des Meeres. Sie entstehen, weil der Mond und "
        "die Sonne das Wasser der Erde anziehen. Der Tidenhub ist der Unterschied zwischen Hochwasser und "
        "Niedrigwasser."
    ],
    "Ursachen": [
        "Eine Springflut ist eine besonders hohe Flut, die bei Vollmond und bei Neumond auftritt. Bei einer "
        "Springflut ist der Tidenhub am größten. Die Nippflut folgt eine Woche später, wenn sich die Kräfte "
        "von Mond und Sonne zum Teil aufheben.",
        "Ein Gezeitenkraftwerk nutzt den Tidenhub, um Strom zu erzeugen. Solche Kraftwerke lohnen sich nur "
        "in Buchten, in denen die Gezeiten sehr stark sind.",
    ],
}
PROGRESS = {"state": "downloading", "done": 40_000_000, "total": 200_000_000, "unit": "bytes", "message": ""}


@pytest.fixture
def open_in(browser, web):
    def open_page(code, sections, title, declared=None):
        html = pages.wikipedia(pages.prose(sections), title, language=declared or code)
        return browser.new_tab(web.serve(f"https://{code}.wikipedia.org/wiki/Page", html))

    return open_page


def with_german(**changes):
    def edit(status):
        languages = [each | changes if each["code"] == "de" else each for each in status["languages"]]
        return status | {"languages": languages}

    return edit


def test_the_language_that_the_server_found_rules_the_card_and_the_sheet(browser, open_in, tap):
    tab = open_in("de", GEZEITEN, "Gezeiten", declared="en")
    open_card(tab, tab.wait_highlights()[0])
    assert tap.asked("terms")[0].body["language"] == "en"
    tab.see(".ask-live", "Ask German Wikipedia")
    assert tab.run("$('.card h2').lang") == "de"

    sidebar = full_sidebar(browser)
    assert download_cards(browser, sidebar)
    assert {request.body["language"] for request in tap.asked("lookup")} == {"de"}
    assert sidebar.run("$('#outline').lang") == "de"


def test_the_popup_starts_with_the_pages_language_and_lets_the_reader_choose(browser, open_in, tap):
    open_in("de", GEZEITEN, "Gezeiten").wait_highlights()
    popup = browser.open_popup()
    popup.wait("$('#language').value === 'de'")
    popup.click("#term")
    popup.type("Mond")
    wait_for(lambda: tap.asked("suggest"), "a request for suggestions")
    popup.press("Enter")
    popup.see(".ask-live", "German Wikipedia")
    assert tap.asked("suggest")[0].body["language"] == "de"
    assert not accessibility_faults(popup)

    popup.do("$('#language').value = 'fr'; $('#language').dispatchEvent(new Event('change'))")
    popup.see(".ask-live", "French Wikipedia")
    assert tap.asked("lookup")[-1].body.items() >= {"term": "Mond", "language": "fr"}.items()
    browser.close_popup()
    browser.new_tab(browser.settings_page)
    browser.open_popup().wait("$('#language').value === 'fr'")


def test_the_index_is_offered_with_its_size_and_comes_only_when_asked_for(browser, open_in, tap):
    tab = open_in("de", GEZEITEN, "Gezeiten")
    open_card(tab, tab.wait_highlights()[0])
    label = tab.see(".get-index")
    (german,) = [each for each in tap.answer("status")["languages"] if each["code"] == "de"]
    assert label == f"Download ({round(german['download_bytes'] / 1e6)} MB)"
    sidebar = full_sidebar(browser)
    sidebar.see(".offer", "German")
    assert not sidebar.texts("[data-code=no-index]")
    assert not tap.asked("indexes")

    rankings = len(tap.asked("terms"))
    sidebar.click(".get-index")
    sidebar.see("[data-code=download-failed]", "ffline")
    asked = len(tap.asked("status"))
    wait_for(lambda: len(tap.asked("status")) > asked + 1, "news of the server")
    sidebar.see("[data-code=download-failed]", "ffline")
    sidebar.see(".get-index", "Try again")
    assert [request.body for request in tap.asked("indexes")] == [{"language": "de"}]

    tap.edits["status"] = with_german(download=PROGRESS)
    sidebar.see(".download", "Downloading German Wikipedia: 40 of 200 MB")
    sidebar.click(".cancel-download")
    wait_for(lambda: [request.body for request in tap.asked("indexes/cancel")] == [{"language": "de"}])
    assert len(tap.asked("terms")) == rankings
    tap.edits["status"] = with_german(articles=9000, download=None)
    sidebar.wait_gone(".download, .offer")
    wait_for(lambda: len(tap.asked("terms")) > rankings, "the page to be ranked again")


def test_a_refused_index_is_offered_only_in_the_options(browser, open_in, tap):
    open_in("de", GEZEITEN, "Gezeiten").wait_highlights()
    browser.open_popup().click(".refuse")
    wait_for(lambda: browser.stored()["settings"].get("refusedIndexes") == ["de"], "the refusal to be stored")
    sidebar = full_sidebar(browser)
    asked = len(tap.asked("status"))
    wait_for(lambda: len(tap.asked("status")) > asked + 1, "news of the server")
    assert not sidebar.texts(".offer")

    options = browser.open_own_page("options")
    options.see("[data-language=de] .get-index", "MB")
    # The parts above are still filling, so a pointer could miss.
    options.do("$('[data-language=fr] .get-index').click()")
    wait_for(lambda: [request.body for request in tap.asked("indexes")] == [{"language": "fr"}])


def test_a_term_is_known_in_one_language_only(browser, open_in, tap):
    tab = open_in("de", GEZEITEN, "Gezeiten")
    mark = tab.wait_highlights()[0]
    (key,) = [each["key"] for each in tap.answer("terms")["highlights"] if each["text"] == mark["text"]]
    browser.store(known={"version": 1, "terms": [{"key": key, "text": key}]})
    browser.open_own_page("options").see("#known li", key)
    tab.activate()
    open_card(tab, mark)
    tab.wait_gone(".loading")
    tab.see(".offer")
    tab.click(".know")
    wait_for(lambda: mark["text"] not in words(tab.highlights()), "the known term to go")
    known = browser.stored()["known"]
    assert known["version"] == 2
    assert [(term["key"], term["language"]) for term in known["terms"]] == [(key, "en"), (key, "de")]
    browser.open_own_page("options").see("#known li", "(German)")


@pytest.mark.parametrize(("code", "term"), [("zh", "水轮机"), ("ja", "タービン")])
def test_text_without_spaces_is_measured_selected_and_blanked(browser, open_in, code, term):
    title, sections = TEXTS[code]
    tab = open_in(code, sections, title)
    tab.wait_highlights()
    sidebar = full_sidebar(browser)
    characters = sum(len(text) for body in list(sections.values())[:-1] for text in body)
    sidebar.see("#facts", f"{characters} characters")

    tab.do(f"""
        const node = $$("p").find((paragraph) => paragraph.textContent.includes({term!r})).firstChild;
        const start = node.data.indexOf({term!r});
        getSelection().setBaseAndExtent(node, start, node, start + {len(term)});
    """)
    sidebar.click("#terms-tab")
    sidebar.wait(f"$('#new-term').value === {term!r}")
    sidebar.click("#tick-all")
    sidebar.click("#add-term")
    sidebar.see("#tally", "1 of")
    (sentence,) = [
        f"{part}。"
        for body in sections.values()
        for text in body
        for part in text.split("。")
        if term in part
    ]
    fronts = [front.split("\n")[0] for front, _ in download_cards(browser, sidebar)]
    assert sentence.replace(term, "_____") in fronts
