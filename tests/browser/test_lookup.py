from scripts.harness.browser.texts import ENCYCLOPEDIA
from tests.browser import pages

MERCURY = pages.page("""
    <p>The thermometer was filled with <b id="metal">mercury</b>, a poisonous liquid metal.</p>
    <p>No planet has an orbit nearer the Sun than <b id="planet">Mercury</b>.</p>""")


def test_the_box_has_focus_and_suggests_as_you_type(browser, open_site):
    open_site()
    popup = browser.open_popup()
    popup.wait("document.activeElement.id === 'term'")
    popup.type("black")
    popup.see("#suggestions li", "Black pepper")
    popup.type(" h")
    popup.wait("$$('#suggestions li').length === 1")
    popup.press("ArrowDown")
    popup.press("Enter")
    assert popup.see(".summary") == ENCYCLOPEDIA["Black hole"]
    assert not popup.texts("#suggestions li")


def test_the_selection_is_looked_up_in_its_own_sense_and_others_are_offered(browser, open_site):
    tab = open_site(MERCURY)
    for selected, meant, other in (("metal", "element", "planet"), ("planet", "planet", "element")):
        tab.run(f"getSelection().selectAllChildren($('#{selected}'))")
        popup = browser.open_popup()
        assert popup.see(".summary") == ENCYCLOPEDIA[f"Mercury ({meant})"]
        assert popup.run("$('#term').value").lower() == "mercury"
        assert not popup.texts(".sense")
        popup.click(".other-meanings summary")
        popup.click(".namesakes .sense")
        popup.see(".summary", ENCYCLOPEDIA[f"Mercury ({other})"])
        browser.close_popup()


def test_the_context_menu_opens_the_lookup(browser, open_site):
    tab = open_site(pages.page("<p>Nothing leaves a <b>black hole</b>.</p>"))
    browser.choose_menu_item(tab, "b")
    browser.find_view("popup").see("#result", ENCYCLOPEDIA["Black hole"])


def test_lookup_works_on_a_browser_page_and_the_popup_says_why_highlights_do_not(browser):
    browser.new_tab(browser.settings_page)
    popup = browser.open_popup()
    popup.see("#closed", "keeps extensions out")
    assert not popup.texts("#page")
    popup.type("estuary")
    popup.press("Enter")
    assert popup.see(".summary") == ENCYCLOPEDIA["Estuary"]


def test_a_typo_gets_did_you_mean_with_the_summary(browser, open_site):
    open_site()
    popup = browser.open_popup()
    popup.type("estuery")
    popup.press("Enter")
    assert popup.see(".spelling").lower() == "did you mean estuary?"
    assert popup.see(".summary") == ENCYCLOPEDIA["Estuary"]
    popup.see(".ask-live", "Ask English Wikipedia")
    popup.click(".spelling button")
    popup.wait("$('#term').value.toLowerCase() === 'estuary' && $('.not-this') && !$('.spelling')")
