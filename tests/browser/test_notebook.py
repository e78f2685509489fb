"""The notebook, through the server's own port, since the extension trusts it on no other."""

import json
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from uuid import uuid4

import pytest

from scripts.harness.browser.server import exchange, running_server
from scripts.harness.browser.steps import (
    accessibility_faults,
    download,
    download_cards,
    downloaded,
    drop,
    full_sidebar,
    open_card,
)
from scripts.harness.browser.texts import MARKUP, TIDES
from scripts.harness.browser.view import wait_for
from scripts.harness.sample_files import epub_of
from scripts.harness.support import free_port
from skimlight.install.secret import extension_secret
from tests.browser import pages
from tests.browser.pdf import pdf_of
from tests.browser.test_released_storage import STORED_BY_0_2

ADDRESS = "https://en.wikipedia.org/wiki/Tides"
PASSAGE = "Wading birds probe the mud"
OWN = "[...CSS.highlights.get('skimlight-own') ?? []].join('')"
# The lock waits for whatever the background script is sending.
FORGET = """navigator.locks.request("notebook", () => new Promise((done) => {
  indexedDB.deleteDatabase("notebook").onsuccess = () => done();
}))"""


def call(port, route, **body):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {extension_secret()}"}
    return json.loads(exchange(port, "POST", f"/v1/notebook/{route}", json.dumps(body), headers)[1])


@pytest.fixture
def notebook(browser, server_port, tap):
    """Calls a route of a notebook that has no pages."""
    notebook = partial(call, server_port)
    browser.home.run(FORGET)
    browser.configure(port=server_port)
    yield notebook
    browser.reset(tap.port)
    for topic in notebook("state")["topics"]:
        change = {"op": "drop", "topic": topic["name"], "id": str(uuid4()), "at": int(time.time() * 1000)}
        notebook("changes", changes=[change])
    browser.home.run(FORGET)


@contextmanager
def notebook_held(browser):
    """Makes the background script's exchanges with the notebook wait, as a slow server would."""
    browser.home.run("""new Promise((held) => navigator.locks.request("notebook", () =>
        new Promise((release) => held(Boolean(window.release = release)))))""")
    try:
        yield
    finally:
        browser.home.run("window.release()")


def record(notebook):
    return notebook("page", page=ADDRESS)["page"]


def select(tab, text, within="$$('p')"):
    tab.wait(f"""(() => {{
        const node = {within}.map((p) => p.firstChild).find((node) => node?.data?.includes({text!r}));
        const at = node?.data.indexOf({text!r});
        if (node) getSelection().setBaseAndExtent(node, at, node, at + {len(text)});
        return Boolean(node);
    }})()""")


def mark(sidebar):
    sidebar.click("#notes-tab")
    sidebar.click("#mark")
    sidebar.wait("document.activeElement.matches('#marks textarea')")


def keep(browser):
    browser.open_popup().click("#keep")
    sidebar = browser.find_sidebar()
    sidebar.see("#topic-label", "Kept in")
    return sidebar


def test_a_load_of_a_kept_page_that_is_replaced_waits_for_the_later_one(browser, open_wiki, notebook):
    open_wiki(pages.wikipedia(pages.prose(TIDES))).wait_highlights()
    topic = keep(browser).do(f"""
        const kept = new (await import("/shared/kept-text.js")).KeptText(() => {{}});
        kept.follow({ADDRESS!r});
        const replaced = kept.loaded;
        kept.reload();
        await replaced;
        return kept.page?.topic;
    """)
    assert topic == "Reading"


def test_what_is_done_while_the_notebook_is_slow_is_kept_and_only_once(browser, open_wiki, notebook):
    tab = open_wiki()
    sidebar = full_sidebar(browser)
    select(tab, PASSAGE)
    sidebar.click("#notes-tab")
    with notebook_held(browser):
        sidebar.click("#keep")
        toggled = sidebar.do("$('#terms .tick').click(); return $('#terms .tick').value")
        sidebar.do("for (const _ of [1, 2]) $('#mark').dispatchEvent(new Event('click'))")
    sidebar.wait("document.activeElement.matches('#marks textarea')")
    wait_for(lambda: toggled in record(notebook)["picks"], "the tick")

    with notebook_held(browser):
        sidebar.type("why")
        sidebar.click("#export-markdown")
    assert f"> {PASSAGE}\n\nwhy" in downloaded(browser, ".md").read_text("utf-8")
    assert [mark["exact"] for mark in record(notebook)["marks"]] == [PASSAGE]


def test_a_task_that_arrives_as_a_panel_starts_is_done_once(browser):
    received = browser.home.do("""
        const { handOver, onHandoff } = await import("/shared/panels.js");
        const received = [];
        await handOver("notes", -7, "mark");
        await Promise.all([1, 2].map(() => onHandoff("notes", -7, (task) => received.push(task))));
        return received;
    """)
    assert received == ["mark"]


