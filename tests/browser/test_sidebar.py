from scripts.harness.browser.steps import flashed, full_sidebar, keep_flashes, keep_toasts
from scripts.harness.browser.texts import TIDES
from scripts.harness.browser.view import wait_for
from tests.browser import pages

HEADINGS = ["Introduction", *list(TIDES)[1:]]


def test_the_outline_leads_into_the_page_and_follows_the_reader(browser, open_wiki, tap):
    tab = open_wiki()
    keep_flashes(tab)
    sidebar = full_sidebar(browser)
    sections = tap.answer("sections")["sections"]
    assert sidebar.texts("#outline h2 span[dir]") == HEADINGS
    assert sidebar.texts(".chip") == [
        phrase["text"] for section in sections for phrase in section["phrases"][:5]
    ]
    assert all(time.endswith("min") for time in sidebar.texts("#outline .aside"))
    assert sidebar.see("[data-section='2'] .sentence") in " ".join(TIDES["Prediction"])

    phrase = sidebar.see("[data-section='3'] .chip")
    sidebar.click("[data-section='3'] .chip")
    text, top = wait_for(lambda: flashed(tab))
    assert text.lower()[:4] == phrase.lower()[:4]
    assert 0 < top < tab.run("innerHeight") / 2
    sidebar.see("[aria-current] h2", "Life on the shore")

    sidebar.click("[data-section='1'] h2 button")
    tab.wait("Math.abs($('h2').getBoundingClientRect().top - innerHeight / 7) < 20")
    sidebar.see("[aria-current] h2", "Causes")
    tab.run("$$('h2').at(-1).scrollIntoView()")
    sidebar.see("[aria-current] h2", "Power from the sea")


def test_it_follows_the_active_tab_and_reads_other_sites_only_when_invited(
    browser, open_wiki, open_site, web
):
    first = open_wiki()
    sidebar = full_sidebar(browser)
    open_wiki(pages.volcanoes(), "Volcanoes")
    sidebar.see("#outline h2", "Eruptions")
    first.activate()
    sidebar.see("#outline h2", "Causes")
    first.go("https://en.wikipedia.org/wiki/Volcanoes")
    sidebar.see("#outline h2", "Eruptions")

    site = open_site()
    sidebar.see("#prompt", "toolbar button")
    assert not sidebar.texts("#outline li")
    browser.open_popup()
    sidebar.see("#outline .chip")
    browser.close_popup()
    assert not site.highlights()
    sidebar.click("#highlight")
    site.wait_highlights()


def test_key_terms_step_through_their_occurrences_by_keyboard(browser, open_wiki, tap):
    tab = open_wiki()
    keep_flashes(tab)
    sidebar = keep_toasts(full_sidebar(browser))
    terms = tap.answer("terms")["terms"]
    sidebar.click("#outline-tab")
    sidebar.press("ArrowRight")
    sidebar.see("#terms li")
    assert sidebar.texts(".term-name span[dir]")[:30] == [term["text"] for term in terms[:30]]

    rank, term = next(
        (n, t) for n, t in enumerate(terms, 1) if len({span["paragraph"] for span in t["spans"]}) > 1
    )
    count = len(term["spans"])
    sidebar.run(f"$('#terms li:nth-child({rank}) button').focus()")
    sidebar.press("Enter")
    sidebar.see(".place", f"1 of {count}")
    wait_for(lambda: flashed(tab))

    def press(button):
        # A definition that arrives late moves the buttons, so a click could miss.
        sidebar.run(f"$('{button}').focus()")
        sidebar.press("Enter")

    # Compared by node, since the page may still be reflowing beside the sidebar.
    current = "window.flash"
    tab.run(f"Boolean(window.firstUse = {current}.cloneRange())")
    order = f"{current}?.compareBoundaryPoints(Range.START_TO_START, firstUse)"
    start = tab.run("scrollY")
    press(".stepper .previous")
    sidebar.see(".place", f"{count} of {count}")
    tab.wait(f"{order} === 1 && scrollY > {start}")
    end = tab.run("scrollY")
    press(".stepper .next")
    sidebar.see(".place", f"1 of {count}")
    tab.wait(f"{order} === 0 && scrollY < {end}")

    press(".know")
    sidebar.wait(f"$$('#terms li').length === {len(terms) - 1}")
    sidebar.press("Enter")
    sidebar.wait(f"$$('#terms li').length === {len(terms)}")


