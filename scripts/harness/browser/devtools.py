"""A small client for Chromium's DevTools protocol.

Playwright makes every tab look visible and focused, and what hidden tabs do is under test here.
"""

import itertools
import json
from contextlib import ExitStack

from websockets.sync.client import connect

from scripts.harness.browser.view import PATIENCE


class DevToolsError(Exception):
    pass


class DevTools:
    def __init__(self, url):
        self.resources = ExitStack()
        connection = connect(url, max_size=None, max_queue=None, proxy=None, ping_interval=None)
        self.socket = self.resources.enter_context(connection)
        self.numbers = itertools.count(1)
        self.events = []

    def send(self, method, session=None, **params):
        number = next(self.numbers)
        address = {"sessionId": session} if session else {}
        self.socket.send(json.dumps({"id": number, "method": method, "params": params, **address}))
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != number:
            self.events.append(message)
            if (
                message.get("method") == "Target.detachedFromTarget"
                and message["params"]["sessionId"] == session
            ):
                raise DevToolsError("the page closed")
        if "error" in message:
            raise DevToolsError(message["error"]["message"])
        return message["result"]

    def close(self):
        self.resources.close()

    def take_events(self, method):
        """The parameters of each such event that has come since the last call."""
        self.send("Browser.getVersion")
        taken = [event["params"] for event in self.events if event.get("method") == method]
        self.events = [event for event in self.events if event.get("method") != method]
        return taken
