"""The options page and the stored settings."""

import pytest

from scripts.harness.browser.steps import accessibility_faults
from scripts.harness.browser.view import wait_for


def test_options_are_checked_and_saved(browser, server_port):
    browser.agree_to_permission("*://notes.test/*")
    browser.agree_to_permission("*://www.notes.test/*")
    options = browser.open_own_page("options")
    options.click("#blue")
    for field, text in (("site", "no site!"), ("port", "70000")):
        options.run(f"$('#{field}').focus() ?? $('#{field}').select()")
        options.type(text)
        options.press("Enter")
        options.see(f"#{field}-message", "not" if field == "site" else "Not saved")
    for field, text in (("site", "https://Notes.test/week/1"), ("port", str(server_port))):
        options.run(f"$('#{field}').focus() ?? $('#{field}').select()")
        options.type(text)
        options.press("Enter")
        options.wait_gone(f"#{field}-message")
    expected = {"version": 1, "colour": "blue", "port": server_port, "sites": ["notes.test"]}
    wait_for(lambda: browser.stored()["settings"] == expected, "the settings to be saved")
    options.see("#server", "is ready")


@pytest.mark.parametrize("then", ["wait", "close", "leave"])
def test_a_port_typed_without_enter_is_saved(browser, server_port, then):
    options = browser.open_own_page("options")
    options.wait("$('#port').value")
    options.run("$('#port').focus() ?? $('#port').select()")
    options.type(str(server_port))
    if then == "close":
        options.close()
    elif then == "leave":
        options.go("about:blank")
    wait_for(lambda: browser.stored()["settings"]["port"] == server_port, "the port to be saved")


def test_damaged_and_unknown_settings_cost_nothing_else(browser, tap):
    settings = {"version": 2, "port": tap.port, "colour": "plaid", "sites": 7, "density": 4, "later": "kept"}
    browser.store(settings=settings, known={"version": 1, "terms": [None, {"key": "tide", "text": "Tide"}]})
    options = browser.open_own_page("options")
    options.see("#known li", "Tide")
    options.wait("$('#yellow').checked && $('#density').value === '4'")
    options.see("#languages .get-index")
    assert not accessibility_faults(options)
    options.click("#pink")
    wait_for(
        lambda: browser.stored()["settings"] == {**settings, "colour": "pink"}, "only the colour to change"
    )


def test_pages_follow_the_system_theme(browser):
    welcome = browser.open_own_page("welcome")
    welcome.prefer("dark")
    wait_for(lambda: max(welcome.image().getpixel((5, 5))) < 50, "a dark page")
    welcome.prefer("light")
    wait_for(lambda: min(welcome.image().getpixel((5, 5))) > 230, "a light page")


BROKEN_WORDS = """$$("main *").flatMap((element) => [...element.childNodes])
  .filter((node) => node instanceof Text && !node.parentElement.closest("code, [title]"))
  .flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1 ? word : [];
  }))"""


def test_narrow_options_break_no_word_and_do_not_scroll_sideways(browser):
    browser.configure(sites=[f"{'long' * 15}.test"])
    options = browser.open_own_page("options")
    options.see("#languages .get-index")
    for width in (420, 320):
        options.do(f"document.body.style.width = '{width}px'")
        assert options.run(BROKEN_WORDS) == []
        assert not options.run(
            "$$('section').filter((s) => s.scrollWidth > s.clientWidth).map((s) => s.innerText)"
        )
