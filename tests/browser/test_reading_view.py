"""A file in the extension's own page, with all that a web page gets."""

import itertools
import json

from scripts.harness.browser.steps import (
    accessibility_faults,
    download,
    drop,
    flashed,
    full_sidebar,
    keep_flashes,
    open_card,
    words,
)
from scripts.harness.browser.texts import MARKUP, TIDES, VOLCANOES
from scripts.harness.browser.view import wait_for
from tests.browser import pages
from tests.browser.pdf import pdf_of

PDF = pdf_of(TIDES, "A Paper on Tides", roman_pages=2)
ADDRESS = "https://papers.test/tides.pdf"
LABELS = "$$('.page-mark').map((mark) => mark.dataset.label)"
NOTES = "\n\n".join(["Volcanoes", *VOLCANOES["Eruptions"]]).encode()


def view_of(browser, name, data):
    view = browser.open_own_page("reading")
    view.see("#prompt", "Drop a PDF")
    drop(view, name, data)
    view.see("#tools")
    return view


def test_the_pdf_in_a_tab_is_read_with_highlights_cards_and_its_own_page_labels(browser, web, tap):
    browser.new_tab(web.serve(ADDRESS, PDF, "application/pdf"))
    browser.open_popup().click("#read")
    view = browser.find_tab("/reading.html")
    if browser.name == "firefox":
        view.see("#prompt button", "Allow papers.test")
        view.click("#prompt button")

    marks = view.wait_highlights()
    assert view.texts("#text h1") == ["A Paper on Tides"]
    assert view.texts("#text h2") == list(TIDES)[1:]
    assert view.texts("#text p:not(.note)") == [text for section in TIDES.values() for text in section]
    assert view.run(LABELS) == ["i", "ii", "1", "2", "3"]
    assert view.run("$('[data-label=\"1\"]').href") == f"{ADDRESS}#page=3"
    assert set(words(marks)) <= {mark["text"] for mark in tap.answer("terms")["highlights"]}
    assert not accessibility_faults(view)

    open_card(view, marks[0])
    view.wait_gone(".loading")
    view.click(".know")
    wait_for(lambda: marks[0]["text"] not in words(view.highlights()), "the known term to go")
    view.press("Escape")

    sidebar = full_sidebar(browser)
    assert "p. ii" in sidebar.see("#outline h2", "Causes")
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert "### Prediction (p. 1)" in sheet
    assert ADDRESS in sheet


def test_the_sidebar_the_popup_and_the_shortcuts_work_as_on_a_web_page(browser):
    view = view_of(browser, "tides.pdf", PDF)
    view.wait_highlights()
    keep_flashes(view)
    view.click("#sidebar")
    sidebar = browser.find_sidebar()
    phrase = sidebar.see("[data-section='3'] .chip")
    sidebar.click("[data-section='3'] .chip")
    assert wait_for(lambda: flashed(view))[0].lower()[:4] == phrase.lower()[:4]
    sidebar.see("[aria-current] h2", "Life on the shore")
    view.wait("$('#page').value === '2'")

    view.click("#skim")
    view.wait("CSS.highlights.get('skimlight-skim-key')?.size")
    sidebar.wait("$('#skim').checked")

    popup = browser.open_popup()
    popup.see("#count", "term")
    assert not popup.texts("#always-row")
    popup.click("#highlight")
    view.wait("!$('#highlight').checked")
    assert not view.highlights()
    browser.close_popup()
    browser.press_shortcut("toggle-highlights")
    view.wait_highlights()


