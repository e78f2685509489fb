"""A stand-in for the Action API on loopback, which can be told to misbehave."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from scripts.harness.wiki import ARTICLES, article

FIRN = article(
    "Firn", "Firn is old snow, pressed hard on its way to becoming glacier ice.", aliases=("Névé",)
)
MERCURY = article("Mercury", "Mercury has several meanings.")


@dataclass
class Fault:
    status: int = 200
    body: object = None
    """None gives the ordinary answer."""
    headers: dict = field(default_factory=dict)
    delay: float = 0
    trickle: float = 0


@dataclass
class Request:
    parameters: dict
    headers: dict
    time: float
    path: str


class MockWiki:
    def __init__(self):
        self.articles = [*ARTICLES, FIRN, MERCURY]
        self.requests = []
        self.faults = []
        """One for each coming request; `usual` applies after them."""
        self.usual = Fault()
        self.most_at_once = self._at_once = 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.wiki = self
        self.address = f"http://127.0.0.1:{self._server.server_port}/w/api.php"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    @property
    def searches(self):
        return [r.parameters.get("srsearch") or r.parameters.get("gsrsearch") for r in self.requests]

    def respond(self, request):
        self.requests.append(request)
        fault = self.faults.pop(0) if self.faults else self.usual
        self._at_once += 1
        self.most_at_once = max(self.most_at_once, self._at_once)
        time.sleep(fault.delay)
        self._at_once -= 1
        body = self.answer(request.parameters) if fault.body is None else fault.body
        return fault, (body if isinstance(body, str) else json.dumps(body)).encode()

    def answer(self, parameters):
        query = {}
        if "srsearch" in parameters:
            hits = self._matching(parameters["srsearch"])
            query["searchinfo"] = {"totalhits": len(hits)}
            query["search"] = [{"ns": 0, "title": a.title, "snippet": a.paragraphs[0]} for a in hits]
        if "gsrsearch" in parameters:
            query["pages"] = list(map(_page, self._matching(parameters["gsrsearch"])))
        if "titles" in parameters:
            titles = set(parameters["titles"].split("|"))
            named = [a for a in self.articles if titles & set(a.names)]
            query["pages"] = list(map(_page, named))
            query["redirects"] = [{"from": n, "to": a.title} for a in named for n in titles & set(a.aliases)]
        return {"batchcomplete": True, "query": query}

    def _matching(self, search):
        return [a for a in self.articles if search.strip('"') in " ".join(a.paragraphs).lower()]


def _page(found):
    marks = {"pageprops": {"disambiguation": ""}} if found is MERCURY else {}
    return {"ns": 0, "title": found.title, "extract": "\n".join(found.paragraphs), **marks}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parameters = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        fault, body = self.server.wiki.respond(
            Request(parameters, dict(self.headers), time.monotonic(), urlsplit(self.path).path)
        )
        with suppress(ConnectionError):
            self.send_response(fault.status)
            for name, value in {"Content-Length": len(body), **fault.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            step = 10 if fault.trickle else len(body) or 1
            for start in range(0, len(body), step):
                self.wfile.write(body[start : start + step])
                time.sleep(fault.trickle)

    def log_message(self, *_):
        pass
