from itertools import chain, cycle, repeat

from scripts.harness.browser.steps import full_sidebar, switch_on, words
from scripts.harness.browser.texts import TIDES
from scripts.harness.browser.view import wait_for
from tests.browser import pages


def scored(*scores):
    """Gives the first highlights these scores, and the rest next to none."""

    def edit(answer):
        marks = zip(answer["highlights"], chain(scores, repeat(0.01)), strict=False)
        return {**answer, "highlights": [{**mark, "score": score} for mark, score in marks]}

    return edit


def test_each_density_is_a_line_in_quality_and_strength_follows_the_score(browser, open_wiki, tap):
    tap.edits["terms"] = scored(0.95, 0.9, 0.85, 0.3, 0.18, 0.1, 0.06)
    tab = open_wiki()
    tab.wait_highlights()
    offered = words(tap.answer("terms")["highlights"])
    for density in (1, 2, 3, 4, 5):
        browser.configure(density=density)
        wait_for(lambda n=density: words(tab.highlights()) == offered[: 2 + n], f"density {density}")
    tints = [mark["name"] for mark in tab.highlights()]
    assert [tints.count(tint) for tint in dict.fromkeys(tints)] == [3, 1, 3]


def test_a_dull_page_shows_its_best_few_unless_they_are_hopeless(browser, open_wiki, tap):
    tap.edits["terms"] = scored(0.06, 0.09, 0.06, 0.1, 0.07)
    marks = open_wiki().wait_highlights()
    offered = words(tap.answer("terms")["highlights"])
    assert words(marks) == [offered[1], offered[3], offered[4]]

    tap.edits["terms"] = scored()
    tab = open_wiki(name="Hopeless")
    browser.open_popup().see("#count", "0 terms")
    assert not tab.highlights()


def test_a_crowded_page_keeps_its_doubtful_terms_for_a_higher_density(browser, open_wiki, tap):
    def only_the_last_is_defined(answer):
        *others, last = scored(*[0.2] * 99)(answer)["highlights"]
        span = {name: last[name] for name in ("section", "paragraph", "start", "end")}
        marks = [*({**mark, "definition": None} for mark in others), {**last, "definition": span}]
        return {**answer, "highlights": marks}

    tap.edits["terms"] = only_the_last_is_defined
    tab = open_wiki()
    shown, offered = words(tab.wait_highlights()), words(tap.answer("terms")["highlights"])
    usual = len(shown)
    assert 3 < usual < len(offered)
    assert shown == [*offered[: usual - 1], offered[-1]]
    browser.configure(density=5)
    wait_for(lambda: len(tab.highlights()) > usual, "more highlights")


def test_a_term_that_matters_only_in_later_text_is_marked_there(open_wiki, tap):
    def only(*keys):
        return lambda answer: {
            **answer,
            "highlights": [
                {**mark, "score": 0.9 if mark["key"] in keys else 0.045} for mark in answer["highlights"]
            ],
        }

    tap.edits["terms"] = only("tidal force", "salt marsh", "tide gauge")
    tab = open_wiki()
    before = tab.wait_highlights()
    tap.edits["terms"] = only("storm surge")
    later = (
        "<p id=later>Engineers fear a storm surge above all, and build their walls higher with every decade."
    )
    tab.do(f"$('.mw-parser-output').insertAdjacentHTML('beforeend', {later!r})")
    added = tab.wait_highlights("later")
    assert words(added) == ["storm surge"]
    assert tab.highlights() == before + added


def test_the_sidebar_lists_the_highlighted_terms_and_emphasis_goes_with_the_page(browser, open_wiki, tap):
    open_wiki(pages.wikipedia(pages.prose(TIDES).replace("limpets", "<dfn>limpets</dfn>"))).wait_highlights()
    sidebar = full_sidebar(browser)
    sidebar.click("#terms-tab")
    best = max(tap.answer("terms")["highlights"], key=lambda mark: mark["score"])
    assert sidebar.see(".term-name").startswith(best["term"])
    for route in ("terms", "sections"):
        assert "definition" in [mark["kind"] for mark in tap.asked(route)[0].body["emphasis"]]


