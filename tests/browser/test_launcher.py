import json
import sys
import time

import pytest

from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.view import wait_for
from scripts.harness.support import free_port
from skimlight.install.launcher import launcher_path
from skimlight.install.servers import running_ports, server_log

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real account would be changed")
KEEP = {"op": "keep", "page": "https://site.test/", "topic": "Ice", "document": {"paragraphs": ["Ice."]}}


def ask(browser, route, body):
    """The answer to one of the extension's requests, or its problem."""
    return browser.home.run(f"""new Promise((resolve) => {{
        const port = chrome.runtime.connect();
        port.onMessage.addListener(({{ answer, problem }}) => resolve(answer ?? problem));
        port.postMessage({{ route: {route!r}, body: {body} }});
    }})""")


@pytest.fixture
def skimlight(browser, home):
    yield lambda *words: browser.run_skimlight(home, *words)
    browser.close_views()
    browser.run_skimlight(home, "uninstall", "--yes")
    browser.stop_background()


def test_the_browser_starts_the_server_only_for_the_reader(browser, open_wiki, skimlight):
    browser.reset(port := free_port())
    assert "skimlight setup" in ask(browser, "launcher", "null")["message"]
    skimlight("setup")
    assert ask(browser, "status", "{ poll: true }")["code"] == "server-asleep"
    assert running_ports() == []

    open_wiki().wait_highlights()
    assert running_ports() == [port]

    browser.close_views()
    skimlight("stop")
    standing = ask(browser, "notebook/change", json.dumps({"edits": [KEEP]}))
    assert standing == {"waiting": 0, "problem": None, "refusals": []}

    # As after a move, the launcher's Python is gone. A new port needs a new server.
    launcher_path().write_text("#!/bin/sh\nexec /moved/python\n")
    browser.configure(port=free_port())
    problem = ask(browser, "status", "null")
    assert (problem["code"], "moved" in problem["message"]) == ("launch-failed", True)


@pytest.mark.parametrize("running_browser", [Chromium], indirect=True, ids=["chromium"])
def test_an_open_sidebar_neither_keeps_the_server_nor_starts_it_again(browser, open_wiki, skimlight):
    """It waits for real time, and the polling is the same in both browsers."""
    browser.reset(free_port())
    # The extension's own exchanges come every six seconds.
    skimlight("setup", "--idle-minutes", "0.12")
    open_wiki().wait_highlights()
    sidebar = browser.open_sidebar()
    # Until the outline is whole, the server may end and rightly be started again.
    sidebar.wait("!$('#export').hidden")
    sidebar.see("#outline li")
    wait_for(lambda: not running_ports(), "the server to end")
    ended = server_log().stat().st_mtime_ns
    time.sleep(4)
    assert server_log().stat().st_mtime_ns == ended
    assert not sidebar.texts(".server-problem")

    # Changes that wait from the last session do start it.
    browser.close_views()
    outbox = "(await import('/background/notebook/database.js'))"
    browser.home.do(f"await {outbox}.addChanges([{json.dumps({**KEEP, 'id': 'left-over', 'at': 1})}])")
    browser.dispatch("runtime.onStartup", None)
    wait_for(lambda: not browser.home.run(f"{outbox}.waitingChanges()"), "the change to be sent")