def test_a_kept_page_brings_back_ticks_terms_senses_and_marks(browser, open_wiki, notebook):
    tab = open_wiki(pages.wikipedia(pages.prose(TIDES)))
    first = tab.wait_highlights()[0]
    open_card(tab, first)
    tab.wait_gone(".loading")
    tab.click(".quoted .not-this")
    sidebar = full_sidebar(browser)
    sidebar.click("#terms-tab")
    sidebar.do("$('#new-term').value = 'winding creek'")
    sidebar.click("#add-term")
    sidebar.see("#terms li:first-child", "winding creek")
    assert notebook("state")["topics"] == []

    select(tab, PASSAGE)
    mark(sidebar)
    sidebar.type("why")
    sidebar.click("#terms-tab")
    sidebar.click("#terms li:nth-child(2) .tick")
    ticks = "$$('#terms .tick').filter((box) => box.checked).map((box) => box.value)"
    ticked = sidebar.run(ticks)
    toggled = sidebar.run("$('#terms li:nth-child(2) .tick').value")
    wait_for(lambda: "ticked" in record(notebook)["picks"].get(toggled, {}), "the tick")
    wait_for(lambda: any(pick.get("choice") for pick in record(notebook)["picks"].values()), "the choice")
    assert len(record(notebook)["picks"]) >= 2
    wait_for(lambda: record(notebook)["marks"][0]["note"] == "why", "the note")
    assert any(back.startswith(f"{PASSAGE}\n") for _, back in download_cards(browser, sidebar))
    assert f"> {PASSAGE}\n\nwhy" in download(browser, sidebar, "#export-markdown", ".md")

    browser.close_views()
    browser.home.run("chrome.storage.session.clear()")
    tab = open_wiki(pages.wikipedia(pages.prose(TIDES).replace("probe the", "probe the soft")))
    tab.wait(f"{OWN} === 'Wading birds probe the soft mud'")
    tab.wait_highlights()
    open_card(tab, first)
    tab.see(".quoted .picked", "left out")
    sidebar = full_sidebar(browser)
    wait_for(lambda: sidebar.run(ticks) == ticked, "the ticks")

    tab = open_wiki(pages.wikipedia(pages.prose(TIDES).replace(PASSAGE, "Crabs comb all")))
    sidebar.click("#notes-tab")
    sidebar.see("#marks .lost", "no longer")
    assert not tab.run(OWN)


@pytest.mark.parametrize("kind", ["pdf", "epub"])
def test_a_mark_in_a_file_is_painted_when_it_is_opened_again(browser, notebook, kind):
    data = pdf_of(TIDES, "Tides") if kind == "pdf" else epub_of([pages.prose(TIDES)])
    in_book = "$$('#text *').flatMap((host) => [...host.shadowRoot?.querySelectorAll('p') ?? []])"

    def opened(name):
        view = browser.open_own_page("reading")
        view.see("#prompt", "Drop a PDF")
        drop(view, f"{name}.{kind}", data)
        view.wait_highlights()
        return view

    view = opened("tides")
    sidebar = full_sidebar(browser)
    select(view, "regular rise and fall", "$$('.textLayer span')" if kind == "pdf" else in_book)
    mark(sidebar)
    browser.close_views()
    opened("renamed").wait(f"{OWN} === 'regular rise and fall'")


def test_a_dropped_file_is_kept_gives_a_deck_and_its_topic_is_renamed(browser, open_wiki, notebook):
    open_wiki(pages.volcanoes(), "Volcanoes")
    sidebar = full_sidebar(browser)
    drop(sidebar, "tides.txt", "\n\n".join(text for texts in TIDES.values() for text in texts).encode())
    sidebar.see("#title", "tides.txt")
    sidebar.click("#export-deck")
    sidebar.see("#toast", ".apkg")
    downloaded(browser, ".apkg")
    assert notebook("state")["topics"] == []
    sidebar.click("#notes-tab")
    sidebar.click("#keep")
    sidebar.see("#topic-label", "Kept in")

    browser.close_views()
    page = browser.open_own_page("notebook")
    page.see("#pages .tools", "A file")
    page.click("#name")
    page.press("End")
    page.type("  the sea")
    page.press("Enter")
    page.see("#topics [aria-current]", "Reading the sea · 1")
    assert notebook("state")["topics"] == [{"name": "Reading the sea", "pages": 1}]


def test_a_change_that_the_browser_cannot_store_is_never_called_saved(browser, notebook):
    notebook("changes", changes=[{"op": "start", "topic": "Sea", "id": str(uuid4()), "at": 1}])
    page = browser.open_own_page("notebook")
    page.see("#topics", "Sea")
    page.do("""
        const { connect } = chrome.runtime;
        chrome.runtime.connect = () => {
            chrome.runtime.connect = connect;
            throw new Error("There is no room.");
        };
        $("#name").value = "Ocean";
        $("#name").dispatchEvent(new Event("change"));
    """)
    page.see("#standing", "not saved")
    page.do("dispatchEvent(new Event('focus'))")
    page.wait("$('#name').value === 'Sea'")
    assert "not saved" in page.see("#standing") and not page.texts("#standing .state")