def test_a_typed_page_is_gone_to_and_a_reload_keeps_the_text_and_the_place(browser, tap):
    view = view_of(browser, "tides.pdf", PDF)
    view.click("#page")
    view.type("II")
    view.press("Enter")
    view.wait("Math.abs($('#text h2').getBoundingClientRect().top - innerHeight / 7) < 20")
    top = view.wait("history.state?.top")
    view.reload()
    wait_for(lambda: len(tap.asked("terms")) > 1, "the text to be ranked again")
    view.wait_highlights()
    assert abs(view.run("scrollY") - top) < 40
    assert len(tap.asked("read")) == 1

    view.click("#page")
    view.type("99")
    view.press("Enter")
    view.wait("$('#page').validationMessage.includes('from i to 3')")

    assert "Tides" not in json.dumps(browser.stored())
    view.close()
    browser.home.wait(
        "chrome.storage.session.get(null).then((all) => !JSON.stringify(all).includes('Tides'))"
    )


def test_no_control_moves_when_the_highlights_arrive(browser, tap):
    places = "$$('header :is(input, button)').map((control) => control.getBoundingClientRect().x)"
    tap.held.add("terms")
    view = view_of(browser, "tides.pdf", PDF)
    view.see("#waiting", "Finding terms")
    before = view.run(places)
    tap.held.clear()
    view.wait("!$('#waiting').textContent")
    assert view.run(places) == before


def test_a_file_dropped_on_the_sidebar_moves_to_the_view_without_being_read_again(browser, open_wiki, tap):
    open_wiki()
    sidebar = full_sidebar(browser)
    drop(sidebar, "tides.pdf", PDF)
    assert "p. ii" in sidebar.see("#outline h2:has(.aside)", "p. ii")
    sidebar.click("#read")
    view = browser.find_tab("/reading.html")
    view.wait_highlights()
    assert len(tap.asked("read")) == 1
    sidebar.see("#highlight-row")
    sidebar.see("#title", "A Paper on Tides")
    original = (
        "fetch($('.page-mark').href).then((answer) => answer.blob()).then(({ type, size }) => [type, size])"
    )
    assert view.run(original) == ["application/pdf", len(PDF)]

    view.close()
    sidebar.wait("$('#title').textContent === 'Tides'")


def test_another_file_replaces_the_text_and_a_bad_one_does_not(browser):
    view = view_of(browser, "tides.pdf", PDF)
    sidebar = full_sidebar(browser)
    drop(view, "broken.pdf", PDF[:200])
    view.see(".notice", "damaged")
    view.see("#text h1", "A Paper on Tides")

    drop(view, "notes.txt", NOTES + f"\n\n{MARKUP} is the last sentence.".encode())
    view.see("#text p", MARKUP)
    assert not view.run("$$('#text img, #text b').length")
    assert not view.texts("#page-form, .notice")
    sidebar.see("#title", "Volcanoes")
    assert all(word in NOTES.decode() + MARKUP for word in words(view.wait_highlights()))


