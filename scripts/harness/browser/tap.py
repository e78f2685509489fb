"""Sits between the extension and the real server, to watch requests and to stage faults."""

import json
import select
from dataclasses import dataclass

from scripts.harness.browser.loopback import LoopbackServer, QuietHandler
from scripts.harness.browser.server import exchange
from scripts.harness.support import free_port


@dataclass
class Request:
    route: str
    body: dict | bytes | None
    answer: dict | None = None
    cancelled: bool = False


class Tap:
    def __init__(self, server_port):
        self.server_port = server_port
        self.requests = []
        self.held = set()
        """Routes whose requests wait until they are taken out of this set."""
        self.dropped = set()
        """Routes whose connections are cut, with no answer."""
        self.edits = {}
        """For a route, a function from the server's answer to the one that the extension gets."""
        self.port = free_port()
        self.server = LoopbackServer(Handler, self, self.port)

    def asked(self, route):
        return [request for request in self.requests if request.route == route]

    def answer(self, route):
        """The latest answer on a route."""
        return [request.answer for request in self.asked(route) if request.answer][-1]

    def switch_off(self):
        self.server.close()

    def switch_on(self):
        self.server = LoopbackServer(Handler, self, self.port)


class Handler(QuietHandler):
    def do_GET(self):
        tap = self.server.owner
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_json = self.headers.get("Content-Type") == "application/json"
        route = self.path.removeprefix("/v1/").partition("?")[0]
        request = Request(route, json.loads(data) if is_json else data or None)
        # The extension trusts the notebook only on the server's own port, so it gets no further than this.
        if route != "notebook/hello":
            tap.requests.append(request)
        while request.route in tap.held:
            # The request has been read, so a readable socket is a closed one.
            if select.select([self.connection], [], [], 0.02)[0]:
                request.cancelled = True
                return
        if request.route in tap.dropped:
            return
        headers = {name: value for name, value in self.headers.items() if name != "Host"}
        status, body = exchange(tap.server_port, self.command, self.path, data or None, headers)
        request.answer = tap.edits.get(request.route, lambda answer: answer)(json.loads(body))
        self.reply(status, json.dumps(request.answer).encode(), {"Content-Type": "application/json"})

    do_POST = do_GET