def test_a_short_section_that_is_clicked_is_the_current_one(browser, open_wiki):
    sections = {**TIDES, "Short": ["The sea is calm today."], "Last": TIDES["Causes"][:1]}
    style = "p, h2 { margin: 0 } main { padding: 0 0 0 40vw }"
    tab = open_wiki(pages.wikipedia(pages.prose(sections), style=style))
    sidebar = full_sidebar(browser)
    for section, heading in ((5, "Short"), (6, "Last"), (4, "Power from the sea")):
        sidebar.click(f"[data-section='{section}'] h2 button")
        sidebar.see("[aria-current] h2", heading)
    tab.run("scrollTo(0, 0)")
    sidebar.wait("Number($('[aria-current]').dataset.section) < 2")


def test_the_readers_place_comes_with_the_outline(browser, open_wiki):
    """Any later, the list would jump to it under a reader who had begun to scroll."""
    open_wiki().wait_highlights()
    updates = browser.home.do("""
        const [{ id }] = await chrome.tabs.query({ active: true });
        const port = chrome.tabs.connect(id, { name: "sidebar" });
        const types = [];
        await new Promise((placed) => port.onMessage.addListener(({ type }) => {
          if (types.push(type) && type === "position") placed();
          if (types.length === 1) chrome.tabs.sendMessage(id, { type: "highlight", on: true });
        }));
        port.disconnect();
        return types;
    """)
    assert updates[: updates.index("position")] == ["status", "snapshot"]


def test_nothing_is_wider_than_a_narrow_sidebar(browser, open_wiki):
    word = "Gezeitenkraftwerks" * 4
    sections = {
        f"{heading} {word}": [f"{text} It is a {word}." for text in TIDES[heading]] for heading in TIDES
    }
    open_wiki(pages.wikipedia(pages.prose(sections)))
    browser.configure(skim=5)
    sidebar = full_sidebar(browser)
    sidebar.do("document.body.style.width = '240px'")
    for view in ("outline", "terms", "brief"):
        sidebar.click(f"#{view}-tab")
        assert sidebar.run("$('#main').scrollWidth") <= sidebar.run("$('#main').clientWidth"), view


def test_undo_works_once_the_tab_has_gone(browser, open_wiki):
    tab = open_wiki()
    sidebar = keep_toasts(full_sidebar(browser))
    sidebar.click("#terms-tab")
    sidebar.click(".term-name")
    sidebar.wait_gone(".loading")
    sidebar.click(".know")
    wait_for(lambda: browser.stored().get("known"), "the term to be stored")
    tab.close()
    sidebar.click(".undo")
    wait_for(lambda: not browser.stored()["known"]["terms"], "the term to be forgotten")


def test_a_new_anchor_or_tracking_parameter_disturbs_nothing(browser, open_site, tap):
    tab = open_site()
    sidebar = full_sidebar(browser)
    sidebar.click("#terms-tab")
    sidebar.click("#terms .tick")
    tally = sidebar.see("#tally")
    sidebar.click(".term-name")
    sidebar.wait_gone(".loading")
    sidebar.do("""
        $("#new-term").value = "half a thou";
        window.opened = $(".term-body");
        window.inspections = 0;
        const { executeScript } = chrome.scripting;
        chrome.scripting.executeScript = (script) => executeScript(script).finally(() => {
          if (script.files) window.inspections++;
        });
    """)
    for change in (
        "location.hash = 'causes'",
        "history.replaceState(null, '', '?utm_source=mail&fbclid=1#b')",
    ):
        before = sidebar.run("window.inspections")
        tab.do(change)
        sidebar.wait(f"window.inspections > {before}")
    asked = len(tap.asked("status"))
    wait_for(lambda: len(tap.asked("status")) > asked, "time to pass")
    assert sidebar.run("[window.opened.isConnected, $('#new-term').value]") == [True, "half a thou"]
    assert (sidebar.see("#tally"), len(tap.asked("terms"))) == (tally, 1)

    tab.do("history.replaceState(null, '', '?page=2')")
    wait_for(lambda: sidebar.see("#tally") != tally, "another page's ticks")