def test_a_change_waits_for_the_server_and_is_not_called_saved(browser, open_wiki, notebook, server_port):
    tab = open_wiki()
    sidebar = keep(browser)
    browser.configure(port=free_port())
    select(tab, PASSAGE)
    mark(sidebar)
    assert sidebar.see("#standing .state").startswith("Not saved yet")
    tab.wait(f"{OWN} === {PASSAGE!r}")
    browser.close_views()
    browser.stop_background()
    assert record(notebook)["marks"] == []
    browser.configure(port=server_port)
    wait_for(lambda: record(notebook)["marks"], "the mark to be sent")


def test_the_notebook_page_edits_asks_exports_deletes_and_restores(browser, open_wiki, notebook):
    tab = open_wiki(pages.wikipedia(title=MARKUP))
    sidebar = full_sidebar(browser)
    select(tab, PASSAGE)
    mark(sidebar)
    browser.close_views()
    page = browser.open_own_page("notebook")
    assert page.see("#pages h3") == MARKUP
    page.do(f"""for (const field of [$('#pages textarea'), $('#glossary textarea')]) {{
        field.value = {MARKUP!r};
        field.dispatchEvent(new Event("input"));
    }}""")
    page.see("#glossary .tools", "Your words")
    page.do("$('#question').value = 'When does a neap tide come?'")
    page.click("#ask button")
    page.see("#answers blockquote", "a week later")
    assert not page.run("$$('img[src=x], b').length")
    assert not accessibility_faults(page)

    page.click("#deck")
    assert "collection.anki2" in zipfile.ZipFile(downloaded(browser, ".apkg")).namelist()
    page.click("#export")
    backup = downloaded(browser, ".skimlight").read_bytes()
    page.click("#drop")
    page.click("#confirm-yes")
    page.see("#empty")
    page.do(f"""
        const chosen = new DataTransfer();
        chosen.items.add(new File([new Uint8Array({list(backup)})], "notebook.skimlight"));
        $("#backup").files = chosen.files;
        $("#backup").dispatchEvent(new Event("change"));
    """)
    page.wait(f"$$('#pages textarea, #glossary textarea').filter((f) => f.value === {MARKUP!r}).length === 2")


def test_released_options_and_known_terms_come_back_after_a_reinstall(browser, tap, tmp_path):
    released = json.loads(STORED_BY_0_2.read_text("utf-8"))
    with running_server(tmp_path) as port:
        released["settings"]["port"] = port
        browser.store(**released)
        wait_for(lambda: len(call(port, "state")["known"]) == 3, "the known terms to be copied")

        browser.reset(tap.port)
        browser.home.run(FORGET)
        browser.configure(port=port)
        wait_for(lambda: browser.stored()["settings"] == released["settings"], "the options to come back")
        by_key = {term["key"]: term for term in browser.stored()["known"]["terms"]}
        assert by_key == {term["key"]: term for term in released["known"]["terms"]}

        # A list that is lost is no order to forget its terms, but a term that is removed is.
        browser.home.run("chrome.storage.local.remove('known')")
        options = browser.open_own_page("options")
        options.wait("$$('#known li').length === 3")
        options.click("#known button")
        wait_for(lambda: len(call(port, "state")["known"]) == 2, "the term to be forgotten")


def test_a_page_reaches_no_note_and_no_other_pages_title(browser, open_wiki, web, notebook):
    tab = open_wiki(pages.wikipedia(title="Diary"))
    sidebar = full_sidebar(browser)
    select(tab, PASSAGE)
    mark(sidebar)
    sidebar.type("mine")
    wait_for(lambda: record(notebook)["marks"][0]["note"], "the note")

    def asked_by_content_script(route, body):
        return browser.home.do(f"""
            const [{{ id: tabId }}] = await chrome.tabs.query({{ active: true }});
            const func = (request) => new Promise((answered) => {{
                const port = chrome.runtime.connect({{ name: "request" }});
                port.onMessage.addListener(answered);
                port.postMessage(request);
            }});
            const args = [{json.dumps({"route": f"notebook/{route}", "body": body})}];
            return (await chrome.scripting.executeScript({{ target: {{ tabId }}, func, args }}))[0].result;
        """)

    own = json.dumps(asked_by_content_script("page", {"page": ADDRESS}))
    assert PASSAGE in own and "mine" not in own
    assert "problem" in asked_by_content_script("change", {"edits": [{"op": "forget", "page": ADDRESS}]})

    browser.close_views()
    other = browser.new_tab(web.serve("https://simple.wikipedia.org/wiki/Sea", pages.wikipedia()))
    open_card(other, other.wait_highlights()[0])
    other.wait("$('iframe.explained')?.contentDocument === null")
    card = other.run("$('.card').outerHTML")
    assert "Diary" not in card and browser.origin not in card
    for route, body in {"page": {"page": ADDRESS}, "export": {}, "explained": {"keys": ["tide"]}}.items():
        assert asked_by_content_script(route, body)["problem"]["code"] == "refused"

    asked = json.dumps({"keys": ["neap tide"], "language": "en", "page": "", "scheme": "light"})
    browser.new_tab(f"{browser.origin}/notebook/explained.html#{asked}").see("body", "Explained in Diary")
    with browser.private_tab(ADDRESS) as private:
        private.wait_highlights()
        assert not private.run(OWN)
