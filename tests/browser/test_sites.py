"""The sites that are highlighted without being asked."""

from scripts.harness.browser.view import wait_for
from tests.browser import pages

SCRIPTS = "chrome.scripting.getRegisteredContentScripts().then((scripts) => scripts.length)"


def submit(options, text):
    options.run("$('#site').focus() ?? $('#site').select()")
    options.type(text)
    options.press("Enter")


def test_a_new_site_covers_www_and_its_open_tabs(browser, web):
    hosts = ["notes.test", "www.notes.test"]
    tabs = [browser.new_tab(web.serve(f"https://{host}/", pages.article())) for host in hosts]
    for host in hosts:
        browser.agree_to_permission(f"*://{host}/*")
    options = browser.open_own_page("options")
    submit(options, "notes.test")
    browser.home.wait(SCRIPTS)
    for tab in tabs:
        tab.activate()
        tab.wait_highlights()
    browser.new_tab("https://www.notes.test/").wait_highlights()

    popup = browser.open_popup()
    assert popup.run("$('#always').checked")
    popup.click("#always")
    wait_for(lambda: not browser.home.run(SCRIPTS), "the script to be withdrawn")
    assert browser.stored()["settings"]["sites"] == []


def test_what_is_not_an_address_is_refused(browser):
    options = browser.open_own_page("options")
    for text in ("hello", "42", "hello.", "v1.2", "e.g", "me@notes.test", "ftp://notes.test"):
        submit(options, text)
        options.see("#site-message", f"“{text}” is not a site")
    submit(options, "wikipedia.org")
    options.see("#site-message", "its own switch")
    assert "sites" not in browser.stored()["settings"]


def test_a_site_is_named_in_its_own_script_and_says_what_permission_it_lacks(browser):
    names = ["bücher.test", "пример.test", "例え.test"]
    browser.configure(sites=["notes.test", *(name.encode("idna").decode() for name in names)])
    # All that release 0.1.0 asked for.
    browser.agree_to_permission("*://notes.test/*")
    options = browser.open_own_page("options")
    options.do("""$("h1").onclick = () => chrome.permissions.request({ origins: ["*://notes.test/*"] })""")
    options.click("h1")
    options.see("#sites small", "Not highlighted on www.notes.test until")
    assert options.texts("#sites span[title]") == ["notes.test", *names]
    assert options.texts("#sites small")[1:] == ["Not highlighted until you allow access."] * 3

    browser.agree_to_permission("*://www.notes.test/*")
    options.click("#sites button")
    options.wait("$$('#sites small').length === 3")
