"""The search box of the popup and the sidebar: terms, questions, and the model's download."""

import json

import pytest

from scripts.harness.browser.server import running_server
from scripts.harness.browser.steps import accessibility_faults, drop, full_sidebar
from scripts.harness.browser.texts import ENCYCLOPEDIA, TIDES
from scripts.harness.browser.view import wait_for
from scripts.harness.question_model import install_model
from scripts.harness.sample_files import epub_of
from tests.browser import pages
from tests.browser.pdf import pdf_of

MARKED = "[...CSS.highlights.get('skimlight-current-passage') ?? []]"
IN_VIEW = (
    f"{MARKED}.some((range) => (({{ top }}) => top > 0 && top < innerHeight)(range.getBoundingClientRect()))"
)
BARRAGE = "Which dam traps the flood in a basin?"


@pytest.fixture(scope="session")
def port_with_model(tmp_path_factory):
    home = tmp_path_factory.mktemp("model")
    install_model(home)
    with running_server(home) as port:
        yield port


def ask(view, words):
    view.do(f"$('#term').focus(); $('#term').value = {json.dumps(words)}")
    view.press("Enter")


def wait_marked(tab, passage):
    """A PDF has a range for each line, so spaces are not compared."""
    tab.wait(f"{MARKED}.join('').replaceAll(' ', '') === {json.dumps(passage.replace(' ', ''))} && {IN_VIEW}")


def test_the_model_finds_a_passage_by_meaning_and_the_keyboard_marks_it(browser, open_site, port_with_model):
    browser.configure(port=port_with_model)
    tab = open_site(pages.article(style="p { margin-bottom: 400px }"))
    before = tab.run("document.documentElement.outerHTML")
    popup = browser.open_popup()
    ask(popup, "How do small creatures avoid drying out on the rocks?")
    assert popup.see(".hit .words").startswith("Barnacles and limpets")
    assert popup.see(".hit strong") == "Life on the shore"
    passages = popup.texts(".hit .words")
    assert len(passages) == 3
    for key, number in (("ArrowDown", 0), ("ArrowDown", 1), ("ArrowUp", 0)):
        popup.press(key)
        wait_marked(tab, passages[number])
    assert not accessibility_faults(popup)
    assert not tab.highlights()
    assert tab.run("document.documentElement.outerHTML") == before

    ask(popup, "Who won the chess championship?")
    popup.see(".not-found", "These come nearest")
    assert len(popup.texts(".hit")) == 3
    tab.wait(f"{MARKED}.length === 0")


def test_only_a_term_may_reach_wikipedia_and_a_question_is_not_stored(browser, open_wiki, tap):
    browser.configure(alwaysAsk="everywhere")
    open_wiki()
    sidebar = full_sidebar(browser)
    for words, fault in (("  ", "The box is empty"), ("why " * 200, "may have 500 characters")):
        ask(sidebar, words)
        sidebar.see("#results [role=alert]", fault)
    assert not tap.asked("ask")

    tap.held.add("ask")
    ask(sidebar, "why zebras")
    (first,) = wait_for(lambda: tap.asked("ask"))
    ask(sidebar, "zebras in a tidal barrage basin")
    wait_for(lambda: first.cancelled, "the first question to be cancelled")
    tap.held.clear()
    sidebar.see(".hit")
    assert not tap.asked("lookup")

    # Either wrong guess leaves both the passages and the lookup at hand, and Wikipedia unasked.
    sidebar.click(".as-term button")
    sidebar.see(".ask-live")
    ask(sidebar, "barrage harms zebras")
    sidebar.see(".ask-live")
    sidebar.see(".hit", "barrage")
    assert not any(request.body["live"] for request in tap.asked("lookup"))
    kept = sidebar.run("Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])")
    assert "zebras" not in json.dumps(kept)

    ask(sidebar, "estuary")
    assert sidebar.see("#results .summary") == ENCYCLOPEDIA["Estuary"]
    sidebar.see(".hit", "estuary")
    wait_for(lambda: any(request.body["live"] for request in tap.asked("lookup")), "Wikipedia to be asked")
    assert not accessibility_faults(sidebar)


def test_the_first_question_offers_the_model_and_is_asked_again_with_it(browser, open_site, tap):
    model = {"installed": False, "download_bytes": 91_581_994, "offline": False, "download": None}
    coming = {"state": "downloading", "message": "", "done": 23e6, "total": 91_581_994, "unit": "bytes"}

    def change(**fields):
        model.update(fields)
        return model

    tap.edits["status"] = lambda status: {**status, "model": model}
    tap.edits["model/cancel"] = lambda _: change(download=None)
    tap.edits["ask"] = lambda answer: {**answer, "notices": []} if model["installed"] else answer
    # The real server is offline, and would refuse.
    tap.dropped.add("model")
    open_site()
    popup = browser.open_popup()
    ask(popup, BARRAGE)
    popup.see(".get-model", "Download (92 MB)")
    assert not tap.asked("model")
    popup.click(".get-model")
    wait_for(lambda: tap.asked("model"))
    change(download=coming)
    popup.see(".model-offer", "23 of 92 MB")
    popup.see(".hit", "A tidal barrage is a dam")
    popup.click(".get-model")
    popup.click(".model-offer .refuse")
    popup.see(".get-model.inline", "92 MB")
    wait_for(lambda: browser.stored()["settings"].get("refusedModel"), "the refusal to be stored")
    change(installed=True)
    popup.wait_gone(".model-offer")
    assert [request.body["question"] for request in tap.asked("ask")] == [BARRAGE] * 2


def test_the_reading_view_is_searched_beyond_the_chapter_and_the_pages_on_show(browser):
    chapters = ["<h1>Cover</h1>", f"<h1>Water</h1>{pages.prose(TIDES)}"]
    view = browser.open_own_page("reading")
    view.see("#prompt")
    drop(view, "book.epub", epub_of(chapters))
    view.wait("document.title.includes('Cover')")
    sidebar = browser.open_sidebar()
    sidebar.see("#highlight-row")
    ask(sidebar, BARRAGE)
    assert sidebar.see(".hit strong") == "Water › Power from the sea"
    sidebar.click(".hit")
    sidebar.see("#title", "Water")
    wait_marked(view, sidebar.see(".hit .words", "A tidal barrage is a dam"))

    drop(view, "tides.pdf", pdf_of(TIDES, "Tides"))
    sidebar.see("#title", "Tides")
    sidebar.wait_gone(".hit")
    ask(sidebar, BARRAGE)
    assert sidebar.see(".hit .where") == "Power from the sea p. 5"
    sidebar.click(".hit")
    wait_marked(view, sidebar.see(".hit .words", "A tidal barrage is a dam"))
    view.press("Escape")
    view.wait(f"{MARKED}.length === 0")
