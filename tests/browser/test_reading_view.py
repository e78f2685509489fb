"""A file in the extension's own page, with all that a web page gets."""

import itertools
import json
import random

import pytest

from scripts.harness.browser.browser import EXTENSION
from scripts.harness.browser.firefox import Firefox
from scripts.harness.browser.steps import (
    accessibility_faults,
    download,
    drop,
    flashed,
    full_sidebar,
    keep_flashes,
    words,
)
from scripts.harness.browser.texts import MARKUP, TIDES, VOLCANOES
from scripts.harness.browser.view import wait_for
from scripts.harness.sample_files import epub_of
from tests.browser import pages
from tests.browser.pdf import pdf_of

PDF = pdf_of(TIDES, "A Paper on Tides", roman_pages=2)
ADDRESS = "https://papers.test/tides.pdf"
LABELS = "$$('.page-mark').map((mark) => mark.dataset.label)"
NOTES = "\n\n".join(["Volcanoes", *VOLCANOES["Eruptions"]]).encode()
KEPT = """navigator.storage.getDirectory().then(async (root) => {
  const folders = await Array.fromAsync(root.values());
  const files = await Promise.all(folders.map((folder) => Array.fromAsync(folder.values())));
  return Promise.all(files.flat().map(async (file) => (await file.getFile()).text()));
}).catch(() => [""])"""


def view_of(browser, name, data):
    view = browser.open_own_page("reading")
    view.see("#prompt", "Drop a PDF")
    drop(view, name, data)
    view.see("#tools")
    return view


def enter(view, field, text):
    view.click(field)
    view.type(text)
    view.press("Enter")


def test_the_pdf_in_a_tab_is_shown_as_its_own_pages_with_highlights_and_cards(browser, web, tap):
    browser.new_tab(web.serve(ADDRESS, PDF, "application/pdf"))
    browser.open_popup().click("#read")
    view = browser.find_tab("/reading.html")
    if browser.name == "firefox":
        view.see("#prompt button", "Allow papers.test")
        view.click("#prompt button")

    mark = view.wait_highlights()[0]
    assert (view.see("#name"), view.run("$('#page').value")) == ("A Paper on Tides", "i")
    assert len(view.texts(".page")) == len(TIDES)
    assert any(mark["text"] in one["text"] for one in tap.answer("terms")["highlights"])
    assert not accessibility_faults(view)

    view.run(f"$('.pdf-scroller').scrollBy(0, {mark['y']} - innerHeight / 3)")
    view.frames(2)
    mark = next(now for now in view.highlights() if now["text"] == mark["text"])
    for nudge in (0, 1):
        view.move_pointer(int(mark["x"] + mark["width"] / 2) + nudge, int(mark["y"] + mark["height"] / 2))
    view.see(".card h2")
    view.wait_gone(".loading")
    view.click(".know")
    wait_for(lambda: mark["text"] not in words(view.highlights()), "the known term to go")
    view.press("Escape")

    # Find replaces the nodes that it marks, and a zoom draws the page again.
    before = words(view.highlights())[:2]
    enter(view, "#find", "the")
    view.see("#found", " of ")
    view.click("#zoom-out")
    view.see(".textLayer .highlight")
    wait_for(lambda: all(text in "".join(words(view.highlights())) for text in before), "the highlights")

    sidebar = full_sidebar(browser)
    assert "p. ii" in sidebar.see("#outline h2", "Causes")
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert "### Prediction (p. 1)" in sheet
    assert ADDRESS in sheet


def test_the_sidebar_the_popup_and_the_shortcuts_reach_pages_that_are_not_drawn(browser):
    view = view_of(browser, "tides.pdf", PDF)
    view.wait_highlights()
    keep_flashes(view)
    view.click("#sidebar")
    sidebar = browser.find_sidebar()
    phrase = sidebar.see("[data-section='3'] .chip")
    assert not view.texts("[data-page-number='4'] .textLayer")
    sidebar.click("[data-section='3'] .chip")
    assert wait_for(lambda: flashed(view))[0].lower()[:3] == phrase.lower()[:3]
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
    browser.press_shortcut("next-highlight")
    view.see(".card h2")


