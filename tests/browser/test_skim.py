"""The skim view, "In brief", and the parts of a page with no headings."""

import re

import pytest

from scripts.harness.browser.steps import accessibility_faults, download, drop, full_sidebar
from scripts.harness.browser.texts import SWEDISH, TIDES
from scripts.harness.browser.view import wait_for
from tests.browser import pages

# All in the window, since only text near it is painted.
COMPACT = "body { font-size: 11px } p { margin: 4px }"
DARK = "@media (prefers-color-scheme: dark) { body { color: #eee; background: #111 } }"
KEPT = [0, 0.25, 0.45]


def sentences_of(text):
    return re.findall(r"\S[^.]*\.", text)


def span_of(sections, section, paragraph, sentence):
    text = list(sections.values())[section][paragraph]
    start = text.index(sentences_of(text)[sentence])
    end = start + len(sentences_of(text)[sentence])
    return {"section": section, "paragraph": paragraph, "start": start, "end": end}


def with_set_skims(answer):
    """Each section's first sentence is its key one; its second is kept next, and then its third."""
    for number, section in enumerate(answer["sections"]):
        spans = [span_of(TIDES, number, *place) for place in ((0, 0), (0, 1), (1, 0))]
        skim = [{**span, "kept": kept} for span, kept in zip(spans, KEPT, strict=True)]
        section.update(sentence=spans[0], sentences=spans[:1], skim=skim)
    answer["brief"] = [{**span_of(TIDES, 1, 0, 1), "role": "result"}]
    return answer


def first_sentences(count):
    return [text for paragraphs in TIDES.values() for text in sentences_of(" ".join(paragraphs))[:count]]


def painted(tab, look):
    return tab.run(f"""[...CSS.highlights].filter(([name]) => name.startsWith("skimlight-skim-{look}"))
        .flatMap(([, ranges]) => [...ranges]).sort((a, b) => a.compareBoundaryPoints(Range.START_TO_START, b))
        .map(String)""")


def unfaded(tab):
    """The sentences that no faded range reaches into."""
    return tab.do("""
        const faded = [...CSS.highlights.get("skimlight-skim-faded") ?? []];
        const isFaded = (node, start, end) => faded.some((range) =>
          range.startContainer === node && range.startOffset < end && range.endOffset > start);
        return $$("p").flatMap(({ firstChild: node }) => [...node.data.matchAll(/\\S[^.]*\\./g)]
          .flatMap(({ 0: text, index }) => (isFaded(node, index, index + text.length) ? [] : text)));
    """)


@pytest.fixture
def tab(open_wiki, tap):
    tap.edits["sections"] = with_set_skims
    tab = open_wiki(pages.wikipedia(style=f"{COMPACT} {DARK}"))
    tab.wait_highlights()
    return tab


def test_the_popup_fades_all_but_what_is_kept_and_changes_no_node(browser, tab):
    terms, markup = tab.highlights(), tab.run("document.documentElement.outerHTML")
    popup = browser.open_popup()
    popup.click("#skim")
    wait_for(lambda: unfaded(tab) == first_sentences(1), "only the key sentences to be left")
    assert painted(tab, "key") == first_sentences(1)
    assert tab.highlights() == terms
    assert not tab.do("""
        const rangesOf = (part) => [...CSS.highlights].filter(([name]) => name.includes(part))
          .flatMap(([, ranges]) => [...ranges]);
        return rangesOf("yellow").filter(({ startContainer: node, startOffset: at }) =>
          rangesOf("faded").some((range) => range.isPointInRange(node, at + 1))).map(String);
    """)

    popup.see("#skim-amount")
    popup.run("$('#skim-amount').focus()")
    popup.press("End")
    wait_for(lambda: unfaded(tab) == first_sentences(3), "more to be kept")
    assert painted(tab, "key") == first_sentences(1)
    assert browser.stored()["settings"]["skim"] == 5
    assert tab.run("document.documentElement.outerHTML") == markup

    popup.click("#skim")
    wait_for(lambda: not painted(tab, ""), "the skim view to go")
    assert tab.highlights() == terms


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_faded_text_has_less_contrast_in_both_themes(browser, tab, scheme):
    def contrast():
        box = tab.run("$$('p')[1].getBoundingClientRect().toJSON()")
        text = tab.image().convert("L").crop((box["left"], box["top"], box["right"], box["bottom"]))
        darkest, lightest = text.getextrema()
        return lightest - darkest

    browser.press_shortcut("toggle-highlights")
    wait_for(lambda: not tab.highlights(), "the terms to go")
    tab.press_with_alt("i")
    wait_for(lambda: painted(tab, "faded"), "the skim view")
    try:
        tab.prefer(scheme)
        tab.wait(f"matchMedia('(prefers-color-scheme: {scheme})').matches")
        faded = contrast()
        tab.press_with_alt("i")
        wait_for(lambda: not painted(tab, ""), "the skim view to go")
        assert 0.25 < faded / contrast() < 0.6
    finally:
        tab.prefer("light")


def test_the_key_works_in_the_page_but_not_while_typing(tab):
    tab.press_with_alt("i")
    wait_for(lambda: painted(tab, "key"), "the skim view")
    tab.do("$('#menu').appendChild(document.createElement('textarea')).focus()")
    tab.press_with_alt("i")
    tab.frames(2)
    assert painted(tab, "key")
    tab.run("$('textarea').blur()")
    tab.press_with_alt("i")
    wait_for(lambda: not painted(tab, ""), "the skim view to go")