def test_wikipedia_is_highlighted_by_itself_with_no_node_changed(open_wiki, tap):
    tap.held.add("terms")
    tab = open_wiki()
    tab.do("""window.changes = 0;
        new MutationObserver(() => window.changes++)
          .observe(document, { subtree: true, childList: true, attributes: true, characterData: true })""")
    tap.held.clear()
    marks = tab.wait_highlights()

    offered = tap.answer("terms")["highlights"]
    assert set(words(marks)) <= set(words(offered))
    assert 3 <= len(marks) < len(offered)
    assert len({text.lower() for text in words(marks)}) == len(marks)
    assert {mark["within"] for mark in marks} == {"mw-content-text"}
    assert marks[-1]["y"] - marks[0]["y"] > tab.run("$('#mw-content-text').offsetHeight") / 2
    assert tab.run("window.changes") == 0
    assert not tap.asked("sections"), "only the sidebar needs the outline"


def test_other_sites_are_read_only_on_request(browser, open_site, tap):
    tab = open_site()
    popup = browser.open_popup()
    assert not tap.asked("terms")

    popup.click("#highlight")
    popup.see("#count", f"{len(tab.wait_highlights())} terms")
    popup.click("#highlight")
    tab.wait("CSS.highlights.size === 0")


def test_density_acts_at_once_and_only_adds(browser, open_wiki, tap):
    browser.configure(density=1)
    tap.edits["terms"] = scored(0.9, 0.6, 0.5, *[0.1] * 5)
    tab = open_wiki()
    few = words(tab.wait_highlights())
    popup = browser.open_popup()
    popup.see("#density:enabled")
    popup.run("$('#density').focus()")
    popup.press("End")

    wait_for(lambda: len(tab.highlights()) > 2 * len(few), "more highlights")
    assert set(few) < set(words(tab.highlights()))
    assert len(tap.asked("terms")) == 1
    assert browser.stored()["settings"]["density"] == 5


def test_wikipedia_can_be_turned_off_and_is_never_read_while_editing(browser, open_wiki, tap):
    open_wiki(pages.wikipedia(body_class="mediawiki ns-0 action-edit"), "Editing")
    browser.open_popup()
    browser.close_popup()
    assert not tap.asked("terms")

    tab = open_wiki()
    tab.wait_highlights()
    browser.open_popup().click("#always")
    tab.wait("CSS.highlights.size === 0")
    browser.close_popup()
    open_wiki()
    browser.open_popup()
    assert len(tap.asked("terms")) == 1


def test_a_chosen_site_is_always_highlighted_until_it_is_removed(browser, open_site):
    scripts = "chrome.scripting.getRegisteredContentScripts().then((scripts) => scripts.length)"
    browser.agree_to_permission("*://site.test/*")
    browser.agree_to_permission("*://www.site.test/*")
    open_site()
    browser.open_popup().click("#always")
    browser.home.wait(scripts)
    browser.close_popup()
    open_site().wait_highlights()

    options = browser.open_own_page("options")
    options.see("#sites li", "site.test")
    options.click("#sites .close")
    wait_for(lambda: not browser.home.run(scripts), "the script to be withdrawn")
    wait_for(lambda: not browser.home.run("chrome.permissions.contains({ origins: ['*://site.test/*'] })"))


def test_shortcuts_toggle_highlights_and_step_through_them(browser, open_wiki):
    tab = open_wiki()
    marks = tab.wait_highlights()
    browser.press_shortcut("next-highlight")
    first = tab.see(".card h2")
    tab.wait("document.activeElement.localName === 'skimlight-card'")
    browser.press_shortcut("next-highlight")
    wait_for(lambda: tab.texts(".card h2") not in ([], [first]), "the next card")
    tab.press("Escape")
    tab.wait("!$('skimlight-card')")

    browser.press_shortcut("toggle-highlights")
    tab.wait("CSS.highlights.size === 0")
    assert words(switch_on(browser, tab)) == words(marks)


def test_a_page_that_is_started_late_has_its_highlights_coloured_in_every_kind_of_block(browser, open_site):
    lead, *rest = (text for section in TIDES.values() for text in section)
    tags = cycle(["<p>{}</p>", "<ul><li><b>{}</b></ul>", "<blockquote>{}</blockquote>", "<div>{}</div>"])
    body = "".join(tag.format(text) for tag, text in zip(tags, rest, strict=False))
    tab = open_site(pages.page(f"<main><h1>Tides</h1><p>{lead}</p>{body}</main>"))
    switch_on(browser, tab)
    tints = """[...CSS.highlights].flatMap(([name, ranges]) => [...ranges].map(({ startContainer }) => [
        startContainer.parentElement.localName,
        getComputedStyle(startContainer.parentElement, `::highlight(${name})`).backgroundColor]))"""
    wait_for(lambda: all(tint.startswith("rgba(255, 200") for _, tint in tab.run(tints)), "every tint")
    assert len({tag for tag, _ in tab.run(tints)}) > 2