def test_words_are_placed_across_hyphens_columns_and_formulas_or_else_not_at_all(browser):
    def placed(text, *lines):
        """The line that each word of the text is placed on."""
        return browser.home.do(f"""
            const {{ align, lettersOf }} = await import("/reading/pdf/alignment.js");
            const [own, page] = [lettersOf([{json.dumps(text)}]), lettersOf({json.dumps(lines)})];
            const lines = [...align(own, page.text)].map((at) => page.sources[at] ?? null);
            return lines.filter((_, letter) => own.opensWord[letter]);
        """)

    assert placed("An efficient naïve CaCO₃", "An eﬃ-", "cient na¨ıve CaCO", "3") == [0, 0, 1, 1]
    # A caption repeats the term, and a note between the columns begins like the next word.
    lines = ["Figure 1: spring tides.", "Sailors everywhere fear the", "See above.", "spring tides of March"]
    assert placed("Sailors everywhere fear the spring tides of March", *lines) == [1] * 4 + [3] * 4
    assert (
        placed("The force is given by … where mass", "The force is given by", "F = ma", "where mass")[-1] == 2
    )
    assert placed("Results", "Results", "Results") == [None]
    assert placed("Nothing like it", "Some other words") == [None] * 3


def test_the_place_is_kept_through_back_a_reload_and_opening_the_file_again(browser, tap):
    view = view_of(browser, "tides.pdf", PDF)
    view.wait_highlights()
    enter(view, "#page", "II")
    view.wait("history.state.page === 2")
    enter(view, "#page", "3")
    view.wait("history.state.page === 5")
    view.run("history.back()")
    view.wait("$('#page').value === 'ii'")
    top = view.do("$('.pdf-scroller').scrollTop += 150; return $('.pdf-scroller').scrollTop")
    view.wait("history.state.top < 720")
    is_there = f"Math.abs($('.pdf-scroller')?.scrollTop - {top}) < 4"

    kept = wait_for(lambda: (texts := view.run(KEPT)) and len(texts) == 2 and all(texts) and texts)
    assert "tide" not in json.dumps([kept, browser.stored()]).lower()
    view.reload()
    view.wait(is_there)
    view.wait_highlights()
    assert len(tap.asked("read")) == 1
    enter(view, "#page", "99")
    view.wait("$('#page').validationMessage.includes('from i to 3')")

    view.close()
    browser.home.wait(f"{KEPT}.then((texts) => texts.length === 0)")
    assert "tide" not in json.dumps(browser.home.run("chrome.storage.session.get(null)")).lower()
    view_of(browser, "renamed.pdf", PDF).wait(is_there)


def test_scanned_pages_are_shown_and_named(browser):
    view = view_of(browser, "mixed.pdf", pdf_of({**TIDES, "a": [], "b": []}, "Mixed"))
    view.see("#unread", "Pages 6-7 were not read")
    view.wait_highlights()
    drop(view, "scan.pdf", pdf_of({"a": [], "b": []}, "Scan"))
    view.see("#unread", "no text to read")
    view.see(".page canvas")
    assert (len(view.texts(".page")), view.highlights(), view.texts("#waiting")) == (2, [], [""])


def test_a_pdfs_own_scripts_never_run(browser):
    action = "<< /S /JavaScript /JS (this.pageNum = 3) >>"
    catalog = f"/OpenAction {action} /Names << /JavaScript << /Names [(start) {action}] >> >>"
    view = view_of(browser, "scripted.pdf", pdf_of(TIDES, "Scripted", catalog=catalog))
    view.wait_highlights()
    assert view.run("$('#page').value") == "1"
    # pdf.js can run a script only in its sandbox.
    assert not [*EXTENSION.glob("vendor/**/*sandbox*"), *EXTENSION.glob("vendor/**/quickjs*")]


@pytest.mark.parametrize("running_browser", [Firefox], indirect=True, ids=["firefox"])
def test_a_private_window_keeps_nothing_of_a_file(browser, web, tap):
    """Chrome shows no extension page in a private window."""
    with browser.private_tab(f"{browser.origin}/reading/reading.html") as view:
        view.see("#prompt", "Drop a PDF")
        drop(view, "tides.pdf", PDF)
        view.wait_highlights()
        enter(view, "#page", "3")
        view.wait("history.state.page === 5")
        assert tap.asked("terms")[-1].body["private"]
        assert "place:" not in json.dumps(browser.home.run("chrome.storage.session.get(null)"))
        assert not browser.home.run(KEPT)


