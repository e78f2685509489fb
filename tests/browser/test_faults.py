"""The server is off, wrong or interrupted; the browser is busy."""

import json
import sys
import time

import pytest

from scripts.harness.browser.server import exchange
from scripts.harness.browser.steps import drop, full_sidebar
from scripts.harness.browser.texts import SWEDISH, VOLCANOES
from scripts.harness.browser.view import wait_for
from skimlight.install.layout import command_anywhere
from tests.browser import pages

BADGES = """chrome.tabs.query({})
    .then((tabs) => Promise.all(tabs.map((tab) => chrome.action.getBadgeText({ tabId: tab.id }))))
    .then((texts) => texts.join(""))"""


def test_everything_gives_the_command_while_the_server_is_off_and_recovers(browser, open_wiki, tap):
    tap.switch_off()
    tab = open_wiki()
    command = "skimlight setup"
    browser.home.wait(BADGES)
    popup = browser.open_popup()
    popup.see(".command", command)
    popup.see(".command", "scripts/run.py setup")
    sidebar = browser.open_sidebar()
    sidebar.see(".command", command)

    tap.switch_on()
    tab.wait_highlights()
    sidebar.see("#outline .chip")
    sidebar.wait_gone(".notice")
    wait_for(lambda: not browser.home.run(BADGES), "the badge to clear")


def test_the_server_says_how_it_is_run(server_port):
    command = json.loads(exchange(server_port, "GET", "/v1/status")[1])["command"]
    assert command == command_anywhere()


def test_cures_use_the_command_that_the_server_gave_and_the_port(browser, open_wiki, tap):
    own = "python3 '/home/a reader/$&/scripts/run.py'"
    notices = [{"code": "no-index", "message": "Run `skimlight kb get`"}]
    tap.edits["status"] = lambda status: {**status, "command": own, "notices": notices}
    tap.edits["terms"] = lambda answer: {**answer, "notices": notices}
    open_wiki()
    popup = browser.open_popup()
    assert popup.see(".command code") == f"{own} kb get"
    tap.switch_off()
    popup.see("[data-code=server-off]")
    assert popup.texts(".command code") == [f"{own} setup"]
    assert sys.platform != "linux" or f"{own} autostart on --port {tap.port}" in popup.texts(".notice code")
    tap.switch_on()


@pytest.mark.parametrize("surface", ["popup", "sidebar", "file"])
def test_the_first_download_shows_its_progress_and_then_the_answers_are_renewed(
    browser, open_wiki, tap, surface
):
    notices = [{"code": "no-index", "message": "Run `skimlight kb get` to add one."}]
    download = {"state": "downloading", "done": 40e6, "total": 160e6, "unit": "bytes", "message": ""}
    tap.edits["status"] = lambda status: {**status, "download": download, "notices": notices}
    tap.edits["terms"] = lambda answer: {**answer, "highlights": answer["highlights"][:1], "notices": notices}
    tab = open_wiki()
    tab.wait_highlights()
    view = browser.open_popup() if surface == "popup" else full_sidebar(browser)
    if surface == "file":
        drop(view, "notes.txt", "\n\n".join(VOLCANOES["Eruptions"]).encode())
        view.see("#title", "notes")
        view.see("#export")
    view.see("#download", "40 of 160 MB")
    assert not view.texts(".notice")

    asked = len(tap.asked("terms"))
    tap.edits.clear()
    view.wait_gone(".download")
    wait_for(lambda: len(tap.asked("terms")) == asked + 1, "the terms to be asked for again")
    if surface != "file":
        wait_for(lambda: len(tab.highlights()) > 1, "better highlights")
    assert not view.texts(".notice")


def test_no_text_goes_to_another_program_or_a_server_of_another_version(browser, open_wiki, tap):
    tap.edits["status"] = lambda status: {"hello": "world"}
    open_wiki()
    popup = browser.open_popup()
    popup.see("[data-code=other-program]", "Set the port to")
    tap.edits["status"] = lambda status: {**status, "api": status["api"] + 1}
    popup.see("[data-code=incompatible]", "newer than this extension")
    added_since_0_1 = {"command", "wiki", "languages"}
    tap.edits["status"] = lambda status: {name: status[name] for name in status.keys() - added_since_0_1}
    popup.see("[data-code=incompatible]", "older than this extension. Upgrade Skimlight")
    assert {request.route for request in tap.requests} == {"status"}


