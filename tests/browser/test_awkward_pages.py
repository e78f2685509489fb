"""A gallery of pages that break highlighters."""

import json

from PIL import ImageChops

from scripts.harness.browser.steps import full_sidebar, open_card, switch_on, words
from scripts.harness.browser.texts import TIDES, VOLCANOES
from scripts.harness.browser.view import HIGHLIGHTS, wait_for
from tests.browser import pages

TIDE_PROSE = pages.prose(TIDES)
VOLCANO_PROSE = pages.prose(VOLCANOES)


def background_of(tab, mark):
    """The commonest colour on screen within a highlight."""
    box = (mark["x"], mark["y"], mark["x"] + mark["width"], mark["y"] + mark["height"])
    return max(tab.image().crop(box).getcolors(1 << 16))[1]


def contrast(first, second):
    """WCAG 2's contrast ratio."""

    def luminance(colour):
        red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def test_a_framework_re_renders_with_no_flicker_and_no_new_request(browser, open_site, tap):
    tab = open_site()
    marks = switch_on(browser, tab)
    seen_at_each_frame = tab.do(f"""
        const seen = [];
        for (let frame = 0; frame < 10; frame++) {{
          $("main").innerHTML = $("main").innerHTML;
          await new Promise((drawn) => requestAnimationFrame(drawn));
          seen.push({HIGHLIGHTS}.map((mark) => mark.text));
        }}
        return seen;
    """)
    assert seen_at_each_frame == [words(marks)] * 10
    # A repaint may come before the page has been read again.
    assert tab.do(f"""
        const counts = new Set();
        for (let turn = 0; turn < 40; turn++) {{
          $("main").innerHTML = $("main").innerHTML;
          if (turn % 12 === 0) document.body.toggleAttribute("data-theme");
          await new Promise((later) => setTimeout(later, 40));
          counts.add({HIGHLIGHTS}.length);
        }}
        return [...counts];
    """) == [len(marks)]
    open_card(tab, marks[0])
    assert tab.run("$('skimlight-card').parentNode === document.documentElement")
    assert len(tap.asked("terms")) == 1


def test_endless_scrolling_adds_highlights_and_moves_none(browser, open_site):
    tab = open_site()
    before = switch_on(browser, tab)
    tab.run(f"$('main').insertAdjacentHTML('beforeend', {json.dumps(f'<div id=more>{VOLCANO_PROSE}</div>')})")
    tab.wait_highlights("more")
    assert tab.highlights()[: len(before)] == before


def test_single_page_navigation_replaces_highlights_and_outline(browser, open_site):
    tab = open_site()
    switch_on(browser, tab)
    sidebar = full_sidebar(browser)
    tab.do(f"""
        history.pushState(null, "", "/volcanoes");
        document.title = "Volcanoes";
        $("main").innerHTML = {json.dumps(f"<div id=next><h1>Volcanoes</h1>{VOLCANO_PROSE}</div>")};
    """)
    assert tab.wait_highlights("next") == tab.highlights()
    sidebar.see("#title", "Volcanoes")
    assert sidebar.texts("#outline h2 span[dir]") == ["Introduction", "Eruptions"]


def test_text_that_loads_into_an_empty_page_is_found(browser, open_site):
    tab = open_site(pages.page("<main id=app></main>"))
    popup = browser.open_popup()
    popup.click("#highlight")
    popup.see("[data-code=no-text]")
    tab.run(f"$('main').innerHTML = {json.dumps(TIDE_PROSE)}")
    tab.wait_highlights()


def test_an_editor_is_neither_read_nor_disturbed(browser, open_site, tap):
    editors = (
        f"<div id=editor contenteditable>{VOLCANO_PROSE}</div><textarea>My diary of volcanoes</textarea>"
    )
    tab = open_site(pages.page(f"<main id=text>{editors}{TIDE_PROSE}</main>"))
    tab.click("#editor p")
    tab.type("abc")
    marks = switch_on(browser, tab)
    tab.type("def")
    assert "abcdef" in tab.see("#editor")
    assert {mark["within"] for mark in marks} == {"text"}
    assert "volcano" not in json.dumps(tap.asked("terms")[0].body)


def test_text_stays_readable_in_every_colour_when_the_page_turns_dark(browser, open_wiki):
    browser.configure(density=5)
    dark = ".dark { color: oklch(0.85 0 0); background: #181a1f }"
    tab = open_wiki(pages.wikipedia(style=f"{dark} p, h2 {{ margin: 0; font-size: 12px }}"))
    for theme, ink, paper in (("light", (0, 0, 0), (255, 255, 255)), ("dark", (206, 206, 206), (24, 26, 31))):
        tab.run(f"document.documentElement.className = {theme!r}")
        seen = {paper}
        for colour in ("yellow", "green", "blue", "pink"):
            browser.configure(colour=colour)
            strongest = f"skimlight-{colour}-{theme}-3"
            tab.wait(f"CSS.highlights.has({strongest!r})")
            tint = background_of(tab, next(mark for mark in tab.highlights() if mark["name"] == strongest))
            assert tint not in seen
            assert contrast(ink, tint) >= 4.5
            seen.add(tint)


def test_a_strict_content_policy_stops_neither_highlights_nor_card(browser, open_site):
    policy = "default-src 'none'; require-trusted-types-for 'script'"
    tab = open_site(headers={"Content-Security-Policy": policy})
    mark = switch_on(browser, tab)[0]
    assert background_of(tab, mark) != (255, 255, 255)
    open_card(tab, mark)
    assert tab.run("getComputedStyle($('.card')).borderRadius") == "12px"


def test_an_article_in_a_frame_is_highlighted_and_outlined(browser, open_site, web):
    web.serve("https://site.test/lesson", pages.article())
    web.serve("https://adverts.test/", pages.article(VOLCANOES))
    frames = '<iframe src="/lesson" width=700 height=500></iframe><iframe sandbox src="https://adverts.test/"></iframe>'
    tab = open_site(pages.page(f"<h1>Course</h1>{frames}"))
    browser.open_popup().click("#highlight")
    tab.wait("frames[0].CSS.highlights.size")
    full_sidebar(browser).click("[data-section='4'] h2 button")
    tab.wait("frames[0].scrollY > 1000")


def test_text_in_a_shadow_root_is_painted_and_has_a_card(browser, open_site):
    tab = open_site(
        pages.page(f"<main><x-post><template shadowrootmode=open>{TIDE_PROSE}</template></x-post></main>")
    )
    before = tab.image()
    mark = switch_on(browser, tab)[0]
    wait_for(lambda: ImageChops.difference(before, tab.image()).getbbox(), "paint")
    assert background_of(tab, mark) != (255, 255, 255)
    open_card(tab, mark)


def test_a_page_that_scrolls_inside_a_box_is_followed(browser, open_site):
    tab = open_site(
        pages.article(style="body { margin: 0 } main { height: 100vh; padding: 0; overflow: auto }")
    )
    sidebar = full_sidebar(browser)
    sidebar.click("[data-section='2'] h2 button")
    tab.wait("$('main').scrollTop > 500")
    sidebar.see("[aria-current] h2", "Prediction")