def test_a_notice_over_the_text_can_be_dismissed(browser, tap):
    notice = {"code": "no-index", "message": "Results are rougher."}
    tap.edits["status"] = tap.edits["terms"] = lambda answer: {**answer, "notices": [notice]}
    view = view_of(browser, "notes.txt", NOTES)
    view.see("#notices", "rougher")
    view.click("#standing .close")
    view.wait_gone("#standing :is(.notice, .close)")


def test_no_control_moves_when_the_highlights_arrive(browser, tap):
    places = "$$('header :is(input, button)').map((control) => control.getBoundingClientRect().x)"
    tap.held.add("terms")
    view = view_of(browser, "tides.pdf", PDF)
    wait_for(lambda: tap.asked("terms"))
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

    view.close()
    sidebar.wait("$('#title').textContent === 'Tides'")


def test_another_file_replaces_the_text_and_a_bad_one_does_not(browser):
    view = view_of(browser, "tides.pdf", PDF)
    sidebar = full_sidebar(browser)
    drop(view, "broken.pdf", PDF[:200])
    assert "broken.pdf" in view.see("#refusal", "damaged")
    view.click("#refusal button")
    view.wait_gone(".notice")
    view.see("#name", "A Paper on Tides")
    view.wait_highlights()
    view.do("""
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(Array(201).fill(new Blob([new Uint8Array(2 ** 20)])), "huge.pdf"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    """)
    view.see("#refusal", "up to 200 MB")

    drop(view, "notes.txt", NOTES + f"\n\n{MARKUP} is the last sentence.".encode())
    view.see("#text p", MARKUP)
    assert not view.run("$$('#text img, #text b').length")
    assert not view.texts("#page-form, .notice, .page, #zoom")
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
    view.see("#text p:not(.note)")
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
    assert view.run("$$('#contents option').map((option) => option.text)") == [*names, "The whole text"]
    view.click("[rel=next]")
    view.see("#text h1", "The Sea")
    view.see("#turn a")
    assert view.texts("#text h2") == ["Its Shores"]
    sidebar = full_sidebar(browser)
    sidebar.see("#facts", "pp. 2–3")

    enter(view, "#page", "5")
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
    shown = "$$('#text div p:not(.note, .book)').map((paragraph) => paragraph.textContent)"
    read = []
    for number in range(1, 7):
        view.run(f"location.hash = '#/{number}'")
        view.wait(f"$('#contents').value === '{number - 1}' && $$('#turn a').length")
        read += view.run(shown)
    assert read == paragraphs
    view.run("location.hash = '#/all'")
    view.see("#text h2", "Index")
    assert view.run(shown) == paragraphs


def test_a_long_pdf_is_ranked_by_the_chapter_in_view(browser, tap):
    def page(number):
        """Shuffled, since lines that every page repeats are taken for running heads."""
        texts = chapter("", 2, 450, VOLCANOES if number > 40 else TIDES)["paragraphs"]
        return [" ".join(random.Random(number).sample(text.split(), len(text.split()))) for text in texts]

    sections = {f"Chapter {number}": page(number) for number in range(1, 49)}
    view = view_of(browser, "book.pdf", pdf_of(sections, "Earth and Sea"))
    view.wait_highlights()
    assert "lava" not in json.dumps(tap.asked("terms")[-1].body)
    enter(view, "#page", "48")
    view.wait("$('#contents').selectedOptions[0].text.includes('48')")
    wait_for(lambda: "lava" in json.dumps(tap.asked("terms")[-1].body), "the chapter to be ranked")
    view.wait_highlights()


def in_book(selector):
    return f"$$('.epub > div').flatMap((file) => [...file.shadowRoot.querySelectorAll({selector!r})])"


class Asked(dict):
    """The web's pages, with a record of each request."""

    def get(self, url):
        self.setdefault("asked", []).append(url)