def test_an_unsupported_language_has_its_own_message(browser, open_wiki):
    open_wiki(pages.wikipedia(pages.prose(SWEDISH), "Tidvatten", language="sv"))
    browser.open_popup().see("[data-code=unsupported-language]")
    browser.open_sidebar().see("[data-code=unsupported-language]")


def test_a_request_outlives_the_background_script_and_a_cut_connection(browser, open_wiki, tap):
    tap.held.add("terms")
    tab = open_wiki()
    (first,) = wait_for(lambda: tap.asked("terms"))
    browser.stop_background()
    wait_for(lambda: first.cancelled and len(tap.asked("terms")) == 2, "a second request")

    # What a sleeping laptop does to a connection.
    tap.dropped.add("terms")
    tap.held.clear()
    browser.home.wait(BADGES)
    tap.dropped.clear()
    tab.wait_highlights()


def test_hidden_tabs_do_not_ask(browser, web, tap):
    url = web.serve("https://en.wikipedia.org/wiki/Restored", pages.wikipedia())
    ids = browser.home.do(f"""
        const open = () => chrome.tabs.create({{ url: {url!r}, active: false }});
        return (await Promise.all(Array.from({{ length: 8 }}, open))).map((tab) => tab.id);
    """)
    for tab_id in ids:
        # Answered only once the content script is running.
        browser.home.wait(
            f"chrome.tabs.sendMessage({tab_id}, {{ type: 'none' }}).then(() => true, () => false)"
        )
    time.sleep(0.5)
    assert not tap.requests

    browser.home.run(f"chrome.tabs.update({ids[0]}, {{ active: true }})")
    wait_for(lambda: tap.asked("terms"))
    assert len(tap.asked("terms")) == 1


def test_abandoned_requests_are_cancelled(browser, open_wiki, tap):
    tap.held.add("terms")
    tab = open_wiki()
    (first,) = wait_for(lambda: tap.asked("terms"))
    browser.home.activate()
    wait_for(lambda: first.cancelled, "the hidden tab's request to be cancelled")
    tab.activate()
    (second,) = wait_for(lambda: tap.asked("terms")[1:])
    tab.close()
    wait_for(lambda: second.cancelled, "the closed tab's request to be cancelled")


def look_up(browser, term):
    browser.new_tab(browser.settings_page)
    popup = browser.open_popup()
    popup.type(term)
    popup.press("Enter")
    return popup


def test_a_lookup_tells_of_a_server_problem_once_and_only_while_it_lasts(browser, tap):
    popup = look_up(browser, "estuary")
    popup.see(".summary")
    tap.dropped.update(("lookup", "status"))
    popup.click(".ask-live")
    popup.wait("$$('[data-code=server-off]').length === 2")
    assert len(popup.texts(".notice")) == 1
    tap.dropped.clear()
    popup.wait("!$('.notice')")
    popup.see(".ask-live")
    assert not [request for request in tap.asked("lookup") if request.body["live"] and request.answer]

    tap.edits["status"] = lambda status: {"hello": "world"}
    popup.click("#term")
    popup.press("Enter")
    popup.wait("$$('[data-code=other-program]').length === 2")
    assert len(popup.texts(".notice")) == 1


def test_a_lookup_waits_for_the_first_download_which_can_be_cancelled(browser, tap):
    def without_index(status):
        return {**status, "knowledge": {"kind": "vectors"}, "download": dict(download)}

    message = "No network. Run `skimlight doctor` to see why."
    download = {"state": "waiting", "done": 0, "total": None, "unit": "bytes", "message": message}
    tap.edits["status"] = without_index
    tap.edits["lookup"] = lambda answer: {**answer, "results": []}
    popup = look_up(browser, "estuary")
    popup.see(".nothing", "index is on its way")
    popup.see(".download code", "doctor")

    popup.run("$('.cancel-download').focus()")
    download.update(state="downloading", done=40e6)
    popup.see(".download", "40 MB")
    popup.press("Enter")
    (cancel,) = wait_for(lambda: tap.asked("indexes/cancel"), "the button to have kept its focus")
    assert cancel.body == {"language": "en"}

    tap.edits.clear()
    popup.see(".summary", "wide mouth of a river")
