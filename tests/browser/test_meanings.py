"""What a card may say, and that every view says the same. Most answers are staged."""

import pytest

from scripts.harness.browser.steps import download, full_sidebar, open_card, words
from scripts.harness.browser.texts import TIDES
from scripts.harness.browser.view import wait_for
from tests.browser import pages

TERM = "storm surge"
MARK = {"text": TERM}
LICENCE = "https://licence.test/"


def article(title, match="sense", fits=False):
    credit = {"source": "Test Wikipedia", "licence": "CC BY-SA 4.0", "licence_url": LICENCE}
    return {
        "title": title,
        "summary": f"All about {title}.",
        "url": "",
        "match": match,
        "fits": fits,
        **credit,
    }


def sense(text, fits=False):
    return {"word": TERM, "part_of_speech": "noun", "text": text, "source": "WordNet", "fits": fits}


def answering(tap, *results, dictionary=(), correction=None):
    answer = {"results": results, "dictionary": dictionary, "correction": correction, "notices": []}
    tap.edits["lookup"] = lambda _: answer


def offering(tap, change=lambda term: {}):
    """Makes TERM the page's only term and highlight."""

    def only(found):
        return [{**one, "score": 0.9, **change(one)} for one in found if one["key"] == TERM]

    tap.edits["terms"] = lambda answer: (
        answer | {part: only(answer[part]) for part in ("terms", "highlights")}
    )


def card_on(tab):
    tab.wait_highlights()
    tab.move_pointer(3, 3)
    tab.wait("!$('skimlight-card')")
    open_card(tab, MARK)
    tab.see(".lookup")
    tab.wait_gone(".loading")
    return tab


def details_in(browser):
    sidebar = full_sidebar(browser)
    sidebar.click("#terms-tab")
    sidebar.click(".term-name")
    return sidebar


def asked_live(tap):
    return [request.body["live"] for request in tap.asked("lookup")]


@pytest.fixture(autouse=True)
def one_term(tap):
    offering(tap)


def test_an_article_only_if_it_fits_or_else_the_dictionary_and_each_is_credited(open_wiki, tap):
    answering(tap, article("Flood", "exact", fits=True), dictionary=[sense("a rise", fits=True)])
    tab = card_on(open_wiki())
    assert tab.texts(".summary") == ["All about Flood."]
    assert tab.see(".credit") == "Test Wikipedia · CC BY-SA 4.0"
    assert tab.run("$('.credit a').href") == LICENCE

    answering(tap, article("Storm Surge (film)", "exact"), dictionary=[sense("a rise", fits=True)])
    assert card_on(tab).texts(".summary") == ["a rise"]
    assert tab.see(".credit") == "WordNet · © Princeton University"

    answering(
        tap,
        article("Storm Surge (film)", "exact"),
        article("Storm Serge", "close"),
        article("Rasputin", "search"),
        dictionary=[sense(f"dance {number}") for number in range(5)],
        correction="Storm Serge",
    )
    assert not card_on(tab).texts(".summary, .spelling")
    tab.click(".other-meanings summary")
    tab.see(".words .label", "In the dictionary · WordNet")
    assert tab.texts(".sense strong") == ["storm surge (noun)"] * 3 + ["Storm Surge (film)"]
    tab.click(".more")
    tab.see(".sense", "dance 4")

    answering(tap, article("Surge", "head"))
    assert not card_on(tab).texts(".summary")
    tab.see(".nothing", "no article on")
    tab.click(".other-meanings summary")
    tab.see(".head .label", "part of the term")
    tab.see(".head .sense", "All about Surge.")


def test_a_card_says_when_the_page_does_not_explain_its_term(open_wiki, tap):
    offering(tap, lambda term: {"definition": None, "sentence": None})
    answering(tap)
    tab = card_on(open_wiki())
    tab.see(".unexplained", "does not seem to explain")
    tab.see(".nothing", "no article on")
    assert tab.texts(".term-details button") == ["Ask English Wikipedia"]