def test_a_page_that_begins_inside_a_paragraph_is_marked_on_its_line(browser):
    text = " ".join(TIDES["Causes"])
    start = text.index(" ", len(text) // 2) + 1
    pages = [
        {"number": 7, "section": 0, "paragraph": 0, "start": 0},
        {"number": 8, "section": 0, "paragraph": 0, "start": start},
    ]
    view = view_of(browser, "tides.json", json.dumps({"paragraphs": [text], "pages": pages}).encode())
    assert view.texts("#text p:not(.note)") == [text]
    assert view.run("$('[data-label=\"8\"]').nextSibling.data") == text[start:]
    assert view.do("""
        const [mark, words] = [$('[data-label="8"]'), new Range()];
        words.selectNode(mark.nextSibling);
        return Math.abs(words.getClientRects()[0].top - mark.getBoundingClientRect().top) < 12;
    """)


def test_the_view_waits_for_a_server_that_is_off(browser, tap):
    tap.switch_off()
    view = browser.open_own_page("reading")
    view.see("#prompt")
    drop(view, "notes.txt", NOTES)
    view.see(".notice", "not running")
    tap.switch_on()
    view.wait_highlights()
    view.wait_gone(".notice")


def chapter(heading, level, words, source=TIDES):
    """Each paragraph is numbered, so that no two are the same."""
    texts = itertools.cycle(text for section in source.values() for text in section)
    paragraphs = []
    while sum(len(text.split()) for text in paragraphs) < words:
        paragraphs.append(f"{next(texts)} See {heading} {len(paragraphs)}.")
    return {"heading": heading, "level": level, "paragraphs": paragraphs}


BOOK = {
    "title": "Earth and Sea",
    "sections": [
        chapter("", 1, 0),
        chapter("Dedication", 2, 10),
        chapter("Preface", 2, 200),
        chapter("Part One", 2, 0),
        chapter("The Sea", 3, 6000),
        chapter("Its Shores", 4, 6000),
        chapter("The Earth", 3, 9000, VOLCANOES),
        chapter("Letters", 2, 24_000),
        chapter("Index", 2, 0),
    ],
}
BOOK["pages"] = [
    {"number": number, "section": section, "paragraph": paragraph, "start": 0}
    for number, (section, paragraph) in enumerate([(1, 0), (4, 0), (5, 9), (6, 20), (6, 40), (7, 0)], 1)
]


def test_a_book_is_read_and_studied_a_chapter_at_a_time(browser, tap):
    view = view_of(browser, "book.json", json.dumps(BOOK).encode())
    names = ["Dedication – Preface", "The Sea", "The Earth", *(f"Letters, part {n}" for n in (1, 2, 3))]
    assert view.run("$$('option').map((option) => option.text)") == [*names, "The whole text"]
    view.click("[rel=next]")
    view.see("#text h1", "The Sea")
    view.see("#turn a")
    assert view.texts("#text h2") == ["Its Shores"]
    sidebar = full_sidebar(browser)
    sidebar.see("#facts", "pp. 2–3")

    view.click("#page")
    view.type("5")
    view.press("Enter")
    sidebar.see("#title", "The Earth")
    view.wait("Math.abs($('[data-label=\"5\"]').getBoundingClientRect().top - innerHeight / 7) < 20")
    assert view.run(LABELS) == ["3", "4", "5"]
    assert all(word in json.dumps(BOOK["sections"][6]) for word in words(view.wait_highlights()))
    sidebar.see("#export")
    assert download(browser, sidebar, "#export-markdown", ".md").startswith("# Earth and Sea: The Earth\n")

    view.run("history.back()")
    view.see("#text h1", "The Sea")
    assert max(len(request.body["sections"]) for request in tap.asked("terms")) == 3


def test_the_chapters_hold_each_paragraph_once_and_so_does_the_whole_text(browser, tap):
    tap.held.add("terms")
    view = view_of(browser, "book.json", json.dumps(BOOK).encode())
    paragraphs = [text for section in BOOK["sections"] for text in section["paragraphs"]]
    shown = "$$('#text div p:not(.note)').map((paragraph) => paragraph.textContent)"
    read = []
    for number in range(1, 7):
        view.run(f"location.hash = '#/{number}'")
        view.wait(f"$('#contents').value === '{number}' && $$('#turn a').length")
        read += view.run(shown)
    assert read == paragraphs
    view.run("location.hash = '#/all'")
    view.see("#text h2", "Index")
    assert view.run(shown) == paragraphs


def test_a_link_to_a_pdf_is_read_from_its_menu_and_any_file_from_the_popup(browser, web, open_wiki):
    address = web.serve("https://en.wikipedia.org/tides.pdf", PDF, "application/pdf")
    tab = open_wiki(pages.wikipedia(f'<p><a id="paper" href="{address}">A paper on tides</a>'))
    browser.choose_link_item(tab, "#paper")
    view = browser.find_tab("/reading.html")
    view.see("#text h1", "A Paper on Tides")
    view.close()
    tab.activate()
    browser.open_popup().click("#open-file")
    browser.find_tab("/reading.html").see("#prompt", "Drop a PDF")