def test_the_browsers_own_shortcut_starts_it(browser, open_site):
    # Firefox can fire only a command that has a key.
    browser.home.run("chrome.commands.update?.({ name: 'toggle-skim', shortcut: 'Alt+U' })")
    tab = open_site()
    browser.open_popup()
    browser.close_popup()
    browser.press_shortcut("toggle-skim")
    wait_for(lambda: painted(tab, "key"), "the skim view")
    browser.home.run("chrome.commands.reset?.('toggle-skim')")


def test_only_text_near_the_window_is_painted(browser, open_site, tap):
    tap.edits["sections"] = with_set_skims
    tab = open_site(pages.article(style="p { margin-bottom: 200vh }"))
    browser.open_popup().click("#skim")
    browser.close_popup()
    first, *_, last = first_sentences(1)
    wait_for(lambda: first in painted(tab, "key"), "the first key sentence")
    assert last not in painted(tab, "key")
    assert not tab.highlights()
    tab.run("$$('h2').at(-1).scrollIntoView()")
    wait_for(lambda: last in painted(tab, "key"), "the last key sentence")


def test_footnote_marks_fade_with_their_paragraph(open_wiki, tap):
    tap.edits["sections"] = with_set_skims
    marked = pages.prose(TIDES).replace("</p>", '<sup class="reference"><a href="#note">[1]</a></sup></p>')
    tab = open_wiki(pages.wikipedia(marked, style=COMPACT))
    tab.wait_highlights()
    tab.press_with_alt("i")
    wait_for(lambda: "".join(painted(tab, "faded")).count("[1]") == marked.count("[1]"), "the marks to fade")


def test_in_brief_opens_with_the_brief_and_lists_the_same_sentences(browser, tab):
    sidebar = full_sidebar(browser)
    sidebar.click("#brief-tab")
    assert sidebar.texts("#brief .line") == first_sentences(1)
    point = sentences_of(list(TIDES.values())[1][0])[1]
    assert (sidebar.texts("#points .role"), sidebar.texts("#points .line")) == (["Result"], [point])
    assert sidebar.see("#saving span").startswith("5 sentences")
    assert sidebar.see("#saving strong") == "<1 min instead of 2 min: you save 2 min."
    sidebar.click("#skim")
    browser.configure(skim=3)
    wait_for(lambda: sidebar.texts("#brief .line") == unfaded(tab) == first_sentences(2), "both to keep more")
    assert not accessibility_faults(sidebar)


def test_a_file_has_its_brief_too(browser, open_wiki, tap):
    open_wiki()
    sidebar = full_sidebar(browser)
    tap.edits["sections"] = with_set_skims
    blocks = [block for heading, texts in TIDES.items() for block in (heading and f"## {heading}", *texts)]
    drop(sidebar, "tides.md", "\n\n".join(blocks).encode())
    sidebar.see("#close-file")
    sidebar.click("#brief-tab")
    wait_for(lambda: sidebar.texts("#brief .line") == first_sentences(1), "the file's key sentences")
    assert not sidebar.texts("#skim-row")
    sidebar.run("$('#skim-amount').focus()")
    sidebar.press("End")
    wait_for(lambda: sidebar.texts("#brief .line") == first_sentences(3), "more to be kept")


def test_a_page_with_no_key_sentences_does_not_fade(browser, open_site):
    tab = open_site(pages.article(SWEDISH, "Tidvatten", language="sv"))
    sidebar = full_sidebar(browser)
    sidebar.click("#brief-tab")
    sidebar.click("#skim")
    sidebar.see("#saving", "no key sentences")
    tab.wait("CSS.highlights.has('skimlight-skim-faded')")
    assert not painted(tab, "")


def test_parts_are_rows_that_lead_into_the_page_and_follow_the_reader(browser, open_wiki, tap):
    essay = {"": [text for paragraphs in TIDES.values() for text in paragraphs]}

    def with_parts(answer):
        (section,) = answer["sections"]
        spans = [span_of(essay, 0, paragraph, 0) for paragraph in (0, 4, 7)]
        gists = [{"sentence": span, "sentences": [span], "phrases": section["phrases"][:1]} for span in spans]
        section["parts"] = [
            {**gist, "paragraph": gist["sentence"]["paragraph"], "words": 300} for gist in gists
        ]
        section["skim"] = [{**span, "kept": 0} for span in spans]
        return answer

    tap.edits["sections"] = with_parts
    tab = open_wiki(pages.wikipedia(pages.prose(essay)))
    sidebar = full_sidebar(browser)
    assert sidebar.texts("#outline h3 span[dir]") == ["Part 1", "Part 2", "Part 3"]
    assert sidebar.see("[data-paragraph='4'] .sentence") == sentences_of(essay[""][4])[0]
    sidebar.click("[data-paragraph='4'] h3 button")
    tab.wait("Math.abs($$('p')[4].getBoundingClientRect().top / innerHeight - 0.28) < 0.05")
    sidebar.see("[aria-current] h3", "Part 2")
    tab.run("$$('p').at(-1).scrollIntoView()")
    sidebar.see("[aria-current] h3", "Part 3")
    sidebar.click("#brief-tab")
    assert sidebar.see("#brief li", "Part 2") == f"Part 2{sentences_of(essay[''][4])[0]}"
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert f"Part 2\n\n- {sentences_of(essay[''][4])[0]}" in sheet
