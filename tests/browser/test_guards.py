"""Whatever a page, a file or Wikipedia says stays text."""

import re

from scripts.harness.browser.browser import EXTENSION
from scripts.harness.browser.steps import download, download_cards, full_sidebar, open_card, switch_on
from scripts.harness.browser.texts import MARKUP, TIDES
from tests.browser import pages

FORMULA = '=HYPERLINK("https://site.test/");+1'
ARTICLE = {
    "title": MARKUP,
    "summary": MARKUP,
    "url": "javascript:alert(1)",
    "source": MARKUP,
    "match": "exact",
    "fits": True,
    "licence": MARKUP,
    "licence_url": "javascript:alert(1)",
}
INJECTED = "$$('img[src=x], b, a:not([href^=http])').filter((element) => !element.closest('#menu')).length"


def test_markup_stays_text_and_cells_never_become_formulas(browser, open_wiki, tap):
    def rename_terms(answer):
        names = [FORMULA, f"[link](javascript:alert(1)) {MARKUP}", "@SUM(1)", " -1+1"]
        return {
            **answer,
            "terms": [{**term, "text": name} for term, name in zip(answer["terms"], names, strict=False)],
            "highlights": [
                {**mark, "term": MARKUP, "key": f"?{mark['key']}"} for mark in answer["highlights"]
            ],
        }

    tap.edits = {
        "terms": rename_terms,
        "lookup": lambda answer: {
            "results": [ARTICLE, {**ARTICLE, "title": f"2 {MARKUP}", "fits": False}],
            "dictionary": [dict.fromkeys(("word", "part_of_speech", "text", "source"), MARKUP)],
            "notices": [{"code": "x", "message": MARKUP}],
        },
        "explain": lambda answer: {"passages": [{**ARTICLE, "text": MARKUP}]},
        "suggest": lambda answer: {"suggestions": [MARKUP]},
    }
    tab = open_wiki(pages.wikipedia(pages.prose({**TIDES, MARKUP: TIDES["Causes"]}), f"+1 {MARKUP}"))
    open_card(tab, tab.wait_highlights()[0])
    assert tab.see(".summary") == tab.see(".card h2") == MARKUP
    tab.click(".lookup .not-this")
    tab.see(".words .sense", MARKUP)
    assert not tab.run(INJECTED)

    popup = browser.open_popup()
    popup.type("a")
    popup.click("#suggestions li")
    assert popup.see(".summary") == MARKUP
    assert not popup.run(INJECTED)

    sidebar = full_sidebar(browser)
    sidebar.see("#title", MARKUP)
    sidebar.see("#outline h2", MARKUP)
    sidebar.click("#terms-tab")
    # Some of these terms are too weak to be ticked unasked.
    sidebar.click("#tick-all")
    sidebar.click("#tick-all")
    sidebar.click(".term-name")
    assert sidebar.see(".summary") == MARKUP
    assert not sidebar.run(INJECTED)

    markdown = download(browser, sidebar, "#export-markdown", ".md")
    assert r"\[link\](javascript:alert(1)) \<img" in markdown
    unescaped = markdown.replace("\\<", "").replace("\\]", "")
    assert "<" not in unescaped
    assert unescaped.count("](") == unescaped.count("](https://") == 3

    rows = [front.split("\n") + back.split("\n") for front, back in download_cards(browser, sidebar)]
    assert rows[0][0] == "'" + FORMULA.replace(";", ";'")
    assert not [
        cell for row in rows for cell in row if cell.lstrip().startswith(("=", "+", "-", "@", "javascript"))
    ]


def test_the_card_is_closed_and_holds_no_trace_of_the_extensions_id(browser, open_site):
    tab = open_site()
    tab.do("""
        window.seen = [];
        addEventListener("pointermove", (event) => seen.push(
          ...[...event.composedPath(), event.originalTarget]
            .map((node) => node?.getRootNode?.().innerHTML ?? node?.outerHTML)));
    """)
    open_card(tab, switch_on(browser, tab)[0])
    tab.wait_gone(".loading")
    tab.move_pointer(*tab.centre_of(".know"))
    assert tab.run("Reflect.get(Element.prototype, 'shadowRoot', $('skimlight-card')) === null")
    seen = tab.run(
        "JSON.stringify([seen, performance.getEntries(), [...document.styleSheets].map((s) => s.href)])"
    )
    assert "<skimlight-card>" in seen
    assert browser.name == "firefox" or "I know this" not in seen
    assert browser.origin not in seen


def test_a_page_can_load_only_the_code_that_must_run_in_it(browser, open_site):
    """Browsers let a content script import only what any page may load."""
    imported, waiting = set(), [EXTENSION / "content" / "main.js"]
    while waiting:
        if (module := waiting.pop().resolve()) not in imported:
            imported.add(module)
            names = re.findall(r'^(?:import .*|\}) from "(.+)";', module.read_text("utf-8"), re.MULTILINE)
            waiting += (module.parent / name for name in names)
    paths = [path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("*.*")]
    loaded = open_site().run(f"""Promise.all({paths!r}.map((path) =>
        fetch(`{browser.origin}/${{path}}`).then(({{ ok }}) => ok && path, () => false)))""")
    others = {EXTENSION / "content" / "loader.js", EXTENSION / "notebook" / "explained.html"}
    assert {EXTENSION / path for path in loaded if path} - others == imported
