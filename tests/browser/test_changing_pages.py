"""Single-page sites, the Back button and folded sections: Skimlight keeps to what is shown."""

import time

import pytest

from scripts.harness.browser.steps import download, full_sidebar, open_card, switch_on, words
from scripts.harness.browser.texts import TIDES, VOLCANOES
from scripts.harness.browser.view import wait_for
from tests.browser import pages

# The page's height never changes, as in most applications.
VIEWS = pages.page(
    f"<main><div id=old><h1>Tides</h1>{pages.prose(TIDES)}</div>"
    f"<div id=new class=off><h1>Volcanoes</h1>{pages.prose(VOLCANOES)}</div></main>",
    title="Lessons",
    style="""body { margin: 0 } main { height: 100vh; padding: 0; overflow: auto }
        .off, [data-view] #old, :has(:target) > #old { display: none }
        [data-view] #new, #new:target { display: block }""",
)
SWAPS = {
    "class": "$('#old').className = 'off'; $('#new').className = ''",
    "style": "$('#old').style.display = 'none'; $('#new').style.display = 'block'",
    "ancestor": "$('main').dataset.view = 'new'",
    "target": "location.hash = 'new'",
}


@pytest.mark.parametrize("swap", SWAPS)
def test_a_view_that_is_swapped_by_styling_is_followed(browser, open_site, swap):
    tab = open_site(VIEWS)
    switch_on(browser, tab)
    sidebar = full_sidebar(browser)
    time.sleep(1)  # Opening the sidebar resizes the page, which has it read again anyway.
    tab.do(SWAPS[swap])
    sidebar.see("#outline h2", "Eruptions")
    assert tab.wait_highlights("new") == tab.highlights()
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert "volcano is" in sheet
    assert "tide" not in sheet


def test_a_route_that_differs_by_a_number_is_new_but_a_counter_is_not(browser, open_site, tap):
    tab = open_site(
        pages.article({**TIDES, "": [*TIDES[""], "The water here is now 3 m deep."]}, "Harbour 1")
    )
    switch_on(browser, tab)
    sidebar = full_sidebar(browser)
    tab.do("$$('p')[2].textContent = 'The water here is now 4 m deep.'; $('main').className = 'tick'")
    time.sleep(1.5)
    (first,) = tap.asked("terms")
    assert "3 m deep" in str(first.body)

    tab.do("history.pushState(null, '', '/2'); $$('p')[2].textContent = 'The water here is now 5 m deep.'")
    wait_for(lambda: "5 m deep" in str(tap.asked("terms")[-1].body), "the new route to be asked about")
    tab.do("document.title = $('h1').textContent = 'Harbour 2'")
    sidebar.see("#title", "Harbour 2")


@pytest.mark.parametrize("change", [SWAPS["class"], "history.pushState(null, '', '/2'); $('h1').append('!')"])
def test_an_open_card_goes_with_its_page(browser, open_site, change):
    tab = open_site(VIEWS)
    switch_on(browser, tab)
    browser.press_shortcut("next-highlight")
    tab.see(".card h2")
    tab.do(change)
    tab.wait("!$('skimlight-card')")


def test_a_page_brought_back_knows_the_terms_learnt_meanwhile(browser, web):
    kept = {"Cache-Control": "max-age=60"}
    tab = browser.new_tab(web.serve("https://en.wikipedia.org/wiki/Kept", pages.wikipedia(), headers=kept))
    marks = tab.wait_highlights()
    tab.run("window.kept = true")
    tab.go(web.serve("https://en.wikipedia.org/wiki/Tides", pages.wikipedia()))
    open_card(tab, tab.wait_highlights()[0])
    tab.wait_gone(".loading")
    tab.click(".know")
    wait_for(lambda: browser.stored().get("known"))
    tab.back()
    assert tab.run("window.kept"), "the page was loaded afresh, so this tests nothing"
    wait_for(lambda: words(tab.highlights()) == words(marks[1:]), "the known term to go")


def test_mobile_wikipedias_folded_sections_are_outlined_and_opened(browser, open_wiki):
    folded = "".join(
        f"<section><div class=mw-heading><h2>{heading}</h2></div>"
        f"<div class=mf-collapsible-content hidden=until-found>{pages.prose({'': text})}</div></section>"
        for heading, text in list(TIDES.items())[1:]
    )
    skin = "<script>addEventListener('beforematch', ({ target }) => { target.hidden = false })</script>"
    tab = open_wiki(pages.wikipedia(pages.prose({"": TIDES[""]}) + folded + skin))
    sidebar = full_sidebar(browser)
    assert sidebar.texts("#outline h2 span[dir]")[1:] == list(TIDES)[1:]
    sidebar.click("[data-section='2'] .sentence")
    tab.wait("String($$('.mf-collapsible-content').map((fold) => !fold.hidden)) === 'false,true,false,false'")