def test_a_mere_sentence_is_called_one_and_is_not_repeated_under_the_pointer(open_wiki, tap):
    offering(tap, lambda term: {"definition": None})
    answering(tap, article("Flood", "exact", fits=True))
    tab = card_on(open_wiki())
    assert not tab.texts(".quoted")

    answering(tap)
    card_on(tab).see(".sentence .label", "A sentence")
    assert tab.see(".sentence blockquote").startswith("A storm surge is")

    elsewhere = {"section": 0, "paragraph": 0, "start": 0, "end": 21}
    offering(tap, lambda term: {"definition": None, "sentence": elsewhere})
    answering(tap, article("Flood", "exact", fits=True))
    assert card_on(open_wiki(name="Other")).see(".sentence blockquote") == "A tide is the regular"


def test_a_link_anywhere_on_a_wiki_decides_and_every_view_asks_the_same(browser, open_wiki, tap):
    link = '<p>Rivers feel these <a href="/wiki/Estuary">storm surges</a> far inland, on low banks.</p>'
    tab = card_on(open_wiki(pages.wikipedia(pages.prose(TIDES) + link)))
    assert tab.see(".source") == "Estuary"
    tab.click(".lookup .not-this")
    tab.see(".ask", "Sends only “Estuary”")
    tab.click(".unpick")
    sidebar = details_in(browser)
    sidebar.see(".source", "Estuary")
    assert "wide mouth of a river" in download(browser, sidebar, "#export-csv", ".csv")
    browser.close_views()
    first, *others = ({**request.body, "private": None, "live": False} for request in tap.asked("lookup"))
    assert first["exclude"] == first["subject"] == "Tides"
    assert first["terms"].count(first["term"]) == 1
    assert len(others) >= 2
    assert all(other == first for other in others)


def test_a_wikis_subject_is_the_page_itself_whatever_else_it_links(open_wiki, tap):
    link = '<p>A play about a flood is called <a href="/wiki/Estuary">storm surge</a> for that reason.</p>'
    tab = card_on(open_wiki(pages.wikipedia(pages.prose(TIDES) + link, "Storm surge (sea)")))
    tab.see(".definition", "A storm surge is")
    assert "Estuary" not in tab.texts(".source")
    (lookup,) = tap.asked("lookup")
    assert lookup.body["exclude"] == "Storm surge (sea)"
    assert lookup.body["link"] == "Storm surge (sea)"


def test_a_sense_that_the_reader_picks_holds_for_the_page(browser, open_wiki, tap):
    answering(tap, article("Flood", "exact", fits=True), article("Wave"))
    tab = open_wiki()
    sidebar = details_in(browser)
    sidebar.see(".summary", "Flood")
    assert not card_on(tab).texts(".senses, .ask")
    tab.click(".lookup .not-this")
    assert tab.texts(".sense strong") == ["Wave"]
    tab.click(".sense")
    sidebar.see(".summary", "Wave")
    assert card_on(tab).texts(".summary") == ["All about Wave."]
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert "All about Wave" in sheet
    assert "All about Flood" not in sheet

    sidebar.click(".unpick")
    sidebar.see(".summary", "Flood")
    assert card_on(tab).texts(".summary") == ["All about Flood."]
    sidebar.click(".why summary")
    assert sidebar.see(".passage") in words(tap.answer("explain")["passages"])


def test_what_the_reader_refuses_stays_out_of_the_sidebar_and_the_exports(browser, open_wiki, tap):
    answering(tap, article("Flood", "exact", fits=True), dictionary=[sense("a rise", fits=True)])
    tab = open_wiki()
    sidebar = details_in(browser)
    card_on(tab).click(".lookup .not-this")
    sidebar.see(".picked", "No meaning")
    assert not sidebar.texts(".summary")
    sheet = download(browser, sidebar, "#export-markdown", ".md")
    assert "> A storm surge is" in sheet
    assert "All about Flood" not in sheet and "a rise —" not in sheet

    card_on(tab).click(".quoted .not-this")
    sidebar.see(".quoted .picked", "left out")
    assert not sidebar.texts(".term-details blockquote")
    sidebar.click("#export-csv")
    sidebar.see(
        "#toast", f"no ticked terms to explain. Left out, as nothing was found to explain them: {TERM}"
    )