def test_an_epub_is_shown_as_it_was_made_by_its_own_contents_and_can_run_and_fetch_nothing(
    browser, web, tap, monkeypatch
):
    monkeypatch.setattr(web, "pages", Asked(asked=[]))
    sea, earth = (
        "".join(f"<p>{text}</p>" for text in texts) for texts in (TIDES["Causes"], VOLCANOES["Eruptions"])
    )
    hostile = """<script>window.ran = 1</script><script src="/welcome/welcome.js"/>
        <img src="none.png" onerror="window.ran = 1"/><img src="https://spy.test/a" srcset="https://spy.test/b"/>
        <link rel="prefetch" href="https://spy.test/c"/><iframe src="https://spy.test/d"/>
        <meta http-equiv="refresh" content="0; url=https://spy.test/e"/><a href="javascript:ran = 1">x</a>
        <style>@import "https://spy.test/f"; p { background: image-set("https://spy.test/g" 1x) }</style>"""
    made = """<link rel="stylesheet" href="../book.css"/><img id="figure" src="../figure.svg"/>
        <math xmlns="http://www.w3.org/1998/Math/MathML"><mfenced><mi>x</mi></mfenced></math>
        <a id="call" href="part%202.xhtml#note">1</a>"""
    chapters = [
        f'<h1>The Sea</h1>{hostile}{made}{sea}<h1><a id="earth"/>The Earth</h1>',
        f'<span id="p7"/>{earth}',
        '<h1>Notes</h1><p id="note">A note&nbsp;on the sea.</p>',
    ]
    links = {"The Sea": "0.xhtml", "The Earth": "0.xhtml#earth", "Notes": "2.xhtml", "Lost": "9.xhtml"}
    items = "".join(f'<li><a href="text/part%20{href}">{name}</a></li>' for name, href in links.items())
    nav = f"""<nav epub:type="toc"><ol>{items}</ol></nav>
        <nav epub:type="page-list"><ol><li><a href="text/part%201.xhtml#p7">vii</a></li></ol></nav>"""
    extra = {
        "OPS/book.css": "body h1 { text-align: center }",
        "OPS/figure.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>',
    }
    view = view_of(browser, "book.epub", epub_of(chapters, "Earth and Sea", nav, extra=extra))
    assert all(word in sea for word in words(view.wait_highlights()))
    assert view.run("$$('#contents option').map(({ text }) => text)") == [*list(links)[:3], "The whole text"]
    assert view.run(f"{in_book('h1')}.map((h) => [h.textContent, getComputedStyle(h).textAlign])") == [
        ["The Sea", "center"]
    ]
    view.wait(f"{in_book('#figure')}[0].complete")
    assert view.run(f"[{in_book('#figure')}[0].naturalWidth, {in_book('math')}[0].textContent]") == [
        30,
        "(x)",
    ]

    view.run(f"{in_book('#call')}[0].click()")
    view.wait(f"{in_book('#note')}.length")
    view.run("history.back()")
    view.wait(f"{in_book('#call')}.length")
    enter(view, "#page", "vii")
    sidebar = full_sidebar(browser)
    sidebar.see("#title", "The Earth")
    assert all(word in earth for word in words(view.wait_highlights()))
    assert download(browser, sidebar, "#export-markdown", ".md").startswith("# Earth and Sea: The Earth\n")
    assert tap.asked("terms")[-1].body["pages"][0]["label"] == "vii"
    assert not view.run("window.ran")
    assert not [url for url in web.pages["asked"] if "spy.test" in url]


def test_a_link_to_a_pdf_is_read_from_its_menu_and_any_file_from_the_popup(browser, web, open_wiki):
    address = web.serve("https://en.wikipedia.org/tides.pdf", PDF, "application/pdf")
    tab = open_wiki(pages.wikipedia(f'<p><a id="paper" href="{address}">A paper on tides</a>'))
    browser.choose_link_item(tab, "#paper")
    view = browser.find_tab("/reading.html")
    view.see("#name", "A Paper on Tides")
    view.close()
    tab.activate()
    browser.open_popup().click("#open-file")
    browser.find_tab("/reading.html").see("#prompt", "Drop a PDF")