def test_the_popup_gives_a_selected_term_the_meaning_that_it_has_on_the_page(browser, open_wiki, tap):
    answering(tap, article("Flood", "exact", fits=True), article("Wave"))
    tab = open_wiki(pages.wikipedia(pages.prose(TIDES).replace("a storm surge", "a <u>storm surge</u>")))
    tab.wait_highlights()
    tab.run("getSelection().selectAllChildren($('u'))")
    popup = browser.open_popup()
    popup.see(".definition", "A storm surge is")
    popup.click(".other-meanings summary")
    popup.click(".sense")
    popup.see(".picked")
    browser.close_popup()
    assert card_on(tab).texts(".summary") == ["All about Wave."]


def test_knowing_a_term_covers_its_other_keys(browser, open_wiki, tap):
    offering(tap, lambda term: {"other_keys": ["ss"]})
    tab = card_on(open_wiki())
    tab.click(".know")
    known = wait_for(lambda: browser.stored().get("known", {}).get("terms"))
    assert known == [{"key": TERM, "text": TERM, "language": "en", "other_keys": ["ss"]}]

    for name, keys in {"Short": ("ss", []), "Long": ("surge", [TERM])}.items():
        offering(tap, lambda term, keys=keys: {"key": keys[0], "other_keys": keys[1]})
        tab = open_wiki(name=name)
        browser.open_popup().see("#count", "0 terms")
        browser.close_popup()
    browser.store(known={"version": 1, "terms": []})
    assert words(tab.wait_highlights()) == [TERM]


def test_the_wiki_is_named_and_asked_only_at_the_press_of_a_button(open_wiki, tap):
    tap.edits["status"] = lambda status: {**status, "wiki": "Harbour Wiki"}
    answering(tap, article("Wave"))
    tab = card_on(open_wiki())
    assert tab.see(".ask-live") == "Ask Harbour Wiki"
    tab.run("$('.ask-live').click()")
    assert tab.texts(".ask-live"), "the page's own scripts must not be able to press it"

    del tap.edits["lookup"]
    tab.click(".ask-live")
    tab.see(".lookup .notice", "offline")
    assert tab.texts(".other-meanings"), "the local answer stands"
    answering(tap, article("Live", "exact", fits=True))
    tab.click(".ask-live")
    tab.see(".summary", "Live")
    assert asked_live(tap) == [False, True, True]
    answering(tap)
    assert card_on(tab).texts(".summary") == ["All about Live."]


def test_a_yes_on_the_welcome_page_asks_only_when_nothing_fits(browser, open_wiki, tap):
    welcome = browser.open_own_page("welcome")
    welcome.click("#ask-when-missing")
    welcome.see("#answer", "will be asked when")
    answering(tap, article("Flood", "exact", fits=True))
    tab = card_on(open_wiki())
    assert asked_live(tap) == [False]
    answering(tap, article("Wave"))
    card_on(tab).see(".ask", "was asked")
    assert asked_live(tap) == [False, False, True]

    card_on(open_wiki(pages.wikipedia(title="Storm surge"), "Own")).see(".ask-live")
    assert asked_live(tap)[3:] == [False], "the page's own subject is not sent"
    browser.open_own_page("options").wait("$('#ask-when-missing').checked")


def test_always_ask_keeps_to_where_it_was_allowed(browser, open_wiki, open_site, tap):
    def look_up_elsewhere():
        tap.requests.clear()
        open_site()
        popup = browser.open_popup()
        popup.type("estuary")
        popup.press("Enter")
        popup.see(".ask")
        browser.close_popup()
        return asked_live(tap)

    browser.configure(alwaysAsk="wikipedia")
    card_on(open_wiki())
    wait_for(lambda: asked_live(tap) == [False, True], "the wiki to be asked")
    assert look_up_elsewhere() == [False]

    options = browser.open_own_page("options")
    options.wait("$('#ask-wikipedia').checked")
    options.click("#ask-everywhere")
    wait_for(lambda: browser.stored()["settings"]["alwaysAsk"] == "everywhere", "the setting")
    assert look_up_elsewhere() == [False, True]


def test_a_private_window_never_asks_by_itself_and_caches_nothing(browser, web, tap):
    browser.configure(alwaysAsk="everywhere")
    with browser.private_tab(web.serve("https://en.wikipedia.org/wiki/Private", pages.wikipedia())) as tab:
        card_on(tab).click(".lookup .not-this")
        assert asked_live(tap) == [False]
        tab.click(".ask-live")
        wait_for(lambda: asked_live(tap) == [False, True], "the wiki to be asked")
    assert all(request.body["private"] for request in tap.asked("lookup"))
